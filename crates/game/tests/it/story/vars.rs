//! `[vars]`, `gives`, `tuning` and `needs`.

use pixelpond_game::search::{Goal, Search, SearchSettings};
use pixelpond_game::{Outcome, Platformer};
use pixelpond_geom::Fixed;
use pixelpond_level::Var;

use super::{Project, thing};

const PURSE: &str =
    "[vars]\ncoins = 0\nboots = false\nmood = 'calm'\n[actors.Coin]\ngives = { coins = 1 }\n";

#[test]
fn a_gift_adds_to_numbers_sets_the_rest_and_is_gone() {
    let rich = thing("Coin", 80, &[("gives", "coins = 2.5, boots = true\nmood = 'glad'")]);
    let mut play = Project::new(PURSE, &(thing("Coin", 48, &[]) + &rich)).play();
    assert_eq!(play.game.rules().pickups_left(), 2);
    play.walk_to(120).walk_to(24).walk_to(120);
    let vars = ["coins", "boots", "mood"].map(|name| play.game.rules().var(name).unwrap().clone());
    assert_eq!(vars, [Var::Number(Fixed::ratio(7, 2)), true.into(), "glad".into()]);
    assert_eq!((play.game.rules().pickups_left(), play.count("pickup")), (0, 2));
}

#[test]
fn health_is_given_up_to_the_most_and_the_most_first() {
    let settings = "[hero]\nhealth = 2\n[actors.Heart]\ngives = { health = 5, max_health = 1 }\n[actors.Rot]\ngives = { health = -2 }";
    let mut play =
        Project::new(settings, &(thing("Heart", 48, &[]) + &thing("Rot", 200, &[]))).play();
    assert_eq!(play.walk_to(100).game.status().health, Some(3));
    play.until("right", |play| play.count("hurt") == 1);
    assert_eq!((play.game.rules().health(), play.game.rules().max_health()), (1, 3));
}

#[test]
fn wares_wait_for_the_money_and_one_purse_buys_one() {
    let boots =
        "[actors.Boots]\nneeds = 'coins >= 1'\ngives = { coins = -1 }\ntuning = { air_jumps = 1 }";
    let objects = thing("Boots", 48, &[]) + &thing("Boots", 48, &[]) + &thing("Coin", 120, &[]);
    let mut play = Project::new(&format!("{PURSE}{boots}"), &objects).play();
    assert_eq!(play.walk_to(130).game.rules().hero().tuning().air_jumps, 0);
    assert_eq!(play.walk_to(24).game.rules().hero().tuning().air_jumps, 1);
    assert_eq!((play.int("coins"), play.number_of("Boots")), (0, 1));
}

#[test]
fn an_exit_a_gate_and_a_switch_wait_for_what_they_need() {
    let all_taken = [("needs", "pickups_left == 0")];
    let coins = thing("Coin", 0, &[]) + &thing("pickup", 60, &[]);
    for (class, event) in [("exit", "win"), ("gate", "gate"), ("switch", "switch")] {
        let mut play = Project::new(PURSE, &(thing(class, 100, &all_taken) + &coins)).play();
        assert_eq!(play.hold(60, "right").count(event), 0, "{class}");
        assert_eq!(play.x() < 100, class == "gate");
        assert_eq!(play.walk_to(8).hold(60, "right").count(event), 1, "{class}");
    }
}

#[test]
fn the_attack_waits_for_what_its_class_needs() {
    let settings =
        format!("[hero]\nattack = 'Sword'\n{PURSE}[actors.Sword]\nmove = 'held'\nneeds = 'coins'");
    let mut play = Project::new(&settings, &thing("Coin", 60, &[])).play();
    assert_eq!(play.tap("attack").count("attack"), 0);
    assert_eq!(play.walk_to(70).tap("attack").count("attack"), 1);
}

#[test]
fn a_condition_has_the_usual_operators_in_the_usual_order() {
    let holds = |needs: &str| {
        let project = Project::new(
            "[vars]\nn = 3\nyes = true\nmood = 'calm'",
            &thing("exit", 40, &[("needs", needs)]),
        );
        project.play().hold(30, "right").game.status().outcome == Outcome::Won
    };
    for (needs, expected) in [
        ("n >= 3 && yes", true),
        ("n > 3", false),
        ("n <= 3", true),
        ("n < 3", false),
        ("n != 3", false),
        ("1 + n * 2 == 7", true),
        ("(1 + n) * 2 == 7", false),
        ("n / 2 == 1.5", true),
        ("-n < -2", true),
        ("n - 1 - 1 == 1", true),
        ("yes || n > 5 && false", true),
        ("!yes", false),
        ("not yes or vars.n", true),
        ("mood == \"calm\"", true),
        ("mood != 'calm'", false),
        ("yes == false", false),
        ("Health == 1", true),
    ] {
        assert_eq!(holds(needs), expected, "{needs}");
    }
}

#[test]
fn a_mistake_is_an_error_with_its_place_and_the_likely_word() {
    for (line, said) in [
        ("needs = 'coin > 1'", "did you mean \"coins\""),
        ("needs = 'coins = 1'", "write =="),
        ("needs = 'coins >'", "ends too soon"),
        ("needs = 'boots > 1'", "between true or false and a number"),
        (&format!("needs = '{}1'", "(".repeat(5000)), "limit of 200"),
        ("gives = { cions = 1 }", "did you mean \"coins\""),
        ("gives = { boots = 3 }", "is true or false"),
        ("gives = 3", "is no table"),
        ("tuning = { air_jump = 1 }", "did you mean \"air_jumps\""),
        ("says = [{ txt = 'Hi' }]", "did you mean \"text\""),
        ("portrait = 'Nobody'", "is no sprite"),
        ("script = 'lost.rhai'", "is missing"),
    ] {
        let error =
            Project::new(&format!("{PURSE}[actors.A]\n{line}"), "").try_load("a.tmx").unwrap_err();
        assert!(error.line() == Some(9) && error.to_string().contains(said), "{error}");
    }
    let error = Project::new(PURSE, &thing("exit", 40, &[("needs", "gold")]))
        .try_load("a.tmx")
        .unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("a.tmx: \"exit\" at 40,144, property \"needs\": \"gold\" is not"),
        "{error}"
    );
    for vars in ["health = 1", "'two words' = 1", "a = [1]", "a = 1\nA = 2"] {
        assert!(Project::new(&format!("[vars]\n{vars}"), "").try_load("a.tmx").is_err(), "{vars}");
    }
}

#[test]
fn the_search_collects_what_an_exit_needs_reads_what_is_said_and_takes_no_door_for_the_exit() {
    let objects = [
        thing("Coin", 0, &[]),
        thing("door", 50, &[("to", "a2"), ("door", "start"), ("press_up", "true")]),
        thing("Coin", 100, &[("says", "One.\n\nTwo.")]),
        thing("exit", 200, &[("needs", "coins == 3")]),
        thing("Coin", 300, &[]),
    ];
    let level = Project::new(PURSE, &objects.concat()).load("a.tmx");
    let settings = SearchSettings { goal: Goal::Route, ..SearchSettings::default() };
    let route = Search::<Platformer>::new(&level, settings).finish().route.unwrap();
    let game = route.recording.replay::<Platformer>(&level, |_, _| {}).unwrap().game;
    assert_eq!(game.var("coins"), Some(&Var::Int(3)));
}
