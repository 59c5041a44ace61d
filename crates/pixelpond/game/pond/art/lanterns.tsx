<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="lanterns" tilewidth="30" tileheight="26" tilecount="4" columns="4">
 <image source="lanterns.png" width="120" height="26"/>
</tileset>
