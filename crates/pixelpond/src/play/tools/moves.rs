//! Looks in the background for the moves that the hero lacks, and offers them.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::game::Rules;
use crate::game::search::{Need, Remedy, RemedySearch, SearchSettings};
use crate::level::Level;

const TIME_LIMIT: Duration = Duration::from_secs(120);
const MEMORY_LIMIT: usize = 256 << 20;

#[derive(Default)]
pub struct Offer {
    /// The search stops when this, its last other owner, is dropped.
    wanted: Arc<()>,
    inbox: Option<Receiver<Remedy>>,
    /// What has been found, and what to show for it.
    found: Option<(Remedy, String)>,
    /// What the designer has taken. It lasts for as long as the window is open.
    pub taken: Option<Remedy>,
}

impl Offer {
    /// Drops any earlier search, and starts one of `level`.
    pub fn search<R: Rules>(&mut self, level: &Level) {
        *self = Self { taken: self.taken.take(), ..Self::default() };
        // A project of format 1 has its moves, and in a game that gives some, a room may well need them.
        let settings = level.settings();
        let classes = settings.actors.iter().map(|class| &class.properties);
        let gives_moves = classes
            .chain(level.objects().iter().map(|it| &it.properties))
            .any(|it| it.get("tuning").is_some());
        if settings.path.is_some() && (settings.format() < 2 || gives_moves) || self.taken.is_some()
        {
            return;
        }
        let ((outbox, inbox), level, wanted) =
            (channel(), level.clone(), Arc::downgrade(&self.wanted));
        self.inbox = Some(inbox);
        thread::spawn(move || {
            let settings = SearchSettings {
                threads: 1,
                memory_limit: MEMORY_LIMIT,
                ..SearchSettings::default()
            };
            let (mut search, start) = (RemedySearch::<R>::new(&level, settings), Instant::now());
            while wanted.strong_count() > 0 && start.elapsed() < TIME_LIMIT && search.advance() {}
            if let Some(Need::Moves(remedy)) = search.need() {
                let _ = outbox.send(Remedy::clone(remedy));
            }
        });
    }

    pub fn poll(&mut self) {
        if let Some(remedy) = self.inbox.as_ref().and_then(|inbox| inbox.try_recv().ok()) {
            let text = format!("the hero needs {}: F10", remedy.words);
            crate::platform::log(&format!("To get through this level, {text}."));
            self.found = Some((remedy, text));
        }
    }

    pub fn text(&self) -> Option<&str> {
        self.found.as_ref().map(|(_, text)| text.as_str())
    }

    /// Returns what to tell the designer, if there was something to take.
    pub fn take(&mut self) -> Option<String> {
        let (remedy, _) = self.found.take()?;
        let lines: Vec<_> =
            remedy.changes.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        let told = format!(
            "The hero has {} for now. To keep that, put under [tuning]: {}",
            remedy.words,
            lines.join(", ")
        );
        self.taken = Some(remedy);
        Some(told)
    }
}
