//! One attempt at one level: the game, the view of it, and its count of time and deaths.

use super::history::History;
use crate::game::{Controls, Event, Outcome, Rules, Stage};
use crate::geom::Point;
use crate::level::Level;

/// All that a rewind puts back.
#[derive(Clone)]
pub struct Moment<R> {
    pub game: R,
    /// The ticks played, up to the one that wins.
    pub ticks: u64,
    pub ticks_since_win: u64,
    pub deaths: u64,
}

impl<R: Rules> Moment<R> {
    pub fn start(level: &Level) -> Self {
        Self { game: R::start(level), ticks: 0, ticks_since_win: 0, deaths: 0 }
    }

    pub fn is_won(&self) -> bool {
        self.game.status().outcome == Outcome::Won
    }

    /// Plays a tick, and leaves its events in `events`.
    pub fn step(&mut self, controls: Controls, events: &mut Vec<Event>) {
        *if self.is_won() { &mut self.ticks_since_win } else { &mut self.ticks } += 1;
        events.clear();
        self.game.step(&[controls], events);
        self.deaths += events.iter().filter(|event| event.name == Event::DIE).count() as u64;
    }
}

pub struct Run<R> {
    pub level: Level,
    pub now: Moment<R>,
    pub stage: Stage,
    /// The controls and the events of the last tick.
    pub controls: Controls,
    pub events: Vec<Event>,
    /// Whether a designer's tool has had a hand in it, so that its time is no record.
    pub assisted: bool,
    history: Option<History<R>>,
}

impl<R: Rules> Run<R> {
    pub fn start(level: &Level, can_rewind: bool) -> Self {
        let (now, mut stage) = (Moment::<R>::start(level), Stage::new(level));
        stage.snap(&now.game, 0);
        let (level, history) = (level.clone(), can_rewind.then(History::new));
        let (controls, events) = (Controls::NONE, Vec::new());
        Self { level, now, stage, controls, events, assisted: false, history }
    }

    pub fn tick(&mut self, controls: Controls) {
        if let Some(history) = &mut self.history {
            history.push(&self.now, controls);
        }
        self.controls = controls;
        self.now.step(controls, &mut self.events);
        self.stage.tick(&self.now.game, &self.events);
    }

    /// Takes back one tick, if there is one.
    pub fn rewind(&mut self) {
        if let Some(moment) = self.history.as_mut().and_then(History::pop) {
            (self.now, self.assisted) = (moment, true);
            self.stage.rewind(&self.now.game, self.now.ticks + self.now.ticks_since_win);
        }
    }

    /// Moves the hero by hand.
    pub fn place(&mut self, feet: Point) {
        self.now.game.place(feet);
        self.history.iter_mut().for_each(History::break_off);
        self.assisted = true;
        self.stage.tick(&self.now.game, &[]);
    }

    /// Goes on in an edited `level`. The past was played on the old one, so it is dropped.
    pub fn reload(&mut self, level: &Level) {
        self.now.game = self.now.game.reloaded(level);
        self.level = level.clone();
        self.history.iter_mut().for_each(|history| *history = History::new());
        self.assisted = true;
        self.stage.reload(level);
    }
}
