//! The level designer's tools, and the keys that work them.

mod moves;
mod overlay;
mod panels;
mod route;
mod screenshot;

use self::moves::Offer;
use self::overlay::{Pen, Trail};
pub use self::panels::FrameTime;
use self::panels::{FrameTimes, KeyColumn};
use self::route::Route;
#[cfg(not(target_arch = "wasm32"))]
pub use self::screenshot::encode_png;
use super::bindings::Device;
use super::player::{Beat, Player};
use super::shell::{Page, hint_for};
use super::ui::Sheet;
use crate::game::Rules;
use crate::geom::Fixed;
use crate::level::Level;
use crate::platform::{Input, Key, MouseButton};
use crate::render::View;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    Help,
    Overlay,
    Route,
    Slow,
    Freeze,
    Step,
    StepBack,
    Rewind,
    Restart,
    Moves,
    Screenshot,
}

/// A key that the game uses is left to the game, which is why some tools have two.
const KEYS: [(Tool, &[Key], &str); 11] = [
    (Tool::Help, &[Key::F1], "this list"),
    (Tool::Overlay, &[Key::F2, Key::Tab], "overlay"),
    (Tool::Route, &[Key::F3], "search for a route"),
    (Tool::Slow, &[Key::F4], "slow motion"),
    (Tool::Freeze, &[Key::F5, Key::P], "stop time"),
    (Tool::Step, &[Key::F6, Key::Period], "one tick on"),
    (Tool::StepBack, &[Key::F7, Key::Comma], "one tick back"),
    (Tool::Rewind, &[Key::F8, Key::R], "hold to rewind"),
    (Tool::Restart, &[Key::F9], "restart the level"),
    (Tool::Moves, &[Key::F10], "take the offered moves"),
    (Tool::Screenshot, &[Key::F12], "screenshot"),
];

#[derive(Default)]
pub struct Tools {
    pub frozen: bool,
    pub rewinding: bool,
    pub times: FrameTimes,
    slow: bool,
    help: bool,
    overlay: Option<Trail>,
    pub(super) route: Option<Route>,
    pub(super) offer: Offer,
}

impl Tools {
    /// Says whether the list of keys was open.
    pub fn close_help(&mut self) -> bool {
        std::mem::take(&mut self.help)
    }

    pub fn level_changed<R: Rules>(&mut self, level: &Level) {
        self.route.iter_mut().for_each(|route| route.search::<R>(level));
        self.offer.search::<R>(level);
    }
}

impl<R: Rules> Player<R> {
    pub fn use_tools(&mut self, beat: &Beat, mut tick_input: impl FnMut() -> Input) {
        let (input, bindings) = (&beat.input, &self.bindings);
        let any = |keys: &[Key], test: fn(&Input, Key) -> bool| {
            keys.iter().any(|&key| test(input, key) && !bindings.uses(key))
        };
        let pressed = KEYS.map(|(tool, keys, _)| any(keys, Input::pressed).then_some(tool));
        let rewinds =
            KEYS.iter().any(|(tool, keys, _)| *tool == Tool::Rewind && any(keys, Input::held));
        if rewinds
            && matches!(self.shell.page(), Some(Page::Finished | Page::Ending))
            && self.tools.is_some()
        {
            self.shell.close_all();
        }
        let in_play = self.takes_controls();
        let Some(tools) = &mut self.tools else { return };
        tools.rewinding = rewinds && in_play;
        tools.route.iter_mut().for_each(Route::poll);
        tools.offer.poll();
        self.run.assisted |= tools.slow || tools.frozen;
        if in_play {
            self.move_hero_if_clicked(input);
        }
        for tool in pressed.into_iter().flatten() {
            if in_play || matches!(tool, Tool::Help | Tool::Screenshot) {
                self.use_tool(tool, &mut tick_input);
            }
        }
    }

