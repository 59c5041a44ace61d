//! Each menu: what it shows, and what its rows do.

use super::Destination;
use super::hud::{hint_for, pause_key};
use super::menu::{Choice, Contents, Pointing, Row};
use super::options::Setting;
use crate::game::{Button, Rules};
use crate::geom::{Fixed, Point};
use crate::level::Interface;
use crate::platform::{Control, Input, Key, MouseButton, PadButton};
use crate::play::ON_DESKTOP;
use crate::play::bindings::Device;
use crate::play::catalog::{Entry, readable};
use crate::play::player::{Beat, Player};
use crate::play::sound::{MENU_BACK, MENU_CHOOSE, MENU_MOVE};
use crate::play::ui::Time;

/// A player who is still jumping for joy must not choose something by accident.
const SETTLING_MILLIS: u128 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    /// Asks before a new game takes the place of a saved one.
    StartOver,
    Pause,
    /// Each asks before what has been done in a level is lost.
    Restart,
    Leave,
    Levels,
    Controls,
    Options,
    /// Asks before a save from a file takes the place of the player's own.
    Import,
    /// A level is won, and none follows by itself.
    Finished,
    Ending,
}

#[derive(Clone)]
pub enum Action {
    Back,
    Open(Page),
    Go(Destination),
    Continue,
    NewGame,
    Rebind(Button),
    ResetKeys,
    Set(Setting),
    Import,
    Quit,
}

impl<R: Rules> Player<R> {
    /// `text` in the player's language.
    pub fn worded(&self, text: &str) -> String {
        self.run.stage.language().translate(text).to_owned()
    }

    pub(super) fn row(&self, label: &str, action: Action) -> Row<Action> {
        Row::new(self.worded(label), action)
    }

    fn go(&self, label: &str, destination: Destination) -> Row<Action> {
        self.row(label, Action::Go(destination))
    }

    fn interface(&self) -> &Interface {
        &self.run.level().settings().interface
    }

    fn time(&self, name: &str, ticks: Option<u64>) -> Option<(String, String)> {
        ticks
            .filter(|_| self.interface().timer)
            .map(|ticks| (self.worded(name), Time(ticks).to_string()))
    }

    fn facts(&self, time: &str, ticks: u64, deaths: u64) -> Vec<(String, String)> {
        let deaths = self.interface().deaths.then(|| (self.worded("Deaths"), deaths.to_string()));
        self.time(time, Some(ticks)).into_iter().chain(deaths).collect()
    }

    pub fn contents(&self, page: Page) -> Contents<Action> {
        match page {
            Page::Title => self.title(),
            Page::StartOver => self.start_over(),
            Page::Pause => self.pause(),
            Page::Levels => self.levels(),
            Page::Controls => self.keys(),
            Page::Options => self.options(),
            Page::Restart => {
                self.before_loss("Restart level?", self.go("Restart level", Destination::Restart))
            }
            Page::Leave => {
                self.before_loss("Leave the level?", self.go("Title screen", Destination::Title))
            }
            Page::Import => self.before_import(),
            Page::Finished => self.finished(),
            Page::Ending => self.ending(),
        }
    }

    fn title(&self) -> Contents<Action> {
        let at = self.progress.journey.at.as_ref();
        let mut rows = Vec::from_iter(at.map(|_| self.row("Continue", Action::Continue)));
        rows.push(self.row("New game", Action::NewGame));
        if self.interface().levels && (self.tools.is_some() || !self.progress.reached.is_empty()) {
            rows.push(self.row("Levels", Action::Open(Page::Levels)));
        }
        rows.extend(self.pair.as_ref().map(|it| self.go(it.other.label, Destination::OtherGame)));
        rows.extend(self.controls_row());
        rows.extend(
            self.language_name().map(|name| Row::new(name, Action::Set(Setting::Language))),
        );
        rows.push(self.row("Options", Action::Open(Page::Options)));
        rows.extend(ON_DESKTOP.then(|| self.row("Quit", Action::Quit)));
        Contents::new(self.worded(self.loaded.game_title()), rows)
    }

    /// The row that loses nothing is first, so that a second press of the same key is harmless.
    fn start_over(&self) -> Contents<Action> {
        let rows = vec![
            self.row("Keep my game", Action::Back),
            self.go("Start over", Destination::NewGame),
        ];
        let text = "A new game replaces your saved one. Best times and opened levels are kept.";
        Contents {
            text: self.worded(text),
            facts: self.journey_facts(),
            ..Contents::new(self.worded("New game?"), rows)
        }
    }

    fn before_loss(&self, question: &str, consent: Row<Action>) -> Contents<Action> {
        let rows = vec![self.row("Keep playing", Action::Back), consent];
        let text = self.worded("What you have done since the last save is lost.");
        Contents { text, ..Contents::new(self.worded(question), rows) }
    }

