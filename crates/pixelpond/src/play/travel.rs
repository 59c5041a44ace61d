//! Getting from one level to another: starting, restarting, winning and reloading.

use std::time::Duration;

use super::ON_DESKTOP;
use super::catalog::Entry;
use super::load::{Files, Loaded};
use super::player::Player;
use super::progress::Journey;
use super::run::Run;
use super::shell::{Destination, Page, frame_title};
use super::sound::ENDING;
use crate::game::Rules;
use crate::level::Error;
use crate::platform::log;

/// How long a won level stays on screen.
const TICKS_AFTER_WIN: u64 = 90;

impl<R: Rules> Player<R> {
    /// Puts the title screen over the level that is loaded.
    pub fn show_title(&mut self) {
        self.run = Run::start(&self.loaded.level, false);
        self.shell.close_all();
        self.shell.title_view = frame_title(&mut self.run.stage);
        self.open(Page::Title);
        self.refresh_bindings();
    }

    /// Starts the level that is loaded from its first tick.
    pub fn begin_level(&mut self) {
        self.run = Run::start(&self.loaded.level, self.tools.is_some());
        self.shell.close_all();
        self.shell.hud.begin(self.loaded.level_title());
        self.refresh_bindings();
        self.progress.enter(&self.loaded.entry, &self.loaded.level_title());
        self.save_progress();
        if let Some(tools) = self.tools.as_mut().filter(|_| ON_DESKTOP) {
            tools.level_changed::<R>(&self.loaded.level);
        }
    }

    /// Notes that the loaded level was picked, and not come to by playing.
    pub fn jump_in(&mut self) {
        let journey = &mut self.progress.journey;
        match &journey.at {
            None => *journey = Journey { whole: self.loaded.is_first(), ..Journey::default() },
            Some(at) => journey.whole &= *at == self.loaded.entry,
        }
    }

    pub fn log_warnings(&self) {
        self.loaded.level.warnings().iter().for_each(|warning| log(&format!("warning: {warning}")));
    }

    /// The level after this one, which has been won; `None` after the last.
    pub fn next_entry(&self) -> Result<Option<Entry>, Error> {
        self.loaded.next(self.files.source(), self.run.now.game.next_level())
    }

    /// Saves at the very tick of a win, so that closing the window then loses nothing.
    pub fn note_win(&mut self) {
        let fair = !self.run.assisted;
        self.progress.journey.whole &= fair;
        self.shell.hud.is_record =
            fair && self.progress.finish_level(&self.loaded.entry, self.run.now.ticks);
        match self.next_entry() {
            Ok(Some(next)) => self.progress.journey.at = Some(next),
            Ok(None) => self.shell.is_record_journey = self.progress.finish_journey(),
            Err(_) => {}
        }
        self.save_progress();
    }

    pub fn move_on_if_won(&mut self) {
        if self.run.now.ticks_since_win < TICKS_AFTER_WIN
            || !self.run.now.is_won()
            || !self.takes_controls()
        {
            return;
        }
        let leads_on = self.run.now.game.next_level().or(self.run.level.next_level()).is_some();
        match self.next_entry() {
            // One level that was opened alone does not run on into the rest of its project.
            Ok(Some(_)) if !self.loaded.catalog.is_project() && !leads_on => {
                self.open(Page::Finished)
            }
            Ok(Some(next)) => self.shell.curtain.close(Destination::Next(next)),
            Ok(None) if self.loaded.catalog.is_project() => {
                self.jukebox.cue(ENDING);
                self.open(Page::Ending);
            }
            Ok(None) => self.open(Page::Finished),
            Err(error) => self.strand(&error),
        }
    }

    /// Says why there is no going on, and leaves the player in a menu.
    fn strand(&mut self, error: &Error) {
        self.notices.set_problem(Some(error.to_string()));
        if self.shell.page().is_none() {
            self.open(Page::Finished);
        }
    }

    pub fn move_curtain(&mut self, elapsed: Duration) {
        if let Some(destination) = self.shell.curtain.advance(elapsed)
            && let Err(error) = self.go_to(destination)
        {
            self.strand(&error);
        }
    }

    pub fn go_to(&mut self, destination: Destination) -> Result<(), Error> {
        let entry = match &destination {
            Destination::Restart => {
                self.restart();
                return Ok(());
            }
            Destination::Next(entry) | Destination::Picked(entry) => Some(entry.clone()),
            Destination::Title | Destination::NewGame => None,
        };
        let loaded = self.files.load(&self.loaded.request(entry))?;
        self.end_recording("the level was left");
        self.save_progress();
        self.adopt(loaded);
        match destination {
            Destination::Title => {
                self.show_title();
                return Ok(());
            }
            Destination::NewGame => {
                self.progress.journey = Journey { whole: true, ..Journey::default() }
            }
            Destination::Picked(_) => self.jump_in(),
            Destination::Next(_) | Destination::Restart => {}
        }
        self.begin_level();
        Ok(())
    }

    pub fn restart(&mut self) {
        if self.run.now.is_won() {
            self.end_recording("the level was won");
            self.jump_in();
        }
        self.progress.journey.whole &= !self.run.assisted;
        self.recorder.iter_mut().for_each(|recorder| recorder.cut_back(0));
        self.begin_level();
    }

    fn adopt(&mut self, loaded: Loaded) {
        let before = std::mem::replace(&mut self.loaded, loaded);
        if before.level.warnings() != self.loaded.level.warnings() {
            self.log_warnings();
        }
        self.notices.set_problem(None);
    }

    pub fn reload_if_saved(&mut self, elapsed: Duration) {
        let Files::Watched(watcher) = &mut self.files else { return };
        let entry = || (!self.shell.is_on_title()).then(|| self.loaded.entry.clone());
        match watcher.poll(elapsed, || self.loaded.request(entry())) {
            Some(Ok(loaded)) => self.reload(loaded),
            Some(Err(error)) => self.notices.set_problem(Some(error.to_string())),
            None => {}
        }
    }

    fn reload(&mut self, loaded: Loaded) {
        self.end_recording("the level was reloaded");
        let known = self.loaded.level.warnings();
        let warning =
            loaded.level.warnings().iter().find(|warning| !known.contains(warning)).cloned();
        self.adopt(loaded);
        log(&format!("Reloaded {}.", self.loaded.file_name()));
        self.notices.say("Reloaded");
        warning.into_iter().for_each(|warning| self.notices.show_warning(warning));
        if self.shell.is_on_title() {
            self.show_title();
        } else if self.run.now.is_won() {
            self.restart();
        } else {
            self.run.reload(&self.loaded.level);
            self.refresh_bindings();
            self.tools.iter_mut().for_each(|tools| tools.level_changed::<R>(&self.loaded.level));
        }
    }
}
