//! Objects' kinds, links and paths.

use crate::support::*;
use pixelpond_geom::{Point, Rect};
use pixelpond_level::{Kind, Level};
use pixelpond_physics::Role;

/// Objects from `class name=value...` lines, with ids from 1, in a row above the start.
fn things(lines: &[&str]) -> Level {
    let object = |(line, id): (&&str, i32)| {
        let (class, pairs) = line.split_once(' ').unwrap_or((line, ""));
        format!(
            "<object id='{id}' type='{class}' x='{}' y='-40' width='8' height='8'>{}</object>",
            id * 10,
            properties(pairs)
        )
    };
    let objects: String = lines.iter().zip(1..).map(object).collect();
    map(
        "",
        &format!("{}<objectgroup>{objects}</objectgroup>", layer("Ground", "", "0,0,0,0,1,1,1,1")),
    )
}

fn kinds(lines: &[&str]) -> String {
    let names: Vec<_> =
        things(lines).objects().iter().map(|o| o.kind().map_or("-", Kind::name)).collect();
    names.join(" ")
}

#[test]
fn every_kind_of_format_1_can_be_given_by_its_role_and_all_but_barriers_by_class() {
    for &kind in Kind::ALL.iter().filter(|&&kind| kind < Kind::Actor) {
        assert_eq!(kinds(&[&format!("thing role={}", kind.name())]), kind.name());
        if kind != Kind::Barrier {
            assert_eq!(
                kinds(&[&format!("{kind:?} text=hello"), "key"]),
                format!("{} key", kind.name())
            );
        }
    }
}

#[test]
fn a_door_is_an_exit_a_gate_or_scenery() {
    assert_eq!(kinds(&["door"]), "exit");
    assert_eq!(kinds(&["door", "exit"]), "- exit");
    assert_eq!(kinds(&["door next_level=two", "exit"]), "exit exit");
    assert_eq!(kinds(&["door locked=false"]), "-");
    assert_eq!(kinds(&["door locked=true", "key"]), "gate key");
    assert_eq!(kinds(&["door key=red", "key color=Red", "door key=blue"]), "gate key -");
    assert_eq!(kinds(&["door", "lever opens=@1"]), "gate switch");
}

#[test]
fn a_gate_that_nothing_opens_is_no_wall() {
    assert_eq!(kinds(&["gate"]), "-");
    assert_says(&things(&["gate"]).warnings()[0], &["no key or switch opens \"gate\" at 10,-40"]);
}

#[test]
fn loose_words_and_properties_make_nothing() {
    let loose = [
        "crate",
        "sign",
        "window",
        "boss_spawn",
        "npc dropsCoin=true",
        "tree mirror=true",
        "chest coins=1",
    ];
    assert_eq!(kinds(&loose), "- - - - - - -");
    assert_eq!(sketch(&things(&["coin collides=true"])), "..../####");
}

#[test]
fn a_plate_is_a_switch_that_holds() {
    let level = things(&["Plate", "pressure_plate hold=false", "lever"]);
    let holds: Vec<_> = level.objects_of(Kind::Switch).map(|o| o.properties.bool("hold")).collect();
    assert_eq!(holds, [Some(true), Some(false), None]);
}

#[test]
fn references_work_from_either_end() {
    assert_eq!(things(&["switch", "gate opened_by=@1"]).objects()[0].targets, [2]);
    let level = things(&["key", "key", "door unlocked_by=@2"]);
    let [other, key, door] = [0, 1, 2].map(|index| level.objects()[index].channel());
    assert!(key == door && key != other && level.objects()[2].kind() == Some(Kind::Gate));
}

#[test]
fn paths_come_from_lines_markers_and_distances() {
    let lift = open("a.tmx", POND_TMX).unwrap().object(4).unwrap().clone();
    assert_eq!(lift.path, [Point::new(80, 20), Point::new(80, 36)]);
    let level = things(&["enemy target=@4", "platform move_x=2 move_y=-1", "lift", "marker"]);
    assert_eq!(level.objects()[0].path, [Point::new(14, -36), Point::new(44, -36)]);
    assert_eq!(level.objects()[1].path, [Point::new(24, -36), Point::new(56, -52)]);
    assert_eq!(
        (level.objects()[1].kind(), level.objects()[2].path.len()),
        (Some(Kind::MovingPlatform), 0)
    );
}

