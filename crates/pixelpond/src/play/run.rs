//! The game that is being played: its state, the view of it, and its count of time and deaths.

use std::sync::Arc;

use super::catalog::Entry;
use super::history::History;
use crate::game::{Controls, Departure, Event, Game, Rules, Stage};
use crate::geom::Point;
use crate::level::{Error, Level};

/// One stay in one level.
#[derive(Default)]
pub struct Visit {
    pub entry: Entry,
    /// The ticks that had been played when it began, and when the last exit was left by. Rooms that
    /// doors join count as one level.
    pub entered_at: u64,
    began_at: u64,
}

/// All that a rewind puts back.
#[derive(Clone)]
pub struct Moment<R> {
    pub game: Game<R>,
    pub visit: Arc<Visit>,
    /// The ticks that a recording holds: all but those between reaching a way out and going on.
    pub ticks: u64,
    pub ticks_since_win: u64,
    pub deaths: u64,
}

impl<R: Rules> Moment<R> {
    pub fn first(game: Game<R>, entry: Entry) -> Self {
        Self {
            game,
            visit: Arc::new(Visit { entry, ..Visit::default() }),
            ticks: 0,
            ticks_since_win: 0,
            deaths: 0,
        }
    }

    pub fn is_won(&self) -> bool {
        matches!(self.game.departure(), Some(Departure::Exit(_)))
    }

    /// Whether an exit or a door has been reached.
    pub fn is_leaving(&self) -> bool {
        self.game.departure().is_some()
    }

    /// The ticks that this level has taken.
    pub fn time(&self) -> u64 {
        self.ticks - self.visit.began_at
    }

    /// Plays a tick, and leaves its events in `events`.
    pub fn step(&mut self, controls: Controls, events: &mut Vec<Event>) {
        *if self.is_leaving() { &mut self.ticks_since_win } else { &mut self.ticks } += 1;
        events.clear();
        self.game.step(&[controls], events);
        self.deaths += events.iter().filter(|event| event.name == Event::DIE).count() as u64;
    }
}

pub struct Run<R> {
    /// The game at tick 0.
    pub first: Game<R>,
    pub now: Moment<R>,
    pub stage: Stage,
    /// The controls and the events of the last tick.
    pub controls: Controls,
    pub events: Vec<Event>,
    /// Whether a designer's tool has had a hand in this level, so that its time is no record.
    pub assisted: bool,
    /// Nor is it if the level was taken up halfway.
    pub is_partial: bool,
    history: Option<History<R>>,
}

impl<R: Rules> Run<R> {
    pub fn start(game: Game<R>, entry: Entry, can_rewind: bool) -> Self {
        let mut stage = Stage::new(game.level());
        stage.snap(game.rules(), 0);
        Self {
            is_partial: is_halfway(&game),
            now: Moment::first(game.clone(), entry),
            first: game,
            stage,
            controls: Controls::NONE,
            events: Vec::new(),
            assisted: false,
            history: can_rewind.then(History::new),
        }
    }

    pub fn level(&self) -> &Level {
        self.now.game.level()
    }

    pub fn tick(&mut self, controls: Controls) {
        if let Some(history) = &mut self.history {
            history.push(&self.now, controls);
        }
        self.controls = controls;
        self.now.step(controls, &mut self.events);
        self.stage.tick(self.now.game.rules(), &self.events);
    }

    /// Goes on in `level`, by the exit or the door that has been reached.
    pub fn enter(&mut self, level: &Level, entry: Entry) -> Result<(), Error> {
        let (is_new_level, now) = (self.now.is_won(), &mut self.now);
        now.game.enter(level)?;
        let began_at = if is_new_level { now.ticks } else { now.visit.began_at };
        now.visit = Arc::new(Visit { entry, entered_at: now.ticks, began_at });
        if is_new_level {
            (now.deaths, self.assisted, self.is_partial) = (0, false, is_halfway(&now.game));
        }
        self.history.iter_mut().for_each(History::break_off);
        self.cut();
        Ok(())
    }

    /// Goes back to the moment at which the level was entered.
    pub fn restart(&mut self) {
        let now = &mut self.now;
        now.game.restart();
        now.ticks = now.visit.entered_at;
        if now.time() == 0 {
            (now.deaths, self.assisted) = (0, false);
        }
        self.history.iter_mut().for_each(|history| *history = History::new());
        self.cut();
    }

    fn cut(&mut self) {
        self.now.ticks_since_win = 0;
        self.events.clear();
        self.stage.reload(self.now.game.level());
        self.stage.snap(self.now.game.rules(), self.now.ticks);
    }

    /// Takes back one tick, if there is one.
    pub fn rewind(&mut self) {
        if let Some(moment) = self.history.as_mut().and_then(History::pop) {
            if !Arc::ptr_eq(&moment.visit, &self.now.visit) {
                self.stage.enter(moment.game.level(), moment.game.rules());
            }
            (self.now, self.assisted) = (moment, true);
            self.stage.rewind(self.now.game.rules(), self.now.ticks + self.now.ticks_since_win);
        }
    }

    /// Moves the hero by hand.
    pub fn place(&mut self, feet: Point) {
        self.now.game.rules_mut().place(feet);
        self.history.iter_mut().for_each(History::break_off);
        self.assisted = true;
        self.stage.tick(self.now.game.rules(), &[]);
    }

    /// Goes on in an edited `level`. The past was played on the old one, so it is dropped.
    pub fn reload(&mut self, level: &Level) {
        self.now.game.reload(level);
        self.history.iter_mut().for_each(|history| *history = History::new());
        self.assisted = true;
        self.stage.reload(level);
    }
}

fn is_halfway<R: Rules>(game: &Game<R>) -> bool {
    game.saved().place(game.level()).is_some() || !game.saved().recall(game.level()).is_empty()
}