    fn before_import(&self) -> Contents<Action> {
        let rows =
            vec![self.row("Keep my game", Action::Back), self.row("Import save", Action::Import)];
        let text = "It takes the place of your saved game. Best times and opened levels are kept.";
        Contents { text: self.worded(text), ..Contents::new(self.worded("Import save?"), rows) }
    }

    /// Touch controls have nothing to choose.
    fn controls_row(&self) -> Option<Row<Action>> {
        (self.device != Device::Touch).then(|| self.row("Controls", Action::Open(Page::Controls)))
    }

    fn journey_facts(&self) -> Vec<(String, String)> {
        let journey = &self.progress.journey;
        let time = if journey.whole { "Time" } else { "Time of this part" };
        self.facts(time, journey.ticks, journey.deaths)
    }

    /// The ways out of a level.
    fn leave(&self) -> Vec<Row<Action>> {
        let is_project = self.loaded.catalog.is_project();
        if is_project && self.interface().title {
            let action = if self.shell.is_paused() {
                Action::Open(Page::Leave)
            } else {
                Action::Go(Destination::Title)
            };
            return vec![self.row("Title screen", action)];
        }
        let again = is_project.then(|| self.row("New game", Action::NewGame));
        again.into_iter().chain(ON_DESKTOP.then(|| self.row("Quit", Action::Quit))).collect()
    }

    fn level_facts(&self) -> Vec<(String, String)> {
        self.facts("Time", self.run.now.time(), self.run.now.deaths)
    }

    fn pause(&self) -> Contents<Action> {
        let mut rows = vec![
            self.row("Resume", Action::Back),
            self.row("Restart level", Action::Open(Page::Restart)),
        ];
        rows.extend(self.controls_row());
        rows.push(self.row("Options", Action::Open(Page::Options)));
        rows.extend(self.leave());
        Contents { facts: self.level_facts(), ..Contents::new(self.worded("Paused"), rows) }
    }

    fn levels(&self) -> Contents<Action> {
        let mut levels: Vec<_> = self.loaded.catalog.levels().collect();
        for level in &self.progress.reached {
            match levels.iter_mut().find(|(entry, _)| *entry == level.entry) {
                Some((_, title)) => title.clone_from(&level.title),
                None => levels.push((level.entry.clone(), level.title.clone())),
            }
        }
        let row = |(index, (entry, title)): (usize, (Entry, String))| {
            let reached = self.progress.find(&entry);
            let is_open =
                self.progress.has_opened(&entry, &self.loaded.catalog) || self.tools.is_some();
            let title = self.worded(if is_open { &title } else { "· · ·" });
            let best =
                reached.and_then(|level| level.best_ticks).filter(|_| self.interface().timer);
            Row {
                label: format!("{}  {title}", index + 1),
                detail: best.map_or(String::new(), |ticks| Time(ticks).to_string()),
                action: is_open.then_some(Action::Go(Destination::Picked(entry))),
            }
        };
        let mut rows: Vec<_> = levels.into_iter().enumerate().map(row).collect();
        rows.push(self.row("Back", Action::Back));
        let best = self.time("Best game", self.progress.best_ticks);
        Contents { facts: Vec::from_iter(best), ..Contents::new(self.worded("Levels"), rows) }
    }

    fn keys(&self) -> Contents<Action> {
        let row = |button: Button| {
            let (keys, name) = hint_for(button, &self.bindings, self.device);
            let detail = match self.shell.rebinding == Some(button) {
                true if self.device == Device::Pad => self.worded("press a button"),
                true => self.worded("press a key"),
                false => Vec::from_iter(keys.iter().map(|key| self.worded(key)))
                    .join(&format!("  {}  ", self.worded("or"))),
            };
            Row::new(readable(&self.worded(&name)), Action::Rebind(button)).with_detail(detail)
        };
        let mut rows: Vec<_> =
            self.buttons_in_game().filter(|_| self.device != Device::Touch).map(row).collect();
        rows.extend([self.row("Reset all", Action::ResetKeys), self.row("Back", Action::Back)]);
        let mute = self.bindings.mute_key().filter(|_| self.device == Device::Keyboard);
        let fixed = [
            ("pause", Some(pause_key(&self.bindings, self.device))),
            ("Sound", mute.map(|key| self.bindings.name_of(key.into()))),
        ];
        let fact = |(name, key): (&str, Option<String>)| {
            Some((readable(&self.worded(name)), self.worded(&key?)))
        };
        let heading = self.worded(if self.device == Device::Pad { "Gamepad" } else { "Keyboard" });
        Contents {
            facts: fixed.into_iter().filter_map(fact).collect(),
            ..Contents::new(heading, rows)
        }
    }

