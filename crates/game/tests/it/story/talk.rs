//! `says`: pages, choices, and the box that shows them.

use pixelpond_game::{Platformer, Rules, Stage};
use pixelpond_geom::StableHash;
use pixelpond_render::Frame;

use super::{Play, Project, thing};

fn elder(says: &str) -> Play {
    let settings = format!(
        "[vars]\ncoins = 2\nboots = false\n[actors.Elder]\nsays = {says}\n[actors.Bug]\nmove = 'patrol'"
    );
    Project::new(&settings, &(thing("Elder", 24, &[]) + &thing("Bug", 300, &[]))).play()
}

fn frame(game: &Platformer, play: &Play) -> Vec<u8> {
    let (mut stage, mut frame) = (Stage::new(play.game.level()), Frame::new(0, 0));
    stage.snap(game, 0);
    stage.set_key_names(&[("jump", "Space")]);
    stage.render(game, &mut frame);
    frame.into_rgba()
}

impl Play {
    fn picture(&self) -> Vec<u8> {
        frame(self.game.rules(), self)
    }

    fn is_talking(&self) -> bool {
        self.game.status().is_waiting
    }
}

#[test]
fn up_opens_the_pages_the_rules_wait_and_each_press_of_jump_turns_one() {
    let mut play = elder("['One.', { needs = 'boots', text = 'Never.' }, 'Two.']");
    let tick = play.tap("up").game.rules().tick();
    assert!(play.hold(50, "right+jump").hold(1, "none").is_talking());
    assert_eq!((play.game.rules().tick(), play.x(), play.count("talk")), (tick, 24, 2));
    assert!(!play.hold(30, "jump").is_talking());
    assert_eq!(play.count("jump"), 0, "the press that closes it is no jump");
    assert!(!play.walk_to(100).tap("up").is_talking());
}

#[test]
fn a_choice_gives_and_answers_and_one_that_is_not_allowed_is_passed_over() {
    let says = "[{ text = 'Well?', choices = [{ text = 'Hat', needs = 'coins > 5' }, 'No', \
                { text = 'Boots', gives = { coins = -2 }, says = 'Thanks.' }] }, 'Bye.']";
    let pages_after = |moves: &[&str]| {
        let mut play = elder(says);
        moves.iter().fold(play.tap("up"), |play, it| play.tap(it));
        while play.is_talking() {
            play.tap("jump");
        }
        (play.count("talk"), play.int("coins"))
    };
    assert_eq!(pages_after(&[]), (2, 2));
    assert_eq!(pages_after(&["down"]), (3, 0));
    assert_eq!(pages_after(&["up"]), (3, 0));
    assert_eq!(pages_after(&["down", "down"]), (2, 2));
}

#[test]
fn the_state_is_the_same_in_any_words() {
    let [short, long] = ["Hi.".to_owned(), "Bonjour, petite grenouille. ".repeat(40)].map(|text| {
        let mut play = elder(&format!("['{text}', '{text}']"));
        let hashes = ["up", "jump", "jump", "right"].map(|it| play.tap(it).game.stable_hash());
        (hashes, play.game.rules().rules_hash())
    });
    assert_eq!(short, long);
}

#[test]
fn variables_and_buttons_read_as_their_values() {
    let shown = |text| elder(text).tap("up").hold(60, "none").picture();
    assert!(
        shown("'{coins} {boots} {health} {jump} {nothing}'")
            == shown("'2 false 1 Space {nothing}'")
    );
    assert!(shown("'{coins}'") != shown("'3'"));
}

#[test]
fn a_long_page_scrolls_to_its_last_word() {
    let [mut one, mut other] =
        ["cat", "dog"].map(|end| elder(&format!("'{} {end}'", "word ".repeat(150))));
    one.tap("up");
    other.tap("up");
    let mut differs =
        (0..40).map(|_| one.hold(60, "none").picture() != other.hold(60, "none").picture());
    let first = differs.position(|is| is);
    assert!(first.is_some_and(|seconds| seconds > 10), "{first:?}");
}

#[test]
fn a_mechanic_asks_and_hears_the_answer_once() {
    let mut play = elder("'Hi.'");
    play.game.rules_mut().ask("Which?", &["This", "That"]);
    play.hold(1, "none").tap("down").tap("jump");
    assert_eq!([(); 2].map(|()| play.game.rules_mut().take_answer()), [Some(1), None]);
}
