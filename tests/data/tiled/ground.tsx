<?xml version="1.0" encoding="UTF-8"?>
<tileset name="ground" tilewidth="8" tileheight="8" margin="1" spacing="1" tilecount="132" columns="12">
 <tileoffset x="2" y="-3"/>
 <image source="ground.png" trans="ff00ff" width="109" height="100"/>
 <tile id="1" type="water">
  <properties>
   <property name="depth" type="int" value="3"/>
   <property name="cold" type="bool" value="true"/>
  </properties>
  <objectgroup>
   <object id="1" x="1" y="2" width="6" height="4"><ellipse/></object>
  </objectgroup>
  <animation>
   <frame tileid="1" duration="100"/>
   <frame tileid="2" duration="250"/>
  </animation>
 </tile>
</tileset>
