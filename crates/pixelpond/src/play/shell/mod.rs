//! What surrounds the levels of a finished game: its title screen, menus, HUD and transitions.

mod curtain;
mod hud;
mod menu;
mod pages;
mod title;

use self::curtain::Curtain;
pub use self::curtain::Destination;
use self::hud::Hud;
pub use self::hud::{hint_for, relevant_buttons};
use self::menu::Menu;
pub use self::pages::Page;
pub use self::title::{draw_backdrop, frame_title};
use super::bindings::{Device, label};
use super::player::Player;
use super::ui::Sheet;
use crate::game::{Button, Rules};
use crate::geom::{Point, Rect, Size};
use crate::platform::{PadButton, TouchButton};

#[derive(Default)]
pub struct Shell {
    /// The open menus, the one in use last.
    pages: Vec<(Page, Menu)>,
    /// The button whose new key is awaited.
    rebinding: Option<Button>,
    /// The size of the sheet that it was last drawn on.
    size: Size,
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

    pub fn draw_shell(&mut self, sheet: &mut Sheet) {
        let (settings, language) = (self.run.level().settings(), self.run.stage.language());
        self.shell.size = sheet.size();
        sheet.style(settings);
        let contents = self.shell.page().map(|page| self.contents(page));
        let can_go_back = self.shell.pages.len() > 1 || self.shell.is_paused();
        match (self.shell.pages.last_mut(), contents) {
            (Some((Page::Title, menu)), Some(contents)) => {
                title::draw(&contents, menu, &self.run.stage, sheet);
            }
            (Some((_, menu)), Some(contents)) => {
                menu.draw_panel(&contents, &settings.interface, sheet);
                if self.shell.rebinding.is_none() && settings.interface.hints {
                    hud::draw_hints(&menu::hints(self.device, can_go_back, language), 0, sheet);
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

    /// A level may come that has the cube, but a game has an attack or not.
    pub fn buttons_in_game(&self) -> impl Iterator<Item = Button> {
        self.bindings
            .buttons()
            .filter(|&it| it != Button::ATTACK || R::uses_button(self.run.level(), it))
    }

    /// The buttons for a touch screen: those of this level, and pause.
    pub fn touch_buttons(&self) -> Vec<TouchButton> {
        let directions = Button::LEFT | Button::RIGHT | Button::UP | Button::DOWN;
        let button = |button: Button| match self.bindings.keys(button, Device::Pad).next() {
            Some(control) => Some(TouchButton::new(label(control), control)),
            None => Some(TouchButton::new(
                button.name(),
                self.bindings.keys(button, Device::Keyboard).next()?,
            )),
        };
        let actions = relevant_buttons::<R>(self.run.level(), &self.bindings)
            .filter(|&b| !directions.holds(b));
        actions.filter_map(button).chain([TouchButton::new("II", PadButton::Start)]).collect()
    }
}
