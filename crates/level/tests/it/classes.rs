//! What a `.tiled-project` adds to a map, and paths in the properties of other files.

use crate::support::*;
use pixelpond_level::{Kind, Level, Memory, Project, ProjectOptions, Value};

/// A class whose members are `name|type|value` or `name|class|value|Class` words.
fn class(name: &str, usages: &str, members: &str) -> String {
    let member = |word: &str| {
        let mut parts = word.split('|');
        let [name, kind, value, class] = [(); 4].map(|()| parts.next().unwrap_or_default());
        format!(
            r#"{{"name": "{name}", "type": "{kind}", "value": {value}, "propertyType": "{class}"}}"#
        )
    };
    let members = members.split_whitespace().map(member).collect::<Vec<_>>().join(",");
    let usages: Vec<_> = usages.split_whitespace().collect();
    format!(r#"{{"type": "class", "name": "{name}", "useAs": {usages:?}, "members": [{members}]}}"#)
}

fn project(classes: &[String]) -> Vec<u8> {
    format!(r#"{{"propertyTypes": [{}]}}"#, classes.join(",")).into_bytes()
}

/// The map lies one folder below its project.
fn in_project(classes: &[String], map: &str) -> Level {
    let files = Memory::new()
        .with("game.tiled-project", project(classes))
        .with("._game.tiled-project", b"\0\x05\x16\x07")
        .with("maps/sheet.png", sheet())
        .with("maps/a.tmx", map.as_bytes().to_vec());
    load(&files, "maps/a.tmx").unwrap()
}

fn floor() -> String {
    layer("Ground", "", "0,0,0,0,1,1,1,1") + &objects("<object type='start' x='56' y='16'/>")
}

#[test]
fn maps_layers_tiles_and_objects_have_the_defaults_of_their_class() {
    let classes = [
        class("Moon", "map", "air_jumps|int|2"),
        class("Vines", "layer", "ladder|bool|true"),
        class("Cactus", "object tile", "hazard|bool|true"),
        class("Fern", "layer", "hazard|bool|true"),
        class("Vase", "object", r#"collision|string|"""#),
    ];
    let things = ["Cactus", "Fern", "Vase"].map(|class| {
        let x = if class == "Cactus" { 32 } else { 48 };
        format!("<object type='{class}' x='{x}' width='16' height='16'/>")
    });
    let layers = layer("A", "", "2,0,0,0,0,0,0,0").replace("name=", "class='Vines' name=")
        + &layer("B", "", "0,3,0,0,0,0,0,0")
        + &objects(&things.concat())
        + &floor();
    let map = tmx("<tile id='2' type='Cactus'/>", &layers).replace("<map", "<map class='Moon'");
    let level = in_project(&classes, &map);
    assert_eq!((&*sketch(&level), level.tuning().air_jumps), ("H^^./####", 2));
    assert_eq!(level.warnings(), &[] as &[String]);
    assert!(level.files().iter().any(|file| file.ends_with("game.tiled-project")));
    assert_eq!(in_project(&[class("Moon", "map", "")], &map).files().len(), 2);
}

#[test]
fn an_object_beats_its_tile_and_the_tile_its_class() {
    let classes = [
        class("A", "object tile", "a|int|1 b|int|1 c|int|1 only|int|1"),
        class("B", "object", "a|int|2 b|int|2 c|int|2"),
    ];
    let tile = format!("<tile id='0' type='A'>{}</tile>", properties("a=tile b=tile"));
    let own = properties("a=own");
    let things = format!(
        "<object id='1' gid='1'>{own}</object><object id='2' gid='1' type='B'>{own}</object>"
    );
    let level = in_project(&classes, &tmx(&tile, &(objects(&things) + &floor())));
    let all = |id| Value::Table(level.object(id).unwrap().properties.clone()).to_string();
    assert_eq!(
        [all(1), all(2)],
        ["{a = own, b = tile, c = 1, only = 1}", "{a = own, b = tile, c = 2}"]
    );
}

#[test]
fn the_members_of_a_class_have_their_types_and_defaults_in_xml_and_json() {
    let classes = [
        class("Wire", "property", r#"link|class|{"delay":2}|Link spare|class|{}|Link"#),
        class("Link", "property", "to|object|0 delay|float|1"),
    ];
    let xml = tmx(
        "",
        &objects(
            "<object id='3' type='Switch' width='16' height='16'><properties>
          <property name='wire' type='class' propertytype='Wire'><properties>
           <property name='link' type='class' propertytype='Link'><properties>
            <property name='to' type='object' value='4'/>
           </properties></property></properties></property></properties></object>
         <object id='4' type='Gate' x='32' width='16' height='16'/>",
        ),
    );
    let json = r#"{"width": 4, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": [
        {"type": "objectgroup", "name": "Things", "objects": [
         {"id": 3, "type": "Switch", "width": 16, "height": 16, "properties": [
          {"name": "wire", "type": "class", "propertytype": "Wire", "value": {"link": {"to": 4}}}]},
         {"id": 4, "type": "Gate", "x": 32, "width": 16, "height": 16}]}]}"#;
    let [xml, json] = [&xml, json].map(|map| in_project(&classes, map));
    let switch = json.objects_of(Kind::Switch).next().unwrap();
    assert_eq!((&switch.targets[..], json.hash()), (&[4][..], xml.hash()));
    assert_eq!(
        switch.properties.get("wire").unwrap().to_string(),
        "{link = {delay = 1, to = object 4}, spare = {delay = 1}}"
    );
}

#[test]
fn the_object_types_of_an_older_project_are_classes() {
    for types in [
        "<objecttypes><objecttype name='Cactus'><property name='hazard' type='bool' default='true'/></objecttype></objecttypes>",
        r#"[{"name": "Cactus", "properties": [{"name": "hazard", "type": "bool", "value": true}]}]"#,
    ] {
        let map = tmx("", &(objects("<object type='Cactus' width='16' height='16'/>") + &floor()));
        let source = files("a.tmx", map)
            .with("a.tiled-project", br#"{"objectTypesFile": "types"}"#)
            .with("types", types.as_bytes());
        assert_eq!(sketch(&load(&source, "a.tmx").unwrap()), "^.../####");
    }
}

#[test]
fn a_broken_project_is_a_warning() {
    let doubling = |n: u32| {
        class(&format!("C{n}"), "", &format!("a|class|{{}}|C{0} b|class|{{}}|C{0}", n + 1))
    };
    for (text, cause) in [
        (b"{\"propertyTypes\": [".to_vec(), "cut off"),
        (project(&[class("A", "", "a|class|{}|A")]), "limit of 64"),
        (project(&(0..50).map(doubling).collect::<Vec<_>>()), "1,000 values"),
    ] {
        let level = load(&files("a.tmx", tmx("", &floor())).with("a.tiled-project", text), "a.tmx");
        assert_says(&level.unwrap().warnings().concat(), &["a.tiled-project:1", cause]);
    }
}

#[test]
fn a_file_property_counts_from_the_file_that_holds_it() {
    let property = |path| {
        format!("<properties><property name='next_level' type='file' value='{path}'/></properties>")
    };
    let map = |inner: &str| {
        format!("<map width='4' height='2' tilewidth='16' tileheight='16'>{inner}</map>")
            .into_bytes()
    };
    let exits = "<object template='../../parts/door.tx' x='32'/><object gid='1' x='32' y='32'/>
        <object type='Goal' x='48' width='16' height='16'/><object type='start' y='16'/>";
    let hub = property("../levels/w1/hub.tmx");
    let source = Memory::new()
        .with("pixelpond.toml", b"levels = ['levels/w2/one.tmx']")
        .with("a.tiled-project", project(&[class("Goal", "object", r#"next_level|file|"levels/w1/hub.tmx""#)]))
        .with("parts/door.tx", format!("<template><object type='Exit' width='16' height='16'>{hub}</object></template>").into_bytes())
        .with("parts/sheet.png", sheet())
        .with("parts/a.tsx", format!("<tileset tilewidth='16' tileheight='16'><image source='sheet.png'/><tile id='0' type='Exit'>{hub}</tile></tileset>").into_bytes())
        .with("levels/w2/one.tmx", map(&format!("<tileset source='../../parts/a.tsx'/>{}", objects(exits))))
        .with("levels/w1/hub.tmx", map(""))
        .with("levels/w2/hub.tmx", map(""));
    let game = Project::load_from(&source, "", &ProjectOptions::default()).unwrap();
    let level = game.load_level(&source, &game.levels()[0]).unwrap();
    let targets: Vec<_> = level.objects_of(Kind::Exit).map(|exit| exit.target_level()).collect();
    assert_eq!(targets, [Some("../w1/hub.tmx"); 3]);
    let mut hubs = game.files(&source).unwrap();
    hubs.retain(|file| file.ends_with("hub.tmx"));
    assert_eq!(hubs, [std::path::Path::new("levels/w1/hub.tmx")]);
}
