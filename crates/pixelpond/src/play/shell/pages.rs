//! Each menu: what it shows, and what its rows do.

use super::Destination;
use super::hud::hint_for;
use super::menu::{Choice, Contents, Row};
use crate::game::{Button, Rules};
use crate::platform::{Control, Input, Key, PadButton};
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
    Levels,
    Controls,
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
    SwapMute,
    SwapScreen,
    Quit,
}

fn go(label: &str, destination: Destination) -> Row<Action> {
    Row::new(label, Action::Go(destination))
}

impl<R: Rules> Player<R> {
    pub fn contents(&self, page: Page) -> Contents<Action> {
        match page {
            Page::Title => self.title(),
            Page::StartOver => self.start_over(),
            Page::Pause => self.pause(),
            Page::Levels => self.levels(),
            Page::Controls => self.keys(),
            Page::Finished => self.finished(),
            Page::Ending => self.ending(),
        }
    }

    fn title(&self) -> Contents<Action> {
        let at = self.progress.journey.at.as_ref();
        let mut rows = Vec::from_iter(at.map(|_| Row::new("Continue", Action::Continue)));
        rows.push(Row::new("New game", Action::NewGame));
        if self.tools.is_some() || !self.progress.reached.is_empty() {
            rows.push(Row::new("Levels", Action::Open(Page::Levels)));
        }
        rows.push(Row::new("Controls", Action::Open(Page::Controls)));
        rows.extend(ON_DESKTOP.then(|| Row::new("Quit", Action::Quit)));
        Contents::new(self.loaded.game_title(), rows)
    }

    /// The row that loses nothing is first, so that a second press of the same key is harmless.
    fn start_over(&self) -> Contents<Action> {
        let rows =
            vec![Row::new("Keep my game", Action::Back), go("Start over", Destination::NewGame)];
        let text = "A new game replaces your saved one. Best times and opened levels are kept.";
        Contents {
            text: text.to_owned(),
            facts: self.journey_facts(),
            ..Contents::new("New game?", rows)
        }
    }

    fn journey_facts(&self) -> Vec<(&'static str, String)> {
        let journey = &self.progress.journey;
        let time = if journey.whole { "Time" } else { "Time of this part" };
        vec![(time, Time(journey.ticks).to_string()), ("Deaths", journey.deaths.to_string())]
    }

    /// The way out of a level.
    fn leave(&self) -> Option<Row<Action>> {
        match self.loaded.catalog.is_project() {
            true => Some(go("Title screen", Destination::Title)),
            false => ON_DESKTOP.then(|| Row::new("Quit", Action::Quit)),
        }
    }

    fn level_facts(&self) -> Vec<(&'static str, String)> {
        vec![
            ("Time", Time(self.run.now.time()).to_string()),
            ("Deaths", self.run.now.deaths.to_string()),
        ]
    }

    fn pause(&self) -> Contents<Action> {
        let mut rows = vec![
            Row::new("Resume", Action::Back),
            go("Restart level", Destination::Restart),
            Row::new("Controls", Action::Open(Page::Controls)),
            Row::new("Sound", Action::SwapMute).with_detail(if self.preferences.muted {
                "off"
            } else {
                "on"
            }),
            Row::new("Full screen", Action::SwapScreen),
        ];
        rows.extend(self.leave());
        Contents { facts: self.level_facts(), ..Contents::new("Paused", rows) }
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
            let title = if is_open { &title } else { "· · ·" };
            let best = reached.and_then(|level| level.best_ticks);
            Row {
                label: format!("{}  {title}", index + 1),
                detail: best.map_or(String::new(), |ticks| Time(ticks).to_string()),
                action: is_open.then_some(Action::Go(Destination::Picked(entry))),
            }
        };
        let mut rows: Vec<_> = levels.into_iter().enumerate().map(row).collect();
        rows.push(Row::new("Back", Action::Back));
        let best = self.progress.best_ticks.map(|ticks| ("Best game", Time(ticks).to_string()));
        Contents { facts: Vec::from_iter(best), ..Contents::new("Levels", rows) }
    }

    fn keys(&self) -> Contents<Action> {
        let row = |button: Button| {
            let (keys, name) = hint_for(button, &self.bindings, self.device);
            let detail = match self.shell.rebinding == Some(button) {
                true if self.device == Device::Pad => "press a button".to_owned(),
                true => "press a key".to_owned(),
                false => keys.join("  or  "),
            };
            Row::new(readable(&name), Action::Rebind(button)).with_detail(detail)
        };
        let mut rows: Vec<_> = self.buttons_in_game().map(row).collect();
        rows.extend([Row::new("Reset all", Action::ResetKeys), Row::new("Back", Action::Back)]);
        Contents::new(if self.device == Device::Pad { "Gamepad" } else { "Keyboard" }, rows)
    }

    fn finished(&self) -> Contents<Action> {
        let next = self.next_entry().ok().flatten().filter(|_| self.run.now.is_won());
        let mut rows = Vec::from_iter(next.map(|next| go("Next level", Destination::Next(next))));
        rows.push(go("Play again", Destination::Restart));
        rows.extend(self.leave());
        let mut facts = self.level_facts();
        let best = self.progress.find(&self.loaded.entry).and_then(|level| level.best_ticks);
        facts.extend(best.map(|ticks| ("Best", Time(ticks).to_string())));
        let heading = if self.run.now.is_won() { "Level complete" } else { "No way on" };
        Contents { facts, ..Contents::new(heading, rows) }
    }

    fn ending(&self) -> Contents<Action> {
        let mut facts = self.journey_facts();
        let best = if self.shell.is_record_journey { "★ New best" } else { "Best" };
        facts.extend(self.progress.best_ticks.map(|ticks| (best, Time(ticks).to_string())));
        let text = self
            .run
            .level()
            .settings()
            .ending
            .as_deref()
            .unwrap_or("Thank you for playing.")
            .to_owned();
        Contents { heading: "The end".to_owned(), text, facts, rows: Vec::from_iter(self.leave()) }
    }

    pub fn use_menu(&mut self, beat: &Beat) {
        let Some(page) = self.shell.page().filter(|_| !self.shell.curtain.is_closing()) else {
            return;
        };
        if let Some(button) = self.shell.rebinding {
            return self.await_key(button, &beat.input);
        }
        let rows = self.contents(page).rows;
        let mouse = beat.mouse.map(|at| self.shell.on_sheet(at, self.run.stage.view().size));
        let can_go_back = self.shell.pages.len() > 1 || page == Page::Pause;
        let Some((_, menu)) = self.shell.pages.last_mut() else { return };
        let choice = menu.update(&rows, &beat.input, mouse, beat.elapsed);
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
            Action::SwapMute => self.swap_mute(),
            Action::SwapScreen => self.wishes.swap_screen = true,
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
