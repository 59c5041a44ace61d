//! Getting from one level to another: starting, restarting, winning, doors and reloading.

use std::time::Duration;

use super::ON_DESKTOP;
use super::catalog::Entry;
use super::load::{Files, Loaded, Request};
use super::player::Player;
use super::progress::Journey;
use super::reading;
use super::run::Run;
use super::shell::{Destination, Page, frame_title};
use super::sound::ENDING;
use crate::game::{Game, Rules};
use crate::level::Error;
use crate::platform::log;

/// How long a won level stays on screen.
const TICKS_AFTER_WIN: u64 = 90;

impl<R: Rules> Player<R> {
    /// Puts the title screen over the level that is loaded.
    pub fn show_title(&mut self) {
        self.run = Run::start(Game::start(&self.loaded.level), self.loaded.entry.clone(), false);
        self.shell.close_all();
        self.shell.title_view = frame_title(&mut self.run.stage);
        self.open(Page::Title);
        self.refresh_bindings();
    }

    /// Starts the level that is loaded, which was picked and not come to by playing, with what the
    /// journey has saved.
    pub fn jump_in(&mut self) {
        let (journey, loaded) = (&mut self.progress.journey, &self.loaded);
        if journey.at.as_ref() != Some(&loaded.entry) {
            journey.jump_to(&loaded.level, loaded.is_first());
        }
        let game = Game::resume(&loaded.level, &journey.save);
        self.run = Run::start(game, loaded.entry.clone(), self.tools.is_some());
        self.arrive(false);
    }

    /// Tells all that needs to know that a level has just been entered.
    fn arrive(&mut self, is_by_door: bool) {
        self.shell.close_all();
        if !is_by_door || self.progress.find(&self.loaded.entry).is_none() {
            self.shell.hud.begin(self.loaded.level_title());
        }
        self.progress.enter(&self.loaded.entry, &self.loaded.level_title(), is_by_door);
        self.progress.note_landmarks(&self.loaded.entry, &self.loaded.level);
        self.note_save();
        self.notice_level();
    }

    fn notice_level(&mut self) {
        self.refresh_bindings();
        if let Some(tools) = self.tools.as_mut().filter(|_| ON_DESKTOP) {
            tools.level_changed::<R>(self.run.level());
        }
    }

    /// Writes the game's last save to the disk.
    pub fn note_save(&mut self) {
        let journey = &mut self.progress.journey;
        journey.at = Some(self.loaded.entry.clone());
        journey.keep(self.run.now.game.saved());
        self.save_progress();
    }

    pub fn log_warnings(&self) {
        self.loaded.level.warnings().iter().for_each(|warning| log(&format!("warning: {warning}")));
    }

    /// The level that the exit or the door just reached leads to; `None` after the last.
    pub fn next_entry(&self) -> Result<Option<Entry>, Error> {
        let next = self.run.now.game.destination(self.files.source())?;
        Ok(next.map(|next| self.loaded.catalog.entry(&next)))
    }

    /// Saves at the very tick of a win, so that closing the window then loses nothing.
    pub fn note_win(&mut self) {
        let fair = !self.run.assisted;
        self.progress.journey.whole &= fair;
        self.shell.hud.is_record = fair
            && !self.run.is_partial
            && self.progress.finish_level(&self.loaded.entry, self.run.now.time());
        if let Ok(next) = self.next_entry() {
            self.progress.journey.keep(&self.run.now.game.snapshot());
            match next {
                Some(next) => self.progress.journey.at = Some(next),
                None => self.shell.is_record_journey = self.progress.finish_journey(),
            }
        }
        self.save_progress();
    }

    pub fn move_on_if_leaving(&mut self) {
        let (now, is_won) = (&self.run.now, self.run.now.is_won());
        let is_held = self.tools.as_ref().is_some_and(|tools| tools.rewinding || tools.frozen);
        if !now.is_leaving()
            || is_won && now.ticks_since_win < TICKS_AFTER_WIN
            || is_held
            || !self.takes_controls()
        {
            return;
        }
        let leads_on = now.game.rules().next_level().or(self.run.level().next_level()).is_some();
        match self.next_entry() {
            Ok(Some(next)) if !is_won => self.set_off(Destination::Door(next)),
            // One level that was opened alone does not run on into the rest of its project.
            Ok(Some(_)) if !self.loaded.catalog.is_project() && !leads_on => {
                self.open(Page::Finished)
            }
            Ok(Some(next)) => self.set_off(Destination::Next(next)),
            Ok(None) if self.loaded.catalog.is_project() => {
                self.jukebox.cue(ENDING);
                self.open(Page::Ending);
            }
            Ok(None) => self.open(Page::Finished),
            Err(error) => self.strand(&error),
        }
    }

    /// Closes the curtain. The level behind it loads meanwhile.
    pub fn set_off(&mut self, destination: Destination) {
        self.errand = destination
            .entry()
            .and_then(|entry| self.files.send_for(self.request(Some(entry.clone()))));
        self.shell.curtain.close(destination);
    }

