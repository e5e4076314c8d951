<doxygenlayout version="1.0">
  <!-- What is not named here is laid out as Doxygen does by default. -->
  <navindex>
    <tab type="mainpage" visible="yes" title="Puck"/>
    <tab type="pages" visible="yes" title="Manual" intro="One topic a page."/>
    <tab type="modules" visible="yes" title="API by module" intro="Each uses only those above it."/>
    <tab type="namespacelist" visible="yes" title="Namespaces" intro="Everything is in puck."/>
    <tab type="classindex" visible="yes" title="Classes"/>
    <tab type="hierarchy" visible="yes" title="Class hierarchy" intro="Every kind of node is under Node."/>
  </navindex>

  <!-- The description comes before the members, since it has the contract. -->
  <class>
    <includes visible="yes"/>
    <inheritancegraph visible="yes"/>
    <detaileddescription title="Description"/>
    <memberdecl>
      <nestedclasses visible="yes"/>
      <publictypes/>
      <publicstaticmethods/>
      <publicmethods/>
      <publicattributes/>
      <publicstaticattributes/>
      <membergroups visible="yes"/>
      <protectedmethods/>
      <friends/>
    </memberdecl>
    <memberdef>
      <typedefs/>
      <enums/>
      <constructors/>
      <functions/>
      <related/>
      <variables/>
    </memberdef>
    <allmemberslink visible="yes"/>
  </class>

  <group>
    <detaileddescription title="Description"/>
    <memberdecl>
      <nestedgroups visible="yes" title="Headers with a page of their own"/>
      <namespaces visible="yes"/>
      <concepts visible="yes"/>
      <classes visible="yes"/>
      <typedefs/>
      <enums/>
      <functions/>
      <variables/>
      <membergroups visible="yes"/>
    </memberdecl>
    <memberdef>
      <typedefs/>
      <enums/>
      <functions/>
      <variables/>
    </memberdef>
  </group>
</doxygenlayout>
