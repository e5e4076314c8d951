<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="hero.png">
  <SubTexture name="idle" x="2" y="4" width="10" height="20" frameX="-3" frameY="-5" frameWidth="16" frameHeight="32" pivotX="8" pivotY="24"/>
  <SubTexture name="run" x="20" y="4" width="20" height="10" rotated="true" frameX="-3" frameY="-5" frameWidth="16" frameHeight="32"/>
</TextureAtlas>
