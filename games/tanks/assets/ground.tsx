<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="16" tileheight="16" tilecount="20" columns="4">
 <image source="ground.png" width="64" height="80"/>
 <tile id="12" type="water">
  <animation>
   <frame tileid="12" duration="280"/>
   <frame tileid="13" duration="280"/>
   <frame tileid="14" duration="280"/>
   <frame tileid="15" duration="280"/>
  </animation>
 </tile>
 <tile id="18" type="rubble"/>
 <tile id="19" type="rubble"/>
</tileset>