    fn finished(&self) -> Contents<Action> {
        let next = self.next_entry().ok().flatten().filter(|_| self.run.now.is_won());
        let mut rows =
            Vec::from_iter(next.map(|next| self.go("Next level", Destination::Next(next))));
        rows.push(self.go("Play again", Destination::Restart));
        rows.extend(self.leave());
        let mut facts = self.level_facts();
        let best = self.progress.find(&self.loaded.entry).and_then(|level| level.best_ticks);
        facts.extend(self.time("Best", best));
        let heading = if self.run.now.is_won() { "Level complete" } else { "No way on" };
        Contents { facts, ..Contents::new(self.worded(heading), rows) }
    }

    fn ending(&self) -> Contents<Action> {
        let mut facts = self.journey_facts();
        let is_record = self.shell.is_record_journey;
        let best = self.time(if is_record { "New best" } else { "Best" }, self.progress.best_ticks);
        facts.extend(
            best.map(|(name, time)| (if is_record { format!("★ {name}") } else { name }, time)),
        );
        let written = self.run.level().settings().ending.as_deref();
        let mut text = self.worded(written.unwrap_or("Thank you for playing."));
        for (name, value) in self.run.now.game.snapshot().under("vars.") {
            text = text.replace(&format!("{{{name}}}"), &value.to_string());
        }
        Contents { heading: self.worded("The end"), text, facts, rows: self.leave() }
    }

    pub fn use_menu(&mut self, beat: &Beat) {
        let Some(page) = self.shell.page().filter(|_| !self.shell.curtain.is_closing()) else {
            return;
        };
        if let Some(button) = self.shell.rebinding {
            return self.await_key(button, &beat.input);
        }
        let rows = self.contents(page).rows;
        let (pointing, can_go_back) = (self.pointing(beat), self.shell.can_go_back());
        let Some((_, menu)) = self.shell.pages.last_mut() else { return };
        let choice = menu.update(&rows, &beat.input, pointing, beat.elapsed);
        if matches!(page, Page::Finished | Page::Ending) && menu.age().as_millis() < SETTLING_MILLIS
        {
            return;
        }
        match choice {
            _ if page == Page::Pause && beat.input.pressed(PadButton::Start) => {
                self.act(Action::Back)
            }
            Some(Choice::Moved) => self.jukebox.cue(MENU_MOVE),
            Some(Choice::Back) if can_go_back => self.act(Action::Back),
            Some(Choice::Chose(action)) => self.act(action),
            _ => {}
        }
    }

    /// The first finger is also the mouse, but a finger chooses only when it is lifted, since it may be a swipe.
    fn pointing(&self, beat: &Beat) -> Pointing {
        match self.shell.touched {
            Some((corner, zoom)) => Pointing {
                at: beat
                    .tap
                    .map(|at| Point::new((at.x - corner.x) / zoom, (at.y - corner.y) / zoom)),
                is_click: beat.tap.is_some(),
                drag: Fixed::ratio(beat.swipe, zoom),
                wheel: 0,
            },
            None => Pointing {
                at: beat.mouse.map(|at| self.shell.on_sheet(at, self.run.stage.view().size)),
                is_click: beat.input.pressed(MouseButton::Left),
                drag: Fixed::ZERO,
                wheel: if ON_DESKTOP || self.shell.can_scroll() { beat.input.wheel() } else { 0 },
            },
        }
    }

    fn act(&mut self, action: Action) {
        self.jukebox.cue(if matches!(action, Action::Back) { MENU_BACK } else { MENU_CHOOSE });
        // The title may have stood open while another copy of the game was played.
        if self.shell.is_on_title() {
            self.recall_progress();
        }
        let saved_level = self.progress.journey.at.clone();
        match action {
            Action::Back => {
                self.shell.pages.pop();
                self.wishes.relabel = true;
            }
            Action::Open(page) => self.open(page),
            Action::Go(destination) => self.set_off(destination),
            Action::Continue => {
                saved_level.into_iter().for_each(|at| self.set_off(Destination::Picked(at)));
            }
            Action::NewGame if saved_level.is_some() => self.open(Page::StartOver),
            Action::NewGame => self.set_off(Destination::NewGame),
            Action::Rebind(button) => self.shell.rebinding = Some(button),
            Action::ResetKeys => self.change_preferences(|kept, _| kept.choices.clear()),
            Action::Set(setting) => self.change(setting),
            Action::Import => self.import(),
            Action::Quit => self.wishes.quit = true,
        }
    }

    fn await_key(&mut self, button: Button, input: &Input) {
        let Some(key) = input.presses().next() else { return };
        self.shell.rebinding = None;
        let cancels = [Key::Escape.into(), PadButton::Start.into(), Key::F11.into()];
        // A click is for cancelling too, unless the game is played with the mouse.
        if cancels.contains(&key) || (matches!(key, Control::Mouse(_)) && !R::USES_POINTER) {
            return self.jukebox.cue(MENU_BACK);
        }
        self.change_preferences(|kept, bindings| bindings.rebind(button, key, &mut kept.choices));
        self.jukebox.cue(MENU_CHOOSE);
    }
}
