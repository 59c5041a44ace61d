//! Plays the shooter with no window.

use super::*;

fn start() -> Shooter {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/shooter/assets/pond.txt");
    Shooter::start(&Level::load(path).unwrap())
}

#[test]
fn shooting_at_the_nearest_thorn_wins() {
    let mut game = start();
    for _ in 0..40_000 {
        let distance = |thorn: &&Thorn| (thorn.pose.center - game.player.center).length();
        let Some(nearest) = game.thorns.iter().min_by_key(distance) else { break };
        let ticks = distance(&nearest) / 6;
        let aim = (nearest.pose.center + nearest.pose.velocity * ticks).round();
        game.step(&[Controls::from(FIRE).pointing_at(aim)], &mut Vec::new());
    }
    assert_eq!(game.status().outcome, Outcome::Won, "it got to wave {}", game.wave);
}

#[test]
fn a_shot_hits_a_thorn_on_the_pixels_that_are_drawn_and_nowhere_else() {
    let mut game = start();
    game.thorns.truncate(1);
    let pose = Pose { center: (100, 60).into(), angle: Angle::from_degrees(37), ..Pose::default() };
    game.thorns[0].pose = pose;

    let mut stage = Stage::new(&game.pond.level);
    let mut frame = Frame::new(200, 120);
    frame.sprite(game.pond.thorns[2].draw(pose, &mut stage), 0);
    let mut hits = 0;
    for (x, y) in (70..130).flat_map(|x| (30..90).map(move |y| (x, y))) {
        let mut events = Vec::new();
        game.shots = vec![Pose { center: (x, y).into(), ..Pose::default() }];
        game.move_shots(&mut events);
        assert_eq!(events.len() == 1, frame.get(x, y).a > 0, "at {x},{y}");
        hits += events.len();
    }
    assert!((500..1500).contains(&hits), "{hits} of 3600 pixels");
}
