//! Rhai scripts. A handler reads and writes the game's value, and nothing else.

#[cfg(feature = "scripts")]
mod engine;
#[cfg(not(feature = "scripts"))]
#[path = "absent.rs"]
mod engine;
#[cfg(feature = "scripts")]
mod functions;
#[cfg(feature = "scripts")]
mod host;
#[cfg(feature = "scripts")]
mod math;
#[cfg(feature = "scripts")]
mod properties;
#[cfg(feature = "scripts")]
mod values;

use std::sync::Arc;

use pixelpond_level::Error;
use pixelpond_level::story::{Interaction, Script};

pub(super) use engine::{Program, run};

use super::story::Handler;

/// Each handler as a script writes it, in their order.
const SIGNATURES: [(Handler, &str, &[&str]); 8] = [
    (Handler::Spawn, "on_spawn", &[]),
    (Handler::Tick, "on_tick", &[]),
    (Handler::Touch, "on_touch", &["other"]),
    (Handler::Use, "on_use", &[]),
    (Handler::Hit, "on_hit", &["other", "damage"]),
    (Handler::Timer, "on_timer", &["name"]),
    (Handler::Choice, "on_choice", &["index"]),
    (Handler::Death, "on_death", &[]),
];

/// Why a handler was stopped.
pub(super) struct Failure {
    pub error: Error,
    pub is_endless: bool,
}

/// For each handler, the program that has it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Handlers([Option<Arc<Program>>; SIGNATURES.len()]);

impl Handlers {
    #[inline]
    pub fn has(&self, handler: Handler) -> bool {
        self.get(handler).is_some()
    }

    #[inline]
    pub(super) fn get(&self, handler: Handler) -> Option<&Arc<Program>> {
        self.0[handler as usize].as_ref()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }
}

/// Compiles each script once, however many classes have it.
#[derive(Default)]
pub(super) struct Compiler {
    done: Vec<(Arc<Script>, Option<Arc<Program>>)>,
    pub errors: Vec<Error>,
    pub warnings: Vec<Error>,
}

impl Compiler {
    pub fn of_file(&mut self, script: Option<&Arc<Script>>) -> Handlers {
        let program = script.and_then(|script| self.compile(script, None));
        Handlers(SIGNATURES.map(|(_, name, _)| program.clone().filter(|it| it.has(name))))
    }

    pub fn of_interaction(&mut self, interaction: &Interaction) -> Handlers {
        let mut handlers = self.of_file(interaction.script.as_ref());
        for (handler, body) in
            [(Handler::Touch, &interaction.on_touch), (Handler::Use, &interaction.on_use)]
        {
            if let Some(body) = body {
                handlers.0[handler as usize] = self.compile(body, Some(handler));
            }
        }
        handlers
    }

    /// `body_of` is for a script that is only the body of one handler.
    fn compile(&mut self, script: &Arc<Script>, body_of: Option<Handler>) -> Option<Arc<Program>> {
        if let Some((_, program)) = self.done.iter().rev().take(64).find(|(own, _)| own == script) {
            return program.clone();
        }
        let program = Program::compile(script, body_of, &mut self.warnings);
        let program = program.map_err(|error| self.errors.push(error)).ok().map(Arc::new);
        self.done.push((script.clone(), program.clone()));
        program
    }
}
