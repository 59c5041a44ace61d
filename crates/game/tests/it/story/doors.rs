//! Doors, teleports, what goes through them, and the camera's zones.

use pixelpond_game::{Game, Outcome, Platformer, Stage};
use pixelpond_level::{Disk, Level};
use pixelpond_testkit::shared_dir;

use super::{Play, Project, thing};
use crate::run::controls;

/// `a.tmx` has a door at 200 to `b.tmx`, whose door at 400 leads back.
pub fn two_rooms(settings: &str, in_a: &str, in_b: &str) -> Project {
    let out = thing("door", 200, &[("name", "Out"), ("to", "b"), ("door", "In")]);
    let back = thing("door", 400, &[("name", "In"), ("to", "a.tmx"), ("door", "out")]);
    Project::new(settings, &(out + in_a)).with_hall("b.tmx", &(back + in_b))
}

impl Play {
    pub fn there_and_back(&mut self) -> &mut Self {
        self.go_to("right", "b").walk_to(440).go_to("left", "a")
    }
}

#[test]
fn the_hero_comes_out_at_the_other_end_which_waits_until_it_is_left() {
    let mut play = two_rooms("", "", "").play();
    play.until("right", |play| play.count("door") == 1);
    assert_eq!((play.game.status().outcome, play.game.status().state), (Outcome::Playing, "idle"));
    assert_eq!((play.hold(100, "none").x(), play.game.level().name()), (408, "b"));
    play.walk_to(440).go_to("left", "a");
    assert_eq!(
        (play.x(), play.count("door"), play.count("win"), play.count("spawn")),
        (208, 2, 0, 1)
    );
}

#[test]
fn a_door_with_press_up_waits_for_it_and_no_held_button_counts_again() {
    let door = |x, name, other| {
        thing("door", x, &[("name", name), ("to", other), ("door", other), ("press_up", "true")])
    };
    let mut play =
        Project::new("", &door(100, "a", "b")).with_hall("b.tmx", &door(100, "b", "a")).play();
    assert_eq!(play.walk_to(150).walk_to(108).hold(90, "jump").game.level().name(), "a");
    assert_eq!(play.hold(60, "up+jump").game.level().name(), "b");
    assert_eq!((play.count("door"), play.count("jump")), (1, 1));
}

#[test]
fn a_door_within_a_level_is_a_teleport() {
    let by_name =
        thing("door", 100, &[("door", "Far")]) + &thing("marker", 700, &[("name", "far")]);
    let by_reference = r#"<object id="1" type="portal" x="100" y="144" width="16" height="16">
        <properties><property name="other" type="object" value="700"/></properties></object>"#
        .to_owned()
        + &thing("door", 700, &[("door", "portal")]);
    for objects in [by_name, by_reference] {
        let mut play = Project::new("", &objects).play();
        let tick = play.until("right", |play| play.count("door") == 1).game.rules().tick();
        assert_eq!((play.x(), play.hold(30, "none").game.rules().tick()), (708, tick + 30));
        assert!(play.x() > 700);
    }
}

#[test]
fn variables_health_and_tuning_go_through_doors_and_exits_and_death_comes_back_to_the_door() {
    let settings = "levels = ['a.tmx', 'b.tmx', 'c.tmx']\n[vars]\nn = 0\n[hero]\nhealth = 3\nlives = 5\n\
                    [actors.Odd]\ngives = { n = 2, health = -1, max_health = 1 }\ntuning = { dash = true }";
    let in_b = thing("exit", 500, &[]) + &thing("spikes", 300, &[]);
    let mut play = two_rooms(settings, &thing("Odd", 60, &[]), &in_b).with_hall("c.tmx", "").play();
    let state = |play: &Play| {
        let game = play.game.rules();
        (play.int("n"), game.health(), game.max_health(), game.hero().tuning().dash, game.lives())
    };
    assert_eq!(state(play.go_to("right", "b")), (2, 2, 4, true, Some(5)));
    play.until("left", |play| play.count("die") == 1).hold(60, "none");
    assert_eq!((play.x(), play.game.level().name()), (408, "b"));
    assert_eq!(state(play.go_to("right", "c")), (2, 4, 4, true, Some(4)));
    assert_eq!((play.x(), play.count("win")), (24, 1));
}

