//! The loop's state, and what happens in one frame. It knows no window, so tests can drive it.

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use super::bindings::{Bindings, Device};
use super::load::{Errand, Files, Loaded, Request};
use super::notices::Notices;
use super::pair::Pair;
use super::preferences::Preferences;
use super::progress::Progress;
use super::recorder::Recorder;
use super::refit;
use super::run::Run;
use super::shell::{Destination, Page, Shell};
use super::slot::{self, Slot};
use super::sound::Jukebox;
use super::tools::Tools;
use super::{ON_DESKTOP, PlayOptions};
use crate::game::{Button, Controls, Event, Game, Rules};
use crate::geom::Point;
use crate::level::{Error, Guessing, Language};
use crate::overwrite::Guard;
use crate::platform::{self, Clock, Control, Input, Key, MouseButton, PadButton, SaveError, Saves};

/// How often the rules are asked for their warnings.
const WARNING_TICKS: u64 = 60;
const MOST_MESSAGES: usize = 256;
const UNKEPT: &str =
    "This browser is not keeping your progress. Export your save under Options before you leave.";

/// What the window knows at the start of a frame.
#[derive(Clone, Copy, Default)]
pub struct Beat {
    pub elapsed: Duration,
    pub input: Input,
    /// The pixel of the view that the mouse is over.
    pub mouse: Option<Point>,
    /// In window pixels: where a finger has tapped, and how far down fingers have dragged.
    pub tap: Option<Point>,
    pub swipe: i32,
    pub lost_focus: bool,
    pub focused: bool,
}

/// What the window is asked to do after a frame.
#[derive(Default)]
pub struct Wishes {
    pub quit: bool,
    pub swap_screen: bool,
    /// To look again at the title, the touch buttons and the cursor.
    pub relabel: bool,
}

pub struct Player<R> {
    pub files: Files,
    pub loaded: Loaded,
    /// The load of the level that the curtain is closing for.
    pub errand: Option<Errand>,
    pub run: Run<R>,
    pub clock: Clock,
    pub bindings: Bindings,
    pub device: Device,
    pub screen: platform::Device,
    /// The buttons that do something now, and those that have at any time since the game was opened.
    pub usable: Controls,
    pub met: Controls,
    /// Buttons that were held to close a menu, and count only once they have been let go.
    pub stale_buttons: u32,
    /// Where the mouse was last seen over the picture, in the view's pixels.
    pub mouse: Option<Point>,
    /// Whether the focus has gone and the game is yet to pause for it.
    is_away: bool,
    pub shell: Shell,
    pub notices: Notices,
    /// The rules' warnings and errors that have been shown, the latest first.
    pub passed_on: VecDeque<String>,
    pub jukebox: Jukebox,
    pub saves: Saves,
    pub progress: Progress,
    progress_slot: Slot<Progress>,
    pub preferences: Preferences,
    preferences_slot: Slot<Preferences>,
    pub recorder: Option<Recorder>,
    pub tools: Option<Tools>,
    pub wishes: Wishes,
    pub pair: Option<Pair>,
}

impl<R: Rules> Player<R> {
    pub fn new(
        mut files: Files,
        path: &Path,
        options: &PlayOptions,
        guard: Guard,
        guessing: Guessing,
    ) -> Result<Self, Error> {
        let loaded = files.load(&Request::first::<R>(path, options.level.clone(), guessing))?;
        let record = options.record.as_ref().filter(|_| ON_DESKTOP);
        let recorder =
            record.map(|file| Recorder::new::<R>(file, &loaded.level, guard)).transpose()?;
        let saves = match &options.saves {
            Some(folder) => Saves::in_folder(folder, slot::VERSION),
            None => refit::saves_of(
                loaded.game_title(),
                loaded.level.settings().id.as_deref(),
                |name| Saves::new(name, slot::VERSION),
            ),
        };
        let is_project = loaded.catalog.is_project();
        let tools = (ON_DESKTOP && options.tools).then(Tools::default);
        let mut player = Self {
            run: Run::start(Game::start(&loaded.level), loaded.entry.clone(), false),
            bindings: loaded.bindings.clone(),
            clock: Clock::per_second(60),
            errand: None,
            pair: None,
            device: Device::Keyboard,
            screen: platform::Device::desktop(loaded.level.view_size()),
            usable: Controls::NONE,
            met: Controls::NONE,
            stale_buttons: 0,
            mouse: None,
            is_away: false,
            shell: Shell::default(),
            jukebox: Jukebox::default(),
            wishes: Wishes::default(),
            notices: Notices::default(),
            passed_on: VecDeque::new(),
            progress: Progress::default(),
            progress_slot: Slot::default(),
            preferences: Preferences::default(),
            preferences_slot: Slot::default(),
            files,
            loaded,
            saves,
            recorder,
            tools,
        };
        player.recall_preferences();
        player.refit_progress();
        player.recall_progress();
        player.log_warnings();
        if ON_DESKTOP && options.tools {
            super::reading::left_out(&player.loaded.level)
                .into_iter()
                .for_each(|it| player.notices.warn(it));
        }
        if !is_project || options.level.is_some() {
            player.jump_in();
        } else {
            player.show_title();
            if !player.loaded.level.settings().interface.title {
                let saved = player.progress.journey.at.clone();
                player.go_to(saved.map_or(Destination::NewGame, Destination::Picked))?;
            }
        }
        if !ON_DESKTOP && is_project && !player.saves.is_lasting() {
            player.notices.warn_once(player.worded(UNKEPT));
        }
        Ok(player)
    }

