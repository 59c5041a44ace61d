//! With one wall or one gap, the answer flips at the same pixel as a brute-force search's.

use std::collections::HashSet;

use pixelpond_game::{Button, Controls, Outcome, Platformer, Rules};
use pixelpond_geom::StableHash;
use pixelpond_level::{Level, LoadOptions, Memory};

use super::route;

/// The floor's top is at y = 160, and the obstacle begins at x = 48.
fn corridor(wall: i32, gap: i32, tuning: &[(&str, &str)]) -> Level {
    let far = 48 + gap;
    let mut ground = vec![[0, 160, 48, 16], [far, 160, 48, 16]];
    ground.extend((wall > 0).then_some([48, 160 - wall, 16, wall]));
    let object = |class: &str, [x, y, w, h]: [i32; 4]| {
        format!(r#"<object type="{class}" x="{x}" y="{y}" width="{w}" height="{h}"/>"#)
    };
    let ground: String = ground.into_iter().map(|rect| object("solid", rect)).collect();
    let things = object("start", [0, 144, 16, 16]) + &object("exit", [far + 32, 144, 16, 16]);
    let map = format!(
        r#"<map orientation="orthogonal" width="{}" height="11" tilewidth="16" tileheight="16">
        <objectgroup name="Things">{ground}{things}</objectgroup></map>"#,
        (far + 63) / 16
    );
    let files = Memory::new().with("corridor.tmx", map.into_bytes());
    let level = Level::load_from(&files, "corridor.tmx", &LoadOptions::default()).unwrap();
    let mut tuned = level.tuning().clone();
    tuning.iter().for_each(|(name, value)| tuned.set(name, value).unwrap());
    level.with_tuning(tuned)
}

/// Tries every run-up that right or nothing on each of the first ticks gives,
/// and from each, every tick to jump on.
fn brute_force(level: &Level) -> bool {
    let step = |game: &mut Platformer, controls: Controls| {
        game.step(&[controls], &mut Vec::new());
        game.status().outcome
    };
    let jump_wins = |mut game: Platformer| {
        let mut outcomes = (0..100).map(|_| step(&mut game, Button::RIGHT | Button::JUMP));
        outcomes.find(|&outcome| outcome != Outcome::Playing) == Some(Outcome::Won)
    };
    let mut start = Platformer::start(level);
    (0..30).for_each(|_| _ = step(&mut start, Controls::NONE));
    let (mut open, mut seen) = (vec![(start, 0)], HashSet::new());
    while let Some((game, tick)) = open.pop() {
        // Farther back, no jump comes near the far side.
        if game.hero().rect().x > 34 && jump_wins(game.clone()) {
            return true;
        }
        let choices = [Button::RIGHT.into(), Controls::NONE];
        for controls in choices.into_iter().take(if tick < 8 { 2 } else { 1 }) {
            let mut next = game.clone();
            let is_over =
                step(&mut next, controls) != Outcome::Playing || next.hero().feet().y > 176;
            if !is_over && seen.insert(next.hero().stable_hash()) {
                open.push((next, tick + 1));
            }
        }
    }
    false
}

/// Finds by brute force the largest size that can be passed, and asks the search about it and the
/// next.
#[track_caller]
fn assert_flips(sizes: std::ops::Range<i32>, level: impl Fn(i32) -> Level) {
    let all: Vec<_> = sizes.collect();
    let passable = all.partition_point(|&size| brute_force(&level(size)));
    assert!(passable > 0 && passable < all.len(), "the flip is outside the sizes tried");
    let (last, first_too_large) = (all[passable - 1], all[passable]);
    assert!(route::<Platformer>(&level(last)).is_some(), "{last} px can be passed");
    assert!(route::<Platformer>(&level(first_too_large)).is_none(), "{first_too_large} px cannot");
}

#[test]
fn a_wall_is_too_high_at_the_same_pixel() {
    assert_flips(48..64, |height| corridor(height, 0, &[]));
}

#[test]
fn a_gap_is_too_wide_at_the_same_pixel() {
    assert_flips(100..132, |width| corridor(0, width, &[]));
}

#[test]
fn a_gap_is_too_wide_at_the_same_pixel_with_another_tuning() {
    let tuning = [
        ("run_speed", "150"),
        ("accelerate_ticks", "3"),
        ("coyote_ticks", "3"),
        ("jump_height_px", "40"),
    ];
    assert_flips(100..164, |width| corridor(0, width, &tuning));
}
