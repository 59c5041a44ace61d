//! Compiles and runs scripts, within limits, and words what goes wrong.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, LazyLock};

use pixelpond_level::story::Script;
use pixelpond_level::{Error, nearest, quoted};
use pixelpond_rules::Event;
use rhai::packages::{self, Package};
use rhai::{AST, CallFnOptions, Dynamic, Engine, EvalAltResult, Position, Scope};

use super::values::{Someone, Vars};
use super::{Failure, SIGNATURES, functions, host, math, properties};
use crate::game::Platformer;
use crate::game::story::{Call, Handler};
use crate::pool::Target;

/// All of these are for one run of one handler.
const MOST_OPERATIONS: u64 = 100_000;
const MOST_CALLS: usize = 24;
const MOST_NESTING: usize = 48;
const MOST_TEXT_BYTES: usize = 16_384;
const MOST_ITEMS: usize = 4096;
/// The fix for a `()` where a value is needed.
const NOTHING: &str =
    "check the name in a `find`, and set each field in on_spawn before it is read";

/// It has no package that reaches a file or a clock, nor one whose results depend on the processor.
static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::new_raw();
    packages::ArithmeticPackage::new().register_into_engine(&mut engine);
    packages::LogicPackage::new().register_into_engine(&mut engine);
    packages::BasicStringPackage::new().register_into_engine(&mut engine);
    packages::MoreStringPackage::new().register_into_engine(&mut engine);
    packages::BasicIteratorPackage::new().register_into_engine(&mut engine);
    packages::BasicArrayPackage::new().register_into_engine(&mut engine);
    packages::BasicMapPackage::new().register_into_engine(&mut engine);
    for symbol in ["eval", "**", "**="] {
        engine.disable_symbol(symbol);
    }
    engine
        .set_max_operations(MOST_OPERATIONS)
        .set_max_call_levels(MOST_CALLS)
        .set_max_expr_depths(MOST_NESTING, MOST_NESTING)
        .set_max_string_size(MOST_TEXT_BYTES)
        .set_max_array_size(MOST_ITEMS)
        .set_max_map_size(MOST_ITEMS)
        .on_print(host::print)
        .on_debug(|text, _, _| host::print(text));
    // A function sees no variable from outside. A shared value can be assigned through.
    #[expect(deprecated, reason = "Rhai marks it so only to say that it may change")]
    engine.on_var(|name, _, context| {
        Ok(match name {
            _ if context.scope().contains(name) => None,
            "hero" => Some(Dynamic::from(Someone::new(Target::Hero)).into_shared()),
            "vars" => Some(Dynamic::from(Vars).into_shared()),
            _ => host::constant(name),
        })
    });
    properties::register(&mut engine);
    functions::register(&mut engine);
    math::register(&mut engine);
    engine
});

#[derive(Debug)]
pub(crate) struct Program {
    /// Nothing changes these once they are compiled.
    code: AssertUnwindSafe<(AST, Vec<(String, Dynamic)>)>,
    script: Arc<Script>,
    /// Whether it is the body of one handler, which has been put after a line that names that.
    is_body: bool,
}

impl Program {
    pub(super) fn compile(
        script: &Arc<Script>,
        body_of: Option<Handler>,
        warnings: &mut Vec<Error>,
    ) -> Result<Self, Error> {
        let whole =
            body_of.map(|handler| format!("fn {} {{\n{}\n}}", signature(handler), script.text));
        let code = AssertUnwindSafe((AST::empty(), Vec::new()));
        let blank = Self { code, script: script.clone(), is_body: whole.is_some() };
        let ast = ENGINE.compile(whole.as_ref().unwrap_or(&script.text));
        let ast =
            ast.map_err(|error| blank.error(error.position(), error.err_type().to_string()))?;
        for function in ast.iter_functions() {
            let at = |cause| blank.error(blank.position_of(function.name), cause);
            let names = SIGNATURES.map(|(_, name, _)| name);
            match SIGNATURES.iter().find(|(_, name, _)| *name == function.name) {
                Some(&(handler, name, own)) if own.len() != function.params.len() => {
                    let error = at(format!("{name} has the wrong number of parameters"));
                    return Err(error.with_fix(format!("write fn {}", signature(handler))));
                }
                None if function.name.starts_with("on_") => {
                    let warning = at(format!(
                        "{} is no handler, so the game never calls it",
                        quoted(function.name)
                    ));
                    let fix = nearest(function.name, names)
                        .map(|near| format!("did you mean {}?", quoted(near)));
                    warnings.push(fix.into_iter().fold(warning, Error::with_fix));
                }
                _ => {}
            }
        }
        let constants = ast
            .iter_literal_variables(true, false)
            .map(|(name, _, value)| (name.to_owned(), value));
        let constants = constants.collect();
        Ok(Self { code: AssertUnwindSafe((ast, constants)), ..blank })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.code.0.0.iter_functions().any(|function| function.name == name)
    }

    /// A `const` at the top of its file.
    pub(super) fn constant(&self, name: &str) -> Option<Dynamic> {
        self.code.0.1.iter().find(|(own, _)| own == name).map(|(_, value)| value.clone())
    }