    /// Plays one frame. `tick_input` is called once for each tick that the player steers.
    pub fn update(&mut self, beat: &Beat, mut tick_input: impl FnMut() -> Input) {
        self.notices.age(beat.elapsed);
        self.notice_devices(beat);
        if ON_DESKTOP {
            self.reload_if_saved(beat.elapsed);
        }
        let (was_steered, was_in_menu) = (self.takes_controls(), self.shell.page().is_some());
        if !self.shell.is_waiting_for_key() {
            self.use_common_keys(beat);
            if ON_DESKTOP {
                self.use_tools(beat, &mut tick_input);
            }
        }
        if was_steered {
            self.pause_if_asked(beat);
        } else {
            self.use_menu(beat);
            self.stale_buttons = self.held_actions(&beat.input);
        }
        self.move_curtain(beat.elapsed);

        let due = self.clock.advance(beat.elapsed);
        if ON_DESKTOP && self.tools.as_ref().is_some_and(|tools| tools.rewinding) {
            (0..due).for_each(|_| self.rewind());
        } else if self.time_runs() {
            let steered = !was_in_menu && self.takes_controls();
            (0..due).for_each(|_| self.tick(steered.then(&mut tick_input)));
        }
        self.move_on_if_leaving();
        self.notice_moves();
        if ON_DESKTOP {
            self.keep_recording(beat.elapsed);
        }
    }

    /// Whether keys go to the game and not to a menu.
    pub fn takes_controls(&self) -> bool {
        self.shell.page().is_none() && !self.shell.curtain.is_closing()
    }

    pub fn time_runs(&self) -> bool {
        !self.shell.is_paused() && self.tools.as_ref().is_none_or(|tools| !tools.frozen)
    }

    pub fn tick(&mut self, input: Option<Input>) {
        let counts = !self.run.now.is_leaving() && !self.shell.is_on_title();
        let controls =
            input.filter(|_| counts).map_or(Controls::NONE, |input| self.controls(&input));
        let deaths_before = self.run.now.deaths;
        self.run.tick(controls);
        if self.shell.is_on_title() {
            return;
        }
        self.jukebox.cue_events(&self.run.events, self.run.stage.view().rect());
        self.shell.hud.tick(controls);
        self.pass_on("error", &self.run.now.game.rules().rule_errors());
        if ON_DESKTOP && self.run.now.time() % WARNING_TICKS == 1 {
            self.pass_on("warning", &self.run.now.game.rules().rule_warnings());
        }
        if counts {
            self.progress.journey.ticks += 1;
            self.progress.journey.deaths += self.run.now.deaths - deaths_before;
            if let Some(recorder) = self.recorder.as_mut().filter(|_| ON_DESKTOP) {
                recorder.push(controls, &self.run);
            }
            if self.run.now.is_won() {
                self.note_win();
            } else if self.run.events.iter().any(|event| event.name == Event::SAVE) {
                self.note_save();
            }
        }
    }

    fn pass_on(&mut self, sort: &str, messages: &[Error]) {
        for message in messages.iter().map(Error::to_warning) {
            if !self.passed_on.contains(&message) {
                crate::platform::log(&format!("{sort}: {message}"));
                self.notices.show_warning(message.clone());
                self.passed_on.truncate(MOST_MESSAGES);
                self.passed_on.push_front(message);
            }
        }
    }

    fn controls(&mut self, input: &Input) -> Controls {
        let held = self.bindings.read(input, self.device).to_bits();
        self.stale_buttons &= held;
        let controls = Controls::from_bits(held & !self.stale_buttons);
        match self.mouse_in_level() {
            Some(pointer) if R::USES_POINTER => controls.pointing_at(pointer),
            _ => controls,
        }
    }

    /// The held buttons other than the directions, which are welcome to carry over from a menu.
    fn held_actions(&self, input: &Input) -> u32 {
        let directions = Button::LEFT | Button::RIGHT | Button::UP | Button::DOWN;
        self.bindings.read(input, self.device).to_bits() & !directions.to_bits()
    }

