<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="16" tileheight="16" tilecount="160" columns="16">
 <image source="props.png" width="256" height="160"/>
</tileset>
