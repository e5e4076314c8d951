<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="forest" tilewidth="28" tileheight="28" tilecount="3" columns="3">
 <tileoffset x="-5" y="7"/>
 <image source="forest.png" width="84" height="28"/>
 <tile id="0" type="forest"/>
 <tile id="1" type="forest"/>
 <tile id="2" type="forest"/>
</tileset>
