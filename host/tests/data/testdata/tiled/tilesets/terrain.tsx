<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="terrain" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <properties><property name="theme" value="cave &amp; moss"/></properties>
 <image source="../assets/terrain.png" width="64" height="32"/>
 <tile id="0" type="rock">
  <properties><property name="solid" type="bool" value="true"/><property name="friction" type="float" value="0.5"/><property name="note">two
lines</property></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="8" width="16" height="8"/><object id="2" x="1" y="2"><polygon points="0,0 4,0 0,4.5"/></object></objectgroup>
 </tile>
 <tile id="6"><animation><frame tileid="6" duration="100"/><frame tileid="7" duration="250"/></animation></tile>
</tileset>
