//! Stands in for the script engine in a build without the feature `scripts`.

use std::sync::Arc;

use pixelpond_level::Error;
use pixelpond_level::story::Script;
use pixelpond_rules::Event;

use super::Failure;
use crate::game::Platformer;
use crate::game::story::{Call, Handler};
use crate::pool::Target;

#[derive(Debug)]
pub(crate) enum Program {}

impl Program {
    pub(super) fn compile(
        script: &Arc<Script>,
        _: Option<Handler>,
        _: &mut Vec<Error>,
    ) -> Result<Self, Error> {
        let error = script
            .origin
            .clone()
            .narrowed(None, "this program was built without scripts".to_owned());
        Err(error.with_fix("turn on pixelpond's feature `scripts`"))
    }

    pub(super) fn has(&self, _: &str) -> bool {
        match *self {}
    }
}

pub(in crate::game) fn run(
    program: &Arc<Program>,
    _: Target,
    _: &Call,
    _: &mut Platformer,
    _: &mut Vec<Event>,
) -> Result<(), Failure> {
    match **program {}
}