    fn request(&self, entry: Option<Entry>) -> Request {
        self.loaded.request::<R>(entry, matches!(self.files, Files::Watched(_)))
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
        match destination {
            Destination::Restart => {
                self.restart();
                return Ok(());
            }
            Destination::OtherGame if ON_DESKTOP => return self.open_other_game(),
            _ => {}
        }
        let sent_for = self.errand.take().and_then(|errand| self.files.receive(errand));
        let loaded = sent_for
            .unwrap_or_else(|| self.files.load(&self.request(destination.entry().cloned())))?;
        let loaded = self.with_moves(loaded);
        let is_whole_game = loaded.catalog.is_project() && loaded.level.settings().format() >= 2;
        match destination {
            Destination::Door(_) => {}
            Destination::Next(_) if is_whole_game => {}
            _ => self.end_recording("the level was left"),
        }
        if let Destination::Door(_) | Destination::Next(_) = destination {
            self.run.enter(&loaded.level, loaded.entry.clone())?;
            self.adopt(loaded);
            self.arrive(matches!(destination, Destination::Door(_)));
            return Ok(());
        }
        self.save_progress();
        self.adopt(loaded);
        if destination == Destination::NewGame {
            self.progress.journey = Journey::default();
        }
        if destination == Destination::Title {
            self.show_title()
        } else {
            self.jump_in()
        }
        Ok(())
    }

    pub fn restart(&mut self) {
        if self.run.now.is_won() {
            self.end_recording("the level was won");
            self.progress.journey.jump_to(&self.loaded.level, self.loaded.is_first());
        }
        self.progress.journey.whole &= !self.run.assisted;
        self.run.restart();
        self.recorder.iter_mut().for_each(|recorder| recorder.cut_back(self.run.now.ticks));
        self.arrive(false);
    }

    /// Takes back one tick, which may be one of another level.
    pub fn rewind(&mut self) {
        self.run.rewind();
        self.recorder.iter_mut().for_each(|recorder| recorder.cut_back(self.run.now.ticks));
        if self.run.now.visit.entry != self.loaded.entry {
            match self.files.load(&self.request(Some(self.run.now.visit.entry.clone()))) {
                Ok(loaded) => self.adopt(loaded),
                Err(error) => {
                    self.loaded.entry = self.run.now.visit.entry.clone();
                    self.notices.set_problem(Some(error.to_string()));
                }
            }
            self.note_save();
            self.notice_level();
        }
    }

    /// Gives the hero the moves that the designer has taken, if any.
    fn with_moves(&self, mut loaded: Loaded) -> Loaded {
        let taken =
            self.tools.as_ref().filter(|_| ON_DESKTOP).and_then(|tools| tools.offer.taken.as_ref());
        loaded.level = taken.and_then(|it| it.applied_to(&loaded.level)).unwrap_or(loaded.level);
        loaded
    }

    /// Goes on with the moves that have just been taken.
    pub fn take_moves(&mut self, told: String) {
        let taken = self.tools.as_ref().and_then(|tools| tools.offer.taken.as_ref());
        if let Some(level) = taken.and_then(|it| it.applied_to(&self.loaded.level)) {
            self.end_recording("the hero's moves were changed");
            self.loaded.level = level;
            self.run.reload(&self.loaded.level);
            self.notices.warn(told);
            self.notice_level();
        }
    }

    fn adopt(&mut self, loaded: Loaded) {
        let loaded = self.with_moves(loaded);
        let before = std::mem::replace(&mut self.loaded, loaded);
        if before.level.warnings() != self.loaded.level.warnings() {
            self.log_warnings();
        }
        self.notices.set_problem(None);
    }

    pub fn reload_if_saved(&mut self, elapsed: Duration) {
        let Files::Watched(watcher) = &mut self.files else { return };
        // On the way out of a level, it is the next one that counts.
        if self.shell.curtain.is_closing() {
            return;
        }
        let entry = || (!self.shell.is_on_title()).then(|| self.loaded.entry.clone());
        match watcher.poll(elapsed, || self.loaded.request::<R>(entry(), true)) {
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
        let flips = reading::flips(&self.loaded.level, &loaded.level);
        self.adopt(loaded);
        log(&format!("Reloaded {}.", self.loaded.file_name()));
        self.notices.say("Reloaded");
        flips.into_iter().for_each(|flips| self.notices.warn(flips));
        // A script that still fails after an edit must be seen to.
        self.passed_on.retain(|message| {
            !self.run.now.game.rules().rule_errors().iter().any(|it| it.to_warning() == *message)
        });
        warning.into_iter().for_each(|warning| self.notices.show_warning(warning));
        if self.shell.is_on_title() {
            return self.show_title();
        }
        let (was_leaving, was_won) = (self.run.now.is_leaving(), self.run.now.is_won());
        self.run.reload(&self.loaded.level);
        self.progress.note_landmarks(&self.loaded.entry, &self.loaded.level);
        if was_won {
            self.progress.journey.jump_to(&self.loaded.level, self.loaded.is_first());
        }
        if was_leaving { self.restart() } else { self.notice_level() }
    }
}
