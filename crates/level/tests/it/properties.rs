//! Property values as people type them.

use pixelpond_level::{Level, LoadOptions, Memory, Value};

fn warnings(class: &str, name: &str, value: &str) -> Vec<String> {
    let map = format!(
        r#"<map orientation="orthogonal" width="9" height="4" tilewidth="16" tileheight="16">
        <objectgroup name="things">
        <object id="1" type="solid" x="0" y="48" width="144" height="16"/>
        <object id="2" type="start" x="16" y="32" width="16" height="16"/>
        <object id="3" name="raft" type="{class}" x="64" y="8" width="32" height="8">
        <properties><property name="{name}" value="{value}"/></properties></object>
        </objectgroup></map>"#
    );
    let files = Memory::new().with("a.tmx", map.into_bytes());
    Level::load_from(&files, "a.tmx", &LoadOptions::default()).unwrap().warnings().to_vec()
}

#[test]
fn a_decimal_comma_is_read_unless_it_may_separate_thousands() {
    let read = |text: &str| Value::Text(text.to_owned()).as_float();
    let numbers = ["1,5", " -0,25 ", "0,125", "12,5000"].map(read);
    assert_eq!(numbers, [1.5, -0.25, 0.125, 12.5].map(Some));
    assert_eq!(["1,500", "1,", ",", "1,5,2", "1.2,5", "1, 5"].map(read), [None; 6]);
    let level = Level::from_text("run_speed: 150,5\nP\n#").unwrap();
    assert_eq!(level.tuning().run_speed.to_f64(), 150.5);
}

#[test]
fn a_value_that_cannot_be_read_is_a_warning_with_its_place() {
    for (class, name, value, words) in [
        ("lift", "speed", "fast", "\"fast\" is not a number"),
        ("lift", "speed", "NaN", "\"NaN\" is not a number"),
        ("lift", "speed", "-2", "from 0 to 10000"),
        ("lift", "move_x", "3 tiles", "is not a number"),
        ("lift", "one_way", "ture", "did you mean \"true\"?"),
        ("laser", "direction", "rihgt", "did you mean \"right\"?"),
        ("laser", "direction", "north", "use one of: left, right, up, down"),
        ("water", "tint", "sea", "is not a colour"),
        ("water", "strength", "50", "from 0 to 1"),
    ] {
        let [warning] = &warnings(class, name, value)[..] else { panic!("{name} = {value}") };
        let place = format!("a.tmx: \"raft\" at 64,8, property \"{name}\": ");
        assert!(warning.starts_with(&place) && warning.contains(words), "{warning}");
    }
}

#[test]
fn readable_empty_and_foreign_values_are_no_warning() {
    for (class, name, value) in [
        ("lift", "speed", "1,5"),
        ("lift", "speed", ""),
        ("lift", "mood", "fast"),
        ("cloud", "speed", "fast"),
    ] {
        assert_eq!(warnings(class, name, value), [""; 0], "{class} {name}");
    }
}

#[test]
fn links_past_the_limit_are_a_warning() {
    let level = Level::from_text(&format!("P{}\n#", "T.D.".repeat(2100))).unwrap();
    assert!(level.warnings()[0].contains("limit of 4 million links"), "{:?}", level.warnings());
}

#[test]
fn a_placed_cube_or_squares_object_counts() {
    let has = |text| Level::from_text(text).map(|it| (it.has_cube(), it.has_squares())).unwrap();
    assert_eq!(
        ["PU\n##", "PS\n##", "P\n#"].map(has),
        [(true, false), (false, true), (false, false)]
    );
}
