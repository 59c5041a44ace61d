//! What a save holds, and what is left of it after the game has been edited.

use pixelpond_game::{Button, Controls, Event, Game, Mechanic, Platformer, SaveData, Target, With};
use pixelpond_geom::{Fixed, StableHash, stable_hash};
use pixelpond_level::{Level, Memory, Var};

use super::{Play, Project, thing};

const PURSE: &str = "[vars]\ncoins = 0\n[actors.Coin]\ngives = { coins = 1 }\n";

/// By way of the text that is stored.
fn continued(play: &Play, project: &Project, level: &str) -> Play {
    let saved = SaveData::from_text(&play.game.saved().to_text()).unwrap();
    Play {
        game: Game::resume(&project.load(level), &saved),
        files: project.0.clone(),
        events: Vec::new(),
    }
}

fn trail() -> String {
    thing("Coin", 50, &[])
        + &thing("checkpoint", 100, &[])
        + &thing("Coin", 150, &[])
        + &thing("spikes", 250, &[])
}

#[test]
fn a_checkpoint_saves_each_time_that_it_is_come_to() {
    let project = Project::new(PURSE, &trail());
    let mut play = project.play();
    let again = continued(play.walk_to(170), &project, "a.tmx");
    assert_eq!((again.int("coins"), again.number_of("Coin"), again.x()), (1, 1, 108));
    assert_eq!(play.clone().hold(1, "continue").game.stable_hash(), again.game.stable_hash());
    let again = continued(play.walk_to(70), &project, "a.tmx");
    assert_eq!((again.int("coins"), again.number_of("Coin"), play.count("checkpoint")), (2, 0, 1));
}

#[test]
fn with_no_life_left_the_last_save_loads() {
    let mut play = Project::new(&format!("[hero]\nlives = 1\n{PURSE}"), &trail()).play();
    assert_eq!(play.until("right", |play| play.count("game_over") == 1).int("coins"), 2);
    play.until("none", |play| play.count("spawn") == 2);
    assert_eq!((play.int("coins"), play.x(), play.game.rules().lives()), (1, 108, Some(1)));
}

