<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="144" columns="16">
 <image source="tiles.png" width="256" height="144"/>
 <tile id="0">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="47">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="48">
  <properties>
   <property name="role" value="solid"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="49">
  <properties>
   <property name="role" value="solid"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="50">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="51">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="role" value="solid"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="53">
  <properties>
   <property name="role" value="solid"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="54" probability="0">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="55" probability="0">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="56" probability="0">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="57" probability="0">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="58">
  <properties>
   <property name="role" value="polished"/>
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="role" value="polished"/>
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="role" value="polished"/>
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="role" value="polished"/>
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="71">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="77">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="78">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="79">
  <properties>
   <property name="role" value="diggable"/>
  </properties>
 </tile>
 <tile id="96">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="97">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="98">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="99">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="100">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="101">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="102">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="103">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="104">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="105">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="106">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="107">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="108">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="110">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="111">
  <properties>
   <property name="role" value="solid"/>
  </properties>
 </tile>
 <tile id="112">
  <properties>
   <property name="role" value="one_way"/>
  </properties>
 </tile>
 <tile id="113">
  <properties>
   <property name="role" value="one_way"/>
  </properties>
 </tile>
 <tile id="114">
  <properties>
   <property name="role" value="one_way"/>
  </properties>
 </tile>
 <tile id="115">
  <properties>
   <property name="role" value="one_way"/>
  </properties>
 </tile>
 <tile id="116">
  <properties>
   <property name="role" value="ladder"/>
  </properties>
 </tile>
 <tile id="117">
  <properties>
   <property name="role" value="ladder"/>
  </properties>
 </tile>
 <tile id="118">
  <properties>
   <property name="role" value="hazard"/>
  </properties>
 </tile>
 <tile id="119">
  <properties>
   <property name="role" value="hazard"/>
  </properties>
 </tile>
 <tile id="120">
  <properties>
   <property name="role" value="hazard"/>
  </properties>
 </tile>
 <tile id="121">
  <properties>
   <property name="role" value="hazard"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="Moss" type="corner" tile="9">
   <wangcolor name="Moss" color="#4bb286" tile="-1" probability="1"/>
   <wangtile tileid="12" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="44" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="9" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="41" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="8" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="40" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="3" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="35" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="26" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="1" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="33" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="24" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="6" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="38" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="4" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="36" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="21" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="20" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="2" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="34" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="18" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="17" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="32" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="54" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="55" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="56" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="57" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Soft earth" type="corner" tile="73">
   <wangcolor name="Soft earth" color="#b47a5c" tile="-1" probability="1"/>
   <wangtile tileid="76" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="73" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="72" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="67" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="65" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="70" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="68" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="66" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="64" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Stone" type="corner" tile="105">
   <wangcolor name="Stone" color="#9086bb" tile="-1" probability="1"/>
   <wangtile tileid="108" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="105" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="104" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="99" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="97" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="102" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="100" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="98" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="96" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Back wall" type="corner" tile="89">
   <wangcolor name="Back wall" color="#15303f" tile="-1" probability="1"/>
   <wangtile tileid="92" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="89" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="88" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="83" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="81" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="86" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="84" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="82" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="80" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