    /// Where a function begins, which Rhai does not keep.
    fn position_of(&self, function: &str) -> Position {
        let head = format!("fn {function}");
        let mut lines = (1..=u16::MAX).zip(self.script.text.lines());
        let found = lines.find_map(|(number, line)| {
            Some((number, line.find(&head)?.try_into().unwrap_or(0_u16)))
        });
        found.map_or(Position::NONE, |(line, column)| Position::new(line, column.saturating_add(1)))
    }

    pub(super) fn error(&self, at: Position, cause: String) -> Error {
        let (origin, column) = (self.script.origin.clone(), at.position().unwrap_or(1));
        let Some(line) = at.line() else { return origin.narrowed(None, cause) };
        let lines = self.script.text.lines().count();
        match self.is_body {
            false => origin.at_line(line).narrowed(Some(format!("column {column}")), cause),
            true if line > lines + 1 => origin.narrowed(Some("at its end".to_owned()), cause),
            true => origin.narrowed(Some(format!("line {}, column {column}", line - 1)), cause),
        }
    }

    fn explain(&self, name: &str, mut error: &EvalAltResult) -> Failure {
        let mut at = error.position().or_else(self.position_of(name));
        while let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = error {
            (error, at) = (inner, inner.position().or_else(at));
        }
        let limit = |what: String, fix| {
            self.error(at, format!("{name} is stopped at the limit of {what}")).with_fix(fix)
        };
        let failed = |cause: &str| self.error(at, format!("{name} is stopped: {cause}"));
        let worded = match error {
            EvalAltResult::ErrorTooManyOperations(_) => limit(format!("{MOST_OPERATIONS} operations"), "look for a loop that never ends"),
            EvalAltResult::ErrorStackOverflow(_) => limit(format!("{MOST_CALLS} nested calls"), "look for a function that calls itself"),
            EvalAltResult::ErrorDataTooLarge(..) => {
                limit(format!("{MOST_TEXT_BYTES} bytes of text and {MOST_ITEMS} items in one value"), "keep less in it")
            }
            EvalAltResult::ErrorRuntime(value, _) => failed(&value.to_string()),
            EvalAltResult::ErrorFunctionNotFound(call, _) if ["(()", ", ()"].iter().any(|it| call.contains(it)) => {
                failed(&format!("{} is given nothing to work on", quoted(call.split(' ').next().unwrap_or(call)))).with_fix(NOTHING)
            }
            EvalAltResult::ErrorMismatchDataType(wanted, found, _) if found == "()" => {
                failed(&format!("there is nothing where a {wanted} should be")).with_fix(NOTHING)
            }
            EvalAltResult::ErrorUnboundThis(_) => failed("this function has no `this`").with_fix("call it as this.name()"),
            EvalAltResult::ErrorFunctionNotFound(call, _) => {
                let error = failed(&format!("there is no function {call}"));
                functions::advice(call).into_iter().fold(error, Error::with_fix)
            }
            EvalAltResult::ErrorVariableNotFound(word, _) => failed(&format!("there is no variable {word}"))
                .with_fix(format!("write vars.{word} for one of [vars], this.{word} for a field, or declare it with let")),
            other => {
                let text = other.to_string();
                failed(text.strip_suffix(&format!(" ({})", other.position())).unwrap_or(&text))
            }
        };
        Failure {
            error: worded,
            is_endless: matches!(error, EvalAltResult::ErrorTooManyOperations(_)),
        }
    }
}

fn signature(handler: Handler) -> String {
    let (_, name, parameters) = SIGNATURES[handler as usize];
    format!("{name}({})", parameters.join(", "))
}

pub(in crate::game) fn run(
    program: &Arc<Program>,
    who: Target,
    call: &Call,
    game: &mut Platformer,
    events: &mut Vec<Event>,
) -> Result<(), Failure> {
    let arguments: Vec<Dynamic> = match call {
        Call::Touch(other) => vec![Dynamic::from(Someone::new(*other))],
        Call::Hit(other, damage, last) => {
            let other = other
                .map_or(Dynamic::UNIT, |who| Dynamic::from(Someone { who, last: last.clone() }));
            vec![other, i64::from(*damage).into()]
        }
        Call::Timer(name) => vec![(&**name).into()],
        Call::Choice(index, _) => vec![i64::from(*index).into()],
        Call::Spawn | Call::Tick | Call::Use | Call::Death => Vec::new(),
    };
    let (name, mut this) =
        (SIGNATURES[call.handler() as usize].1, Dynamic::from(Someone::new(who)));
    let options = CallFnOptions::new().eval_ast(false).bind_this_ptr(&mut this);
    let engine = &*ENGINE;
    let ran = host::lend(program, who, game, events, || {
        engine.call_fn_with_options::<Dynamic>(
            options,
            &mut Scope::new(),
            &program.code.0.0,
            name,
            arguments,
        )
    });
    ran.map(drop).map_err(|error| program.explain(name, &error))
}
