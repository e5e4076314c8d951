<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="walls" tilewidth="20" tileheight="20" tilecount="3" columns="3">
 <tileoffset x="0" y="4"/>
 <image source="walls.png" width="60" height="20"/>
 <tile id="0" type="brick"/>
 <tile id="1" type="brick"/>
 <tile id="2" type="steel"/>
</tileset>
