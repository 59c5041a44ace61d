//! All that one frame shows, as planes for the window: the world, then what lies over it.

use super::ON_DESKTOP;
use super::player::Player;
use super::shell::draw_backdrop;
use super::ui::Sheet;
use crate::game::Rules;
use crate::geom::{Fixed, Size, Vector};
use crate::platform::Plane;
use crate::render::{Frame, Planes};

/// The world's planes, its HUD and the four sheets.
const MOST_PLANES: usize = 21;
/// Menus fit in this, and are drawn at the game's own resolution if that is not much larger.
const SMALLEST_MENU: Size = Size::new(300, 176);
const SMALLEST_PRINT: Size = Size::new(460, 256);

pub struct Picture {
    view: Size,
    world: Planes,
    hud: Option<Frame>,
    /// The tools' marks on the level, which slide with the camera.
    marks: Sheet,
    marks_offset: Vector,
    menus: Sheet,
    /// Takes the rows of a menu on a touch screen, where the picture is too small for them.
    rows: Sheet,
    /// Small print: the tools' panels, and messages.
    print: Sheet,
}

impl Picture {
    pub fn new() -> Self {
        let [marks, menus, rows, print] = [(); 4].map(|()| Sheet::new());
        let (view, marks_offset) = (Size::new(0, 0), Vector::ZERO);
        Self { view, world: Planes::new(), hud: None, marks, marks_offset, menus, rows, print }
    }

    /// Draws the game for a window that gives it `shown` real pixels.
    pub fn draw<R: Rules>(&mut self, player: &mut Player<R>, shown: Size) {
        let between = if player.time_runs() { player.clock.fraction() } else { Fixed::ONE };
        let (stage, on_title) = (&mut player.run.stage, player.shell.is_on_title());
        if on_title {
            stage.camera_mut().set_bounds(player.shell.title_view);
            stage.camera_mut().snap(player.shell.title_view.center());
        }
        let mut hud = self.hud.take().unwrap_or_else(|| Frame::new(0, 0));
        stage.render_planes(player.run.now.game.rules(), between, &mut self.world, &mut hud);

        let view = stage.camera_mut().view_between(between);
        let zoom = view.zoom.max(1);
        self.view = view.size;
        self.marks.begin(Size::new(view.size.w + zoom, view.size.h + zoom), None);
        let whole = view.subpixel.floor();
        self.marks_offset = (Vector::from(whole) - view.subpixel) * zoom;
        let fits = |side: i32, least: i32| (least..least * 7 / 4).contains(&side);
        if fits(view.size.w, SMALLEST_MENU.w) && fits(view.size.h, SMALLEST_MENU.h) {
            self.menus.begin(view.size, None);
        } else {
            self.menus.begin_covering(shown, SMALLEST_MENU);
        }
        let is_touched = player.screen.is_touched;
        if is_touched {
            self.rows.begin_for_fingers(&player.screen);
            self.print.begin_for_fingers(&player.screen);
        } else {
            self.rows.begin(Size::new(0, 0), None);
            self.print.begin_covering(shown, SMALLEST_PRINT);
        }

        if on_title {
            draw_backdrop(stage, self.menus.size(), &mut hud);
        }
        self.hud = Some(hud);
        player.draw_shell(&mut self.menus, is_touched.then_some(&mut self.rows));
        if ON_DESKTOP {
            let mut under_marks = view;
            under_marks.position += whole;
            player.draw_tools(under_marks, &mut self.marks, &mut self.print);
        }
        player.notices.draw(&player.run.level().settings().font, &mut self.print);
    }

    #[cfg(test)]
    pub fn hud(&self) -> Option<&Frame> {
        self.hud.as_ref()
    }

    /// Those of the loop's own planes that have anything on them.
    pub fn sheets(&self) -> impl Iterator<Item = Plane<'_>> {
        let marks = self.marks.plane().map(|plane| plane.at(self.marks_offset));
        [marks, self.menus.plane(), self.rows.plane(), self.print.plane()].into_iter().flatten()
    }

    /// Calls `show` with the view's size and the planes, back to front.
    pub fn show(&self, show: impl FnOnce(Size, &[Plane<'_>])) {
        let world = self
            .world
            .iter()
            .map(|plane| Plane::new(plane.pixels(), plane.size()).at(plane.offset()));
        let hud = self.hud.as_ref().map(|hud| Plane::new(hud.pixels(), hud.size()));
        let all = world.chain(hud).chain(self.sheets());
        let mut planes = [Plane::new(&[], Size::new(0, 0)); MOST_PLANES];
        let count = planes.iter_mut().zip(all).map(|(slot, plane)| *slot = plane).count();
        show(self.view, &planes[..count]);
    }
}