#[test]
fn a_run_of_tiles_is_one_platform_with_one_picture() {
    let level = map(
        "",
        &(layer("Ground", "", "0,0,0,0,1,1,1,1")
            + &layer("Moving platforms", "", "0,2,3,0,0,0,0,0")),
    );
    assert_eq!(rects(&level, Kind::MovingPlatform), [[16, 0, 32, 16]]);
    let picture = level.objects()[0].picture().unwrap();
    assert_eq!(
        (picture.bounds(), picture.image_at(0).get(31, 0).r),
        (Rect::new(16, 0, 32, 16), 47)
    );
}

#[test]
fn an_editor_icon_is_seen_only_in_the_editor() {
    let icon = format!("<tile id='0' type='enemy'>{}</tile>", properties("editor_icon=true"));
    let level = map(&icon, "<objectgroup><object gid='1' x='0' y='16'/></objectgroup>");
    assert!(level.objects_of(Kind::Enemy).next().unwrap().picture().is_none());
    assert_eq!(crate::tiled::picture(&level)[..4], [0, 0, 200, 255]);
}

#[test]
fn a_mirrored_level_is_the_level_drawn_backwards() {
    let level = Level::from_text("P.==++.o./#E\n#H#-^^~&####").unwrap();
    let backwards = Level::from_text("E#\\.o.++==.P\n####&~^^-#H#").unwrap();
    let mirrored = level.mirrored();
    assert_eq!((mirrored.terrain(), mirrored.spawn()), (backwards.terrain(), backwards.spawn()));
    for kind in [Kind::Exit, Kind::Pickup, Kind::MovingPlatform] {
        let [ours, theirs] =
            [&mirrored, &backwards].map(|level| level.objects_of(kind).next().unwrap());
        assert_eq!((ours.rect, &ours.path), (theirs.rect, &theirs.path));
    }
    assert_eq!(mirrored.mirrored().hash(), level.hash());
}

#[test]
fn a_door_waits_for_up_only_where_the_way_also_leads_elsewhere() {
    let waiting = |exits: &[(&str, i32, &str)]| -> Vec<bool> {
        let object = |&(class, x, pairs): &(&str, i32, &str)| {
            let inner = properties(pairs);
            format!("<object type='{class}' x='{x}' y='4' width='8' height='8'>{inner}</object>")
        };
        let objects: String = exits.iter().map(object).collect();
        let start = "<object type='player' x='6' y='16'/>";
        let floor = layer("Ground", "", "0,0,0,0,1,1,1,1");
        let level = map("", &format!("{floor}<objectgroup>{start}{objects}</objectgroup>"));
        level.objects_of(Kind::Exit).map(|o| o.properties.bool("press_up") == Some(true)).collect()
    };
    assert_eq!(waiting(&[("door", 20, "to=a")]), [false]);
    assert_eq!(waiting(&[("door", 20, "to=a"), ("door", 40, "to=a")]), [false, false]);
    assert_eq!(waiting(&[("door", 20, "to=a"), ("exit", 40, "")]), [true, false]);
    assert_eq!(waiting(&[("door", 20, "to=a"), ("door", 56, "to=b")]), [true, false]);
    assert_eq!(waiting(&[("door", 20, "to=a press_up=false"), ("exit", 40, "")]), [false, false]);
}

#[test]
fn one_way_is_a_property_of_a_lift_and_makes_a_ledge_of_anything_else() {
    let level = things(&["MovingPlatform one_way=true", "lift oneWay=true", "shelf one_way=true"]);
    assert_eq!(level.objects_of(Kind::MovingPlatform).count(), 2);
    let is_ledge = |x| level.terrain().touches(Role::OneWay, Rect::new(x, -40, 8, 8));
    assert_eq!([10, 20, 30].map(is_ledge), [false, false, true]);
}

#[test]
fn a_mirror_covers_the_actors_unless_it_is_behind_them() {
    let z = |line| things(&[line]).scene().reflectors()[0].z;
    assert!(z("mirror") > Level::HERO_Z && z("mirror behind=true") < Level::HERO_Z);
}
