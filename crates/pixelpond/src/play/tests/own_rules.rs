//! Rules that are not ours: a button of their own, the pointer, and no physics.

use super::*;
use crate::game::{Button, Controls, Event, Stage, Status};
use crate::level::Level;
use crate::platform::MouseButton;

const FIRE: Button = Button::custom(0, "fire", &["MouseLeft", "R"]);

#[derive(Clone)]
struct Gallery {
    feet: Point,
    aim: Option<Point>,
    shots: u32,
}

crate::geom::stable_hash!(Gallery { feet, aim, shots });

impl Rules for Gallery {
    const USES_POINTER: bool = true;

    fn start(level: &Level) -> Self {
        Self { feet: level.spawn(), aim: None, shots: 0 }
    }

    fn step(&mut self, controls: &[Controls], _: &mut Vec<Event>) {
        self.aim = controls[0].pointer();
        self.shots += u32::from(controls[0].holds(FIRE));
    }

    fn status(&self) -> Status {
        Status::new(Rect::standing_on(self.feet, (8, 8).into()))
    }

    fn draw(&self, _: &mut Stage) {}

    fn buttons() -> Vec<Button> {
        vec![FIRE]
    }

    fn place(&mut self, feet: Point) {
        self.feet = feet;
    }
}

#[test]
fn they_get_the_mouse_in_level_pixels_and_keep_their_keys_from_the_tools() {
    let folder = Folder::with(&[("field.txt", FIELD)]);
    let options = PlayOptions { tools: true, ..PlayOptions::default() };
    let mut rig = folder.try_open::<Gallery>("field.txt", options).unwrap();
    let (start, aim) = (rig.body(), Point::new(100, 20));
    rig.mouse = Some(rig.player.run.stage.view().world_to_screen(aim));
    rig.hold(3, &[MouseButton::Left]);
    rig.hold(2, &[Key::R]);
    let game = rig.player.run.now.game.rules();
    assert_eq!((game.aim, game.shots, rig.body()), (Some(aim), 5, start));

    rig.hold(1, &[Control::from(Key::LeftControl), MouseButton::Left.into()]);
    assert_eq!(rig.body().bottom_center(), aim);
    rig.tap(&[Key::F1, Key::F2]);
    assert_eq!(rig.covers(), 2);
}