#[test]
fn what_was_taken_opened_or_switched_stays_so_and_enemies_come_back() {
    let settings = "[vars]\nn = 0\n[hero]\nattack = 'Shot'\n[actors.Shot]\nmove = 'straight'\ndamage = 1\n\
                    [actors.Coin]\ngives = { n = 1 }\n[actors.Bat]\nhealth = 1";
    let objects = [
        thing("Coin", 40, &[]),
        thing("key", 50, &[("color", "blue")]),
        thing("key", 51, &[("color", "pink")]),
        thing("gate", 80, &[("color", "blue")]),
        thing("switch", 100, &[("opens", "Bars")]),
        thing("gate", 130, &[("name", "Bars")]),
        thing("pickup", 150, &[]),
        thing("Bat", 60, &[]),
        thing("Bat", 61, &[("respawns", "false")]),
        thing("gate", 260, &[("color", "pink")]),
    ];
    let mut play = two_rooms(settings, &objects.concat(), "").play();
    assert_eq!(play.tap("attack").hold(30, "none").number_of("Bat"), 0);
    play.there_and_back().events.clear();
    assert_eq!(play.walk_to(24).int("n"), 1);
    assert_eq!((play.number_of("Bat"), play.game.rules().pickups()), (1, (1, 1)));
    assert_eq!(["gate", "switch", "key", "pickup"].map(|name| play.count(name)), [0; 4]);
    play.there_and_back().walk_to(300);
    assert_eq!(play.count("gate"), 1, "the pink key is still in hand");
}

#[test]
fn a_door_that_leads_nowhere_is_named() {
    let project = two_rooms("", "", "").with_hall("b.tmx", &thing("door", 9, &[("name", "Inn")]));
    let error = project.play().try_hold(200, "right").unwrap_err();
    assert_eq!(
        error.to_warning(),
        "b.tmx: a door leads to \"In\", and nothing here is called that. Fix: did you mean \"Inn\"?"
    );
    assert_eq!(project.load("a.tmx").check_doors(&project.0), Err(error));
}

#[test]
fn an_ldtk_reference_to_another_depth_is_a_door_with_no_settings() {
    let Some(shared) = shared_dir() else { return };
    for name in ["destination", "to"] {
        let level =
            Level::load(shared.join(format!("faults/formats/ldtk-depth/{name}.ldtk"))).unwrap();
        let (mut game, mut levels) =
            (Game::<Platformer>::start(&level), pixelpond_game::Levels::doors_only(&Disk));
        let mut go = |buttons: &str, ticks| {
            let held = [controls(buttons)];
            let has_entered =
                (0..ticks).any(|_| levels.step(&mut game, &held, &mut Vec::new()).unwrap());
            (has_entered, game.level().name().to_owned(), game.status().body.bottom_center())
        };
        assert_eq!(go("right", 200), (true, "Cellar".into(), (168, 80).into()));
        assert!(!go("left", 30).0);
        assert_eq!(go("right", 200), (true, "Street".into(), (104, 80).into()));
    }
}

#[test]
fn a_camera_rectangle_holds_the_view_and_it_eases_to_the_next() {
    let zones = r#"<object type="camera" x="0" y="-4" width="320" height="180"/>
        <object type="Camera" x="320" y="-4" width="320" height="180"/>"#;
    let mut play = Project::new("", zones).play();
    let mut stage = Stage::new(play.game.level());
    stage.snap(play.game.rules(), 0);
    let mut seen = Vec::new();
    while play.x() < 620 {
        stage.tick(play.hold(1, "right").game.rules(), &[]);
        seen.push((play.x(), stage.view().position.x));
    }
    assert!(seen.iter().all(|&(hero, view)| hero > 320 || view == 0));
    assert!(seen.windows(2).all(|it| (0..60).contains(&(it[1].1 - it[0].1))), "{seen:?}");
    assert_eq!(stage.view().position.x, 320);
}
