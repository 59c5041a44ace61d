//! Plays the duel with no window.

use super::*;

/// Plays until somebody is out, with the player's throws chosen by `choose`.
fn play(choose: impl Fn(&Duel) -> Throw) -> Duel {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/artillery/assets/islands.tmx");
    let (mut duel, mut plan) = (Duel::start(&Level::load(path).unwrap()), None);
    while duel.status().outcome == Outcome::Playing && duel.tick < 30_000 {
        let aims = duel.turn == 0 && duel.phase == Phase::Aiming;
        plan = aims.then(|| plan.unwrap_or_else(|| choose(&duel)));
        let controls = plan.map_or(Controls::NONE, |plan| duel.controls_for(plan));
        duel.step(&[controls], &mut Vec::new());
    }
    duel
}

#[test]
fn good_throws_win_and_leave_craters() {
    let duel = play(Duel::best_throw);
    assert_eq!(duel.status().outcome, Outcome::Won);
    assert!(duel.terrain.holes(duel.level.bounds()).count() > 4);
    assert_eq!(duel.level.terrain().holes(duel.level.bounds()).count(), 0);
}

#[test]
fn the_rival_beats_a_player_who_throws_into_the_sky() {
    let duel = play(|_| Throw { degrees: 55, power: FULL_POWER });
    assert_eq!(duel.status().outcome, Outcome::Dead);
}
