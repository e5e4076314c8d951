<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="tiles.png" width="256" height="128" />
 <tile id="32" type="plank">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,6 0,6" />
   </object>
  </objectgroup>
 </tile>
 <tile id="33" type="spikes">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="3,11 13,11 13,16 3,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="34" type="ground" />
 <tile id="35" type="ground" />
 <tile id="36" type="ground" />
 <tile id="37" type="ground">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="38" type="ground">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="39" type="ground">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="40" type="ground">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="41" type="ground" />
 <tile id="42" type="ground" />
 <tile id="43" type="ground">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="44" type="ground" />
 <tile id="45" type="ground" />
 <tile id="46" type="ground" />
 <tile id="47" type="ground" />
 <tile id="48" type="ground" />
 <tile id="49" type="ground">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="50" type="ground">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="51" type="ground" />
 <tile id="52" type="ground" />
 <tile id="53" type="ground" />
 <tile id="54" type="ground" />
 <tile id="55" type="ground" />
 <tile id="56" type="ground">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="57" type="ground" />
 <tile id="58" type="ground" />
 <tile id="59" type="ground" />
 <tile id="60" type="ground" />
 <tile id="61" type="ground" />
 <tile id="62" type="ground" />
 <tile id="63" type="ground" />
 <tile id="64" type="ground">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="65" type="ground" />
 <tile id="66" type="ground" />
 <tile id="67" type="ground" />
 <tile id="68" type="ground" />
 <tile id="69" type="ground" />
 <tile id="70" type="ground" />
 <tile id="71" type="ground" />
 <tile id="72" type="ground" />
 <tile id="73" type="ground" />
 <tile id="74" type="ground" />
 <tile id="75" type="ground">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="76" type="ground">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="77" type="ground" />
 <tile id="78" type="ground" />
 <tile id="79" type="ground" />
 <tile id="80" type="ground" />
 <tile id="81" type="ground" />
 <tile id="82" type="ground">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="83" type="ground">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="84" type="ground" />
 <tile id="85" type="ground" />
 <tile id="86" type="ground" />
 <tile id="87" type="ground" />
 <tile id="88" type="ground" />
 <tile id="89" type="ground" />
 <tile id="90" type="ground" />
 <tile id="91" type="ground" />
 <tile id="92" type="ground" />
 <tile id="93" type="ground" />
 <tile id="94" type="ground" />
 <tile id="95" type="ground" />
 <tile id="96" type="ground" />
 <tile id="97" type="ground" />
 <tile id="98" type="ground" />
 <tile id="99" type="ground" />
 <tile id="100" type="ground" />
 <tile id="101" type="ground" />
 <tile id="102" type="ground" />
 <tile id="103" type="ground" />
 <tile id="104" type="ground" />
 <tile id="105" type="ground" />
 <tile id="106" type="ground" />
 <tile id="107" type="ground" />
 <tile id="108" type="ground" />
 <tile id="109" type="ground" />
 <tile id="110" type="ground" />
 <tile id="111" type="water">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,8 16,16 0,16" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="111" duration="180" />
   <frame tileid="112" duration="180" />
   <frame tileid="113" duration="180" />
   <frame tileid="114" duration="180" />
  </animation>
 </tile>
 <tile id="115" type="ground" />
 <tile id="116" type="ground" />
 <tile id="117" type="water" />
 <tile id="118" type="ground" />
 <tile id="119" type="ground" />
</tileset>
