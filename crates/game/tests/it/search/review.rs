//! Slack and ways round, against plain play.

use pixelpond_game::search::{Press, Review, SearchSettings, review};
use pixelpond_game::{Button, Controls, Outcome, Platformer, Rules};
use pixelpond_level::{Kind, Level};

use super::{level, report, route};

fn reviewed(level: &Level) -> Review {
    review::<Platformer>(
        level,
        route::<Platformer>(level).unwrap(),
        SearchSettings::default(),
        &mut |_| true,
    )
}

/// On how many ticks a hero who runs to the right wins by jumping.
fn winning_ticks(level: &Level) -> u32 {
    let wins = |&jump: &u32| {
        let mut game = Platformer::start(level);
        let outcomes = (0..300).map(|tick| {
            let controls = if tick < jump {
                Controls::from(Button::RIGHT)
            } else {
                Button::RIGHT | Button::JUMP
            };
            game.step(&[controls], &mut Vec::new());
            game.status().outcome
        });
        outcomes.into_iter().find(|&it| it != Outcome::Playing) == Some(Outcome::Won)
    };
    (0..120).filter(wins).count() as u32
}

#[test]
fn slack_is_the_number_of_ticks_on_which_a_jump_wins() {
    for (gap, coyote) in [(6, 2), (6, 6), (6, 10), (5, 0), (7, 10), (3, 6)] {
        let ground = format!("######{}{}", ".".repeat(gap), "#".repeat(13 - gap));
        let level = level(&format!("coyote_ticks: {coyote}\n.P...............E.\n{ground}"));
        let (slack, plain) =
            (reviewed(&level).tightest().unwrap().ticks, winning_ticks(&level).min(Press::EASY));
        // Another run-up can gain or lose a part of a pixel.
        assert!(slack.abs_diff(plain) <= 1, "{gap} tiles, {coyote} ticks: {slack}, not {plain}");
    }
}

#[test]
fn a_longer_way_with_more_slack_is_preferred() {
    let level = level(&format!(
        "coyote_ticks: 0\nH--------------\n{}H..P..............E.\n######^^^^^^########",
        "H\n".repeat(4)
    ));
    assert!(reviewed(&level).tightest().is_none_or(|press| press.ticks >= Press::FAIR));
}

#[test]
fn only_what_a_winning_run_does_without_is_skipped() {
    let skipped =
        |text| reviewed(&level(text)).skipped.iter().map(|it| it.thing.kind).collect::<Vec<_>>();
    assert_eq!(skipped("T.P..D.E\n########"), [Kind::Switch]);
    assert_eq!(skipped("########\nT.P..D.E\n########"), []);
    assert_eq!(skipped("cube: true\nP..E\n####"), [Kind::Cube]);
}

#[test]
fn a_switch_does_not_make_a_room_with_no_exit_a_trap() {
    assert_eq!(report("#########\n#.......#\n#P.N...T#\n###.#####\n#########").stuck, []);
}