#[test]
fn a_save_holds_all_that_still_applies_after_an_edit() {
    let mut play = Project::new(&format!("{PURSE}[hero]\nhealth = 2"), &trail()).play();
    play.walk_to(120);
    let moved = trail().replace(r#"x="50""#, r#"x="500""#).replace(r#"x="100""#, r#"x="300""#);
    let settings =
        "[vars]\nnew = 7\ncoins = 0\n[hero]\nhealth = 5\n[actors.Coin]\ngives = { coins = 1 }";
    let again =
        continued(&play, &Project::new(settings, &(thing("Coin", 40, &[]) + &moved)), "a.tmx");
    let left: Vec<_> =
        again.game.rules().actors().filter(|it| it.is("Coin")).map(|it| it.rect().x).collect();
    assert_eq!((left, again.x(), again.int("coins"), again.int("new")), (vec![40, 150], 308, 1, 7));
    assert_eq!(again.game.rules().health(), 5);

    let again = continued(&play, &Project::new("[vars]\ncoins = true", ""), "a.tmx");
    assert_eq!((again.x(), again.game.rules().var("coins")), (24, Some(&Var::Flag(true))));
}

#[test]
fn a_letter_is_known_by_its_place_or_else_by_its_turn() {
    let with = |row: &str| Project::new("", "").with("t.txt", &format!("{row}\n##########"));
    let first = with("PO.C..O");
    let mut play =
        Play { game: Game::start(&first.load("t.txt")), files: first.0, events: Vec::new() };
    play.until("right", |play| play.count("save") == 1);
    for (row, left) in [("PO.C.OO", vec![80, 96]), ("P.O.C..O", vec![112])] {
        let again = continued(&play, &with(row), "t.txt");
        let pickups = again.game.rules().actors().filter(|it| it.is("pickup"));
        assert_eq!(pickups.map(|it| it.rect().x).collect::<Vec<_>>(), left, "{row}");
        assert_eq!(again.x() as usize, row.find('C').unwrap() * 16 + 8);
    }
}

#[test]
fn hot_reload_keeps_what_lasts_and_takes_an_edited_first_value() {
    let mut play = Project::new(&PURSE.replace("[vars]", "[vars]\nn = 1"), &trail()).play();
    play.walk_to(80)
        .game
        .reload(&Project::new(&PURSE.replace("[vars]", "[vars]\nn = 5"), &trail()).load("a.tmx"));
    assert_eq!((play.int("coins"), play.int("n"), play.number_of("Coin")), (1, 5, 1));
    assert!(play.x() > 70);
}

#[test]
fn any_value_comes_back_from_the_text_and_nonsense_is_refused() {
    let mut data = SaveData::default();
    let values = [
        Var::from(""),
        "%".into(),
        "a\tb\n\"é\" # %41".into(),
        "true".into(),
        i64::MIN.into(),
        Fixed::ratio(-1, 3).into(),
        false.into(),
    ];
    values.into_iter().for_each(|value| data.set(format!("{value}"), value));
    assert_eq!(SaveData::from_text(&data.to_text()), Some(data));
    for text in ["value\tx", "value\tx\t1.5", "value\t%zz\t1", "value\t%é\t1", "what\t1"] {
        assert_eq!(SaveData::from_text(text), None, "{text}");
    }
}

#[derive(Clone)]
struct Clock {
    ticks: i64,
}
stable_hash!(Clock { ticks });

impl Mechanic for Clock {
    fn start(_: &Level, _: &mut Platformer) -> Self {
        Self { ticks: 0 }
    }

    fn step(&mut self, _: &mut Platformer, _: Controls, _: &mut Vec<Event>) {
        self.ticks += 1;
    }

    fn save(&self, data: &mut SaveData) {
        data.set("clock", self.ticks);
    }

    fn restore(&mut self, _: &mut Platformer, data: &SaveData) {
        self.ticks = data.get("clock").and_then(Var::as_int).unwrap_or(0);
    }
}

#[test]
fn a_mechanic_keeps_its_own_data_through_a_door_and_in_the_save() {
    let mut play = super::doors::two_rooms("", "", "").start::<With<Clock>>();
    assert_eq!(play.hold(200, "right").game.level().name(), "b");
    assert_eq!(play.game.rules().mechanic.ticks, 200);
    let at_door = 200 - i64::from(play.game.rules().game.tick());
    assert_eq!(play.hold(1, "continue").game.rules().mechanic.ticks, at_door);
}

#[test]
fn what_a_boss_drops_waits_until_it_is_taken() {
    let settings = format!(
        "{PURSE}[hero]\nhealth = 3\n[actors.Boss]\nhealth = 1\nrespawns = false\ndrops = 'Coin'"
    );
    let project =
        Project::new(&settings, &(thing("checkpoint", 100, &[]) + &thing("Boss", 200, &[])));
    let mut play = project.play();
    let boss = play.game.rules().actors().find(|it| it.is("Boss")).unwrap().id();
    for victim in [Target::Actor(boss), Target::Hero] {
        play.game.rules_mut().hurt(victim, 1, (0, 0));
    }
    let mut again = continued(play.hold(60, "none").walk_to(120), &project, "a.tmx");
    assert_eq!((play.game.rules().health(), again.game.rules().health()), (2, 3));
    assert_eq!((again.number_of("Boss"), again.number_of("Coin")), (0, 1));
    let mut again = continued(again.hold(30, "none").walk_to(70).walk_to(120), &project, "a.tmx");
    let last = continued(again.hold(30, "none").walk_to(220).walk_to(70), &project, "a.tmx");
    assert_eq!((last.number_of("Boss"), last.number_of("Coin"), last.int("coins")), (0, 0, 1));
}

#[test]
fn a_gate_is_remembered_if_a_switch_opened_it_and_not_if_a_plate_did() {
    for (row, remembered) in [("PT#DE", 2), ("PW#DE", 0)] {
        let files = Memory::new()
            .with("pixelpond.toml", b"format = 2")
            .with("room.txt", format!("{row}\n#####").into_bytes());
        let level = Level::load_from(&files, "room.txt", &Default::default());
        let (mut game, mut events) = (Game::<Platformer>::start(&level.unwrap()), Vec::new());
        (0..90).for_each(|_| game.step(&[Button::RIGHT.into()], &mut events));
        assert!(events.iter().any(|it| it.name == Event::GATE));
        assert_eq!(game.snapshot().memory_count(), remembered, "{row}");
    }
}
