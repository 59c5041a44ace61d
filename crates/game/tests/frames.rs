//! A frame allocates nothing once warm.

use pixelpond_game::{Button, Platformer, Rules, Stage};
use pixelpond_geom::Fixed;
use pixelpond_level::Level;
use pixelpond_render::{Frame, Planes};
use pixelpond_testkit::{CountingAllocator, allocations};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[test]
fn a_second_run_through_a_level_draws_without_allocating() {
    let level = Level::from_text(include_str!("pictures/pond.txt")).unwrap();
    let mut stage = Stage::new(&level);
    let (mut frame, mut hud, mut planes) = (Frame::new(0, 0), Frame::new(0, 0), Planes::new());
    let mut run = || {
        let (mut game, mut events, mut count) = (Platformer::start(&level), Vec::new(), 0);
        stage.snap(&game, 0);
        for tick in 0..400 {
            let other = if tick % 40 < 25 { Button::JUMP } else { Button::SQUARE };
            events.clear();
            game.step(&[Button::RIGHT | other], &mut events);
            count += allocations(|| {
                stage.tick(&game, &events);
                stage.render(&game, &mut frame);
                stage.render_planes(&game, Fixed::HALF, &mut planes, &mut hud);
            });
        }
        count
    };
    assert!(run() > 0);
    assert_eq!(run(), 0);
}