    fn use_tool(&mut self, tool: Tool, tick_input: impl FnOnce() -> Input) {
        let Some(tools) = &mut self.tools else { return };
        match tool {
            Tool::Help => tools.help ^= true,
            Tool::Overlay => tools.overlay = tools.overlay.is_none().then(Trail::default),
            Tool::Route => {
                tools.route = tools.route.is_none().then(Route::default);
                tools.route.iter_mut().for_each(|route| route.search::<R>(self.run.level()));
            }
            Tool::Slow => {
                tools.slow ^= true;
                self.clock.set_speed(if tools.slow { Fixed::ratio(1, 4) } else { Fixed::ONE });
            }
            Tool::Freeze => tools.frozen ^= true,
            Tool::Step => {
                tools.frozen = true;
                self.tick(Some(tick_input()));
            }
            Tool::StepBack => {
                tools.frozen = true;
                self.rewind();
            }
            Tool::Rewind => {}
            Tool::Restart => self.restart(),
            Tool::Moves => {
                if let Some(told) = tools.offer.take() {
                    self.take_moves(told);
                }
            }
            Tool::Screenshot => match screenshot::save(&mut self.run) {
                Ok(name) => self.notices.say(format!("Saved {name}")),
                Err(error) => self.notices.warn(error),
            },
        }
    }

    /// A game that is played with the mouse keeps its plain clicks.
    fn click_needs_control(&self) -> bool {
        self.bindings.uses(MouseButton::Left)
    }

    fn move_hero_if_clicked(&mut self, input: &Input) {
        let control = input.held(Key::LeftControl) || input.held(Key::RightControl);
        let clicked = input.pressed(MouseButton::Left) && (control || !self.click_needs_control());
        if let Some(at) = self.mouse.filter(|_| clicked && !self.run.now.is_leaving()) {
            self.end_recording("the hero was moved by hand");
            self.run.place(self.run.stage.view().screen_to_world(at));
        }
    }

    /// Draws on `marks`, whose top left is that of `view`, and on `print`.
    pub fn draw_tools(&mut self, view: View, marks: &mut Sheet, print: &mut Sheet) {
        let (mouse, in_level) = (self.mouse_in_level(), self.shell.page().is_none());
        let Some(tools) = &mut self.tools else { return };
        if in_level {
            let pen = &mut Pen { sheet: marks, view };
            if let Some(trail) = &mut tools.overlay {
                trail.follow(&self.run);
                overlay::draw(&self.run, trail, pen);
                panels::draw_figures(&self.run, &tools.times, mouse, print);
            }
            tools.route.iter().for_each(|route| route.draw(self.run.stage.now(), pen));
            let states = [
                (tools.rewinding, "◀◀ rewinding"),
                (tools.frozen, "time is stopped"),
                (tools.slow, "slow motion"),
            ];
            let states = states.into_iter().filter_map(|(is_on, text)| is_on.then_some(text));
            let searches = tools.route.iter().map(Route::summary).chain(tools.offer.text());
            panels::draw_badges(searches.chain(states), print);
        }
        if tools.help {
            panels::draw_keys(&self.key_columns(), print);
        }
    }

    fn key_columns(&self) -> [KeyColumn; 2] {
        let fixed = |key: &str, meaning: &str| (vec![key.to_owned()], meaning.to_owned());
        let game =
            self.buttons_in_game().map(|button| hint_for(button, &self.bindings, Device::Keyboard));
        let common = [fixed("Esc", "menu"), fixed("M", "mute"), fixed("F11", "full screen")];
        let tools = KEYS.iter().map(|(_, keys, meaning)| {
            let free = keys.iter().filter(|&&key| !self.bindings.uses(key));
            (free.map(|&key| self.bindings.name_of(key.into())).collect(), (*meaning).to_owned())
        });
        let click =
            fixed(if self.click_needs_control() { "Ctrl+Click" } else { "Click" }, "move the hero");
        [("Game", game.chain(common).collect()), ("Tools", tools.chain([click]).collect())]
    }
}
