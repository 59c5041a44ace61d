<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="16" tileheight="16" tilecount="22" columns="22">
 <image source="icons.png" width="352" height="16"/>
 <tile id="0" type="Start">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="role" value="start"/>
  </properties>
 </tile>
 <tile id="1" type="Exit">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="next_level" value=""/>
   <property name="role" value="exit"/>
  </properties>
 </tile>
 <tile id="2" type="Checkpoint">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="role" value="checkpoint"/>
  </properties>
 </tile>
 <tile id="3" type="Pickup">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="role" value="pickup"/>
  </properties>
 </tile>
 <tile id="4" type="Cube">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="role" value="cube"/>
  </properties>
 </tile>
 <tile id="5" type="Square">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="role" value="square"/>
  </properties>
 </tile>
 <tile id="6" type="RocketPad">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="range" type="float" value="0"/>
   <property name="role" value="rocket_pad"/>
   <property name="speed" type="float" value="6"/>
  </properties>
 </tile>
 <tile id="7" type="Laser">
  <properties>
   <property name="direction" propertytype="Direction" value="auto"/>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="off" type="float" value="0"/>
   <property name="on" type="float" value="0"/>
   <property name="phase" type="float" value="0"/>
   <property name="role" value="laser"/>
  </properties>
 </tile>
 <tile id="8" type="MovingSpikes">
  <properties>
   <property name="direction" propertytype="Direction" value="auto"/>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="path" type="object" value="0"/>
   <property name="role" value="moving_spikes"/>
   <property name="speed" type="float" value="0"/>
   <property name="wait" type="float" value="0"/>
  </properties>
 </tile>
 <tile id="9" type="Enemy">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="path" type="object" value="0"/>
   <property name="role" value="enemy"/>
   <property name="speed" type="float" value="2"/>
   <property name="stompable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="10" type="MovingPlatform">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="one_way" type="bool" value="false"/>
   <property name="path" type="object" value="0"/>
   <property name="role" value="moving_platform"/>
   <property name="speed" type="float" value="3"/>
   <property name="wait" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="11" type="Key">
  <properties>
   <property name="color" propertytype="Color" value="gold"/>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="role" value="key"/>
  </properties>
 </tile>
 <tile id="12" type="Gate">
  <properties>
   <property name="color" propertytype="Color" value="gold"/>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="role" value="gate"/>
  </properties>
 </tile>
 <tile id="13" type="Switch">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="hold" type="bool" value="false"/>
   <property name="role" value="switch"/>
   <property name="target" type="object" value="0"/>
  </properties>
 </tile>
 <tile id="14" type="Plate">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="hold" type="bool" value="true"/>
   <property name="role" value="switch"/>
   <property name="target" type="object" value="0"/>
  </properties>
 </tile>
 <tile id="15" type="Spring">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="height" type="float" value="7"/>
   <property name="role" value="spring"/>
  </properties>
 </tile>
 <tile id="16" type="Crumble">
  <properties>
   <property name="delay" type="float" value="0.5"/>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="respawn" type="float" value="2.5"/>
   <property name="role" value="crumble"/>
  </properties>
 </tile>
 <tile id="17" type="Sign">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="role" value="sign"/>
   <property name="text" value="Hello!"/>
  </properties>
 </tile>
 <tile id="18" type="Door">
  <properties>
   <property name="door" value=""/>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="needs" value=""/>
   <property name="press_up" type="bool" value="true"/>
   <property name="role" value="exit"/>
   <property name="to" value=""/>
  </properties>
 </tile>
 <tile id="19" type="Coin">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="20" type="Slime">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
   <property name="path" type="object" value="0"/>
  </properties>
 </tile>
 <tile id="21" type="Elder">
  <properties>
   <property name="editor_icon" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
