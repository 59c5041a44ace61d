//! What surrounds the levels of a finished game: its title screen, menus, HUD and transitions.

mod curtain;
mod hud;
mod menu;
mod options;
mod pages;
mod title;

use self::curtain::Curtain;
pub use self::curtain::Destination;
use self::hud::Hud;
pub use self::hud::hint_for;
use self::menu::Menu;
pub use self::pages::Page;
pub use self::title::{draw_backdrop, frame_title};
use super::player::Player;
use super::progress::Progress;
use super::ui::Sheet;
use crate::game::{Button, Rules};
use crate::geom::{Point, Rect, Size};

#[derive(Default)]
pub struct Shell {
    /// The open menus, the one in use last.
    pages: Vec<(Page, Menu)>,
    /// The button whose new key is awaited.
    rebinding: Option<Button>,
    /// The size of the sheet that it was last drawn on.
    size: Size,
    /// The top left and the zoom of the sheet that the rows were last drawn on, if that is for fingers.
    touched: Option<(Point, i32)>,
    /// A save from a file, while the player is asked about it.
    pub imported: Option<Progress>,
    pub curtain: Curtain,
    pub hud: Hud,
    /// The part of the first level that is behind the title.
    pub title_view: Rect,
    pub is_record_journey: bool,
}

impl Shell {
    pub fn page(&self) -> Option<Page> {
        self.pages.last().map(|(page, _)| *page)
    }

    fn is_under(&self, page: Page) -> bool {
        self.pages.first().is_some_and(|(first, _)| *first == page)
    }

    pub fn is_on_title(&self) -> bool {
        self.is_under(Page::Title)
    }

    pub fn is_paused(&self) -> bool {
        self.is_under(Page::Pause)
    }

    pub fn is_waiting_for_key(&self) -> bool {
        self.rebinding.is_some()
    }

    pub fn stop_rebinding(&mut self) {
        self.rebinding = None;
    }

    pub fn can_go_back(&self) -> bool {
        self.pages.len() > 1 || self.is_paused()
    }

    pub fn can_scroll(&self) -> bool {
        self.pages.last().is_some_and(|(_, menu)| menu.overflows())
    }

    /// Each row in view of the open menu by its index, in window pixels.
    #[cfg(test)]
    pub fn touch_targets(&self) -> Vec<(usize, Rect)> {
        let ((corner, zoom), (_, menu)) = self.touched.zip(self.pages.last()).unwrap();
        let placed =
            |it: Rect| Rect::new(it.x * zoom, it.y * zoom, it.w * zoom, it.h * zoom).moved(corner);
        menu.places().iter().map(|&(row, place)| (row, placed(place))).collect()
    }

    pub fn close_all(&mut self) {
        self.pages.clear();
        self.rebinding = None;
    }

    /// A pixel of a view of `size`, as a pixel of the sheet.
    fn on_sheet(&self, at: Point, size: Size) -> Point {
        let scaled = |at: i32, to: i32, from: i32| {
            (i64::from(at) * i64::from(to) / i64::from(from.max(1))) as i32
        };
        Point::new(scaled(at.x, self.size.w, size.w), scaled(at.y, self.size.h, size.h))
    }
}

impl<R: Rules> Player<R> {
    pub fn open(&mut self, page: Page) {
        if page == Page::Title {
            self.recall_progress();
        }
        self.shell.pages.push((page, Menu::default()));
        self.wishes.relabel = true;
    }

    /// On a touch screen the rows of a menu go on `touched`.
    pub fn draw_shell(&mut self, sheet: &mut Sheet, touched: Option<&mut Sheet>) {
        let (settings, language) = (self.run.level().settings(), self.run.stage.language());
        self.shell.size = sheet.size();
        self.shell.touched = touched.as_ref().and_then(|it| it.place());
        sheet.style(settings);
        let contents = self.shell.page().map(|page| self.contents(page));
        let (is_touched, can_go_back) = (touched.is_some(), self.shell.can_go_back());
        match (self.shell.pages.last_mut(), contents) {
            (Some((page, menu)), Some(contents)) => {
                if *page == Page::Title {
                    title::draw(&contents.heading, &self.run.stage, sheet);
                }
                let rows = touched.unwrap_or(sheet);
                rows.style(settings);
                match page {
                    // The curtain is on the other sheet, and would not cover them.
                    _ if is_touched && self.shell.curtain.is_closing() => {}
                    Page::Title if is_touched => menu.draw_grid(&contents.rows, rows),
                    Page::Title => menu.draw_strip(&contents.rows, rows),
                    _ => menu.draw_panel(&contents, &settings.interface, rows),
                }
                if *page != Page::Title
                    && !is_touched
                    && self.shell.rebinding.is_none()
                    && settings.interface.hints
                {
                    hud::draw_hints(
                        &menu::hints(&self.bindings, self.device, can_go_back, language),
                        0,
                        sheet,
                    );
                }
            }
            _ if self.loaded.catalog.is_project() => {
                self.shell.hud.draw(&self.run.now, language, sheet)
            }
            _ => {}
        }
        let view = self.run.stage.view();
        let hero = view.world_to_screen(self.run.now.game.status().body.center());
        let is_seen = Rect::from(view.size).contains(hero) && !self.shell.is_on_title();
        let center = if is_seen { hero } else { Rect::from(view.size).center() };
        self.shell.curtain.draw(self.shell.on_sheet(center, view.size), sheet);
    }

    pub fn window_title(&self) -> String {
        let title = self.loaded.window_title();
        if self.tools.is_some() { format!("{title} (F1 lists the keys)") } else { title }
    }

    pub fn needs_cursor(&self) -> bool {
        R::USES_POINTER || self.tools.is_some() || self.shell.page().is_some()
    }
}