    pub fn mouse_in_level(&self) -> Option<Point> {
        self.mouse.map(|at| self.run.stage.view().screen_to_world(at))
    }

    fn notice_devices(&mut self, beat: &Beat) {
        let input = &beat.input;
        self.is_away =
            self.shell.page().is_none() && (beat.lost_focus || self.is_away && !beat.focused);
        // A click beside the picture is not at the place where the mouse left it.
        let last_seen = self.mouse.filter(|_| !input.pressed(MouseButton::Left));
        self.mouse = beat.mouse.or(last_seen);
        self.notice_presses(beat);
    }

    fn use_common_keys(&mut self, beat: &Beat) {
        if self.bindings.mute_key().is_some_and(|key| beat.input.pressed(key)) {
            self.swap_mute();
            self.notices.say(self.worded(if self.preferences.muted {
                "Sound off"
            } else {
                "Sound on"
            }));
        }
    }

    fn pause_if_asked(&mut self, beat: &Beat) {
        let pressed = |key: Control| {
            beat.input.pressed(key) && (self.device == Device::Touch || !self.bindings.uses(key))
        };
        // A designer who goes to the editor wants to see the level change, not a menu.
        let left = self.is_away && !matches!(self.files, Files::Watched(_));
        if left || pressed(Key::Escape.into()) || pressed(PadButton::Start.into()) {
            if !left && self.tools.as_mut().is_some_and(Tools::close_help) {
                return;
            }
            self.open(Page::Pause);
            self.save_progress();
        }
    }

    pub fn swap_mute(&mut self) {
        let muted = !self.preferences.muted;
        self.change_preferences(|preferences, _| preferences.muted = muted);
    }

    fn recall_preferences(&mut self) {
        let warn = |error| self.notices.warn(error);
        self.preferences_slot.catch_up(&self.saves, &mut self.preferences, &(), warn);
    }

    /// Applies `change` to the newest preferences, which another copy may have saved, and saves them.
    pub fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences, &Bindings)) {
        self.recall_preferences();
        let bindings = self.loaded.bindings.with(&self.preferences.choices);
        change(&mut self.preferences, &bindings);
        let warn = |error| tell_of_save(&error, &mut self.notices, self.run.stage.language());
        self.preferences_slot.save(&self.saves, &self.preferences, &(), warn);
        self.refresh_bindings();
    }

    /// Takes in what has been saved, by this copy or another. That may change the journey, so it is
    /// not for the middle of a level.
    pub fn recall_progress(&mut self) {
        let (catalog, warn) = (&self.loaded.catalog, |error| self.notices.warn(error));
        if catalog.is_project() {
            self.progress_slot.catch_up(&self.saves, &mut self.progress, catalog, warn);
        }
    }

    pub fn save_progress(&mut self) {
        if self.loaded.catalog.is_project() && !self.shell.is_on_title() {
            self.store_progress();
        }
    }

    pub fn store_progress(&mut self) {
        let warn = |error| tell_of_save(&error, &mut self.notices, self.run.stage.language());
        self.progress_slot.save(&self.saves, &self.progress, &self.loaded.catalog, warn);
    }

    fn keep_recording(&mut self, elapsed: Duration) {
        let Some(recorder) = self.recorder.as_mut().filter(|_| !self.shell.is_on_title()) else {
            return;
        };
        if !recorder.keep_up(&self.run, elapsed) {
            self.end_recording("it failed");
        }
    }

    /// Closes the recording, if there is one, and says why.
    pub fn end_recording(&mut self, reason: &str) {
        let is_under_way = ON_DESKTOP && !self.shell.is_on_title();
        match self.recorder.take_if(|_| is_under_way).map(|recorder| recorder.finish(&self.run)) {
            Some(Ok(held)) => {
                self.notices.warn(format!("The recording has ended, since {reason}: {held}."))
            }
            Some(Err(error)) => self.notices.warn(error),
            None => {}
        }
    }

    /// The last things to do when the window closes.
    pub fn close(&mut self) -> Result<(), Error> {
        self.save_progress();
        if let Some(recorder) = self.recorder.take_if(|_| ON_DESKTOP && !self.shell.is_on_title()) {
            crate::platform::log(&format!("{}.", recorder.finish(&self.run)?));
        }
        Ok(())
    }
}

/// A browser that refuses one save refuses all, and its player can do only one thing about it.
fn tell_of_save(error: &SaveError, notices: &mut Notices, language: &Language) {
    match error {
        SaveError::Storage { .. } if !ON_DESKTOP => {
            notices.warn_once(language.translate(UNKEPT).to_owned())
        }
        _ => notices.warn(error),
    }
}
