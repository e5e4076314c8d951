<?xml version="1.0" encoding="UTF-8"?>
<tileset name="props" tilewidth="32" tileheight="32" tilecount="2" columns="0" objectalignment="center">
 <tile id="0"><image source="props.png" width="32" height="32"/></tile>
 <tile id="7" class="crate" x="4" y="8" width="12" height="10"><image source="props.png" width="32" height="32"/></tile>
</tileset>
