//! Running a game on a [`Stage`]: following it from tick to tick, and drawing it.

use pixelpond_geom::{Fixed, Rect};
use pixelpond_level::Level;
use pixelpond_render::{Content, Frame, Planes};

use crate::{Event, Outline, Rules, Stage};

impl Stage {
    /// Cuts to `game` as it is at `tick`: at the start, after a reload, or after a jump in time.
    /// The camera goes to its target at once, and particles and waves are gone.
    pub fn snap<R: Rules>(&mut self, game: &R, tick: u64) {
        if !self.has_key_names() {
            let plain = R::buttons().into_iter().map(|button| (button.name(), button.name()));
            self.set_key_names(&plain.collect::<Vec<_>>());
        }
        self.cut_to(&game.status(), tick);
    }

    /// Cuts to `game` in another `level`, as after a door. The clock runs on.
    pub fn enter(&mut self, level: &Level, game: &impl Rules) {
        self.reload(level);
        self.snap(game, self.now());
    }

    /// As [`snap`](Self::snap), but the camera eases after its target: for each step of a rewind.
    pub fn rewind(&mut self, game: &impl Rules, tick: u64) {
        self.ease_to(&game.status(), tick);
    }

    /// Moves on by one tick. `game` has just stepped, and `events` are that step's.
    pub fn tick(&mut self, game: &impl Rules, events: &[Event]) {
        self.advance(&game.status());
        for event in events {
            game.show(event, self);
        }
    }

    /// Draws what the camera sees, with the HUD. The frame takes the view's size.
    pub fn render(&mut self, game: &impl Rules, frame: &mut Frame) {
        self.compose(game, self.view().rect());
        self.paint_view(frame);
    }

    /// Draws any rectangle of the world, with no HUD. With [`Content::World`] the picture is that
    /// part of any larger one, wherever the camera is.
    pub fn render_area(
        &mut self,
        game: &impl Rules,
        area: Rect,
        content: Content,
        frame: &mut Frame,
    ) {
        self.compose(game, area);
        self.paint_area(area, content, frame);
    }

    /// Draws for a window: the world as `planes` that slide by fractions of a pixel, and `hud` to lay
    /// over them. `between` runs from 0, at the tick before the last, to 1, at the last.
    pub fn render_planes(
        &mut self,
        game: &impl Rules,
        between: Fixed,
        planes: &mut Planes,
        hud: &mut Frame,
    ) {
        self.compose(game, self.view().rect());
        self.paint_planes(between, planes, hud);
    }

    /// Fills the scene for one frame that shows `area`.
    /// Fills the [scene](Self::scene_mut) for a picture of `area`, and draws nothing.
    #[doc(hidden)]
    pub fn compose(&mut self, game: &impl Rules, area: Rect) {
        self.begin_frame(area);
        game.draw(self);
        if self.is_dark() {
            self.light_the_level(game.terrain());
            game.collision_shapes(&mut |outline, pixels| {
                if let Outline::Solid(rect) = outline {
                    self.cast_shadow(rect, pixels);
                }
            });
        }
        self.end_frame(area, game.terrain());
    }
}
