//! What a thing needs, gives and says, and its script: checked at load, for the rules to act on.

mod condition;
mod gift;
mod page;

pub use condition::{Condition, Fact, Name};
pub use gift::Gift;
pub use page::{Choice, Page};

use crate::encoding::same_name;
use crate::error::{Error, Result, quoted, suggestion};
use crate::properties::Value;
use crate::unit::{Key, Misfit, Names, TEXT, Unit};
use crate::var::{self, Var};
use std::sync::Arc;

/// Their values are checked by [`Interaction::set`].
pub(crate) const KEYS: &[Key] = &[
    ("needs", TEXT),
    ("gives", TEXT),
    ("tuning", TEXT),
    ("says", TEXT),
    ("speaker", TEXT),
    ("portrait", TEXT),
    ("script", TEXT),
    ("on_touch", TEXT),
    ("on_use", TEXT),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interaction {
    pub needs: Option<Condition>,
    pub gift: Gift,
    pub pages: Vec<Arc<Page>>,
    pub speaker: Option<String>,
    pub portrait: Option<String>,
    pub script: Option<Arc<Script>>,
    /// The bodies of these two handlers, in place of the script's.
    pub on_touch: Option<Arc<Script>>,
    pub on_use: Option<Arc<Script>>,
}

/// Rhai that has been read, and not yet compiled.
#[derive(Debug, PartialEq)]
pub struct Script {
    pub text: String,
    /// With no cause: its own file, or the place of the property that holds it.
    pub origin: Error,
}

impl Script {
    /// The lines that may hold text, without their comments and with `\u` escapes read, each with
    /// its place.
    pub(crate) fn quotations(&self) -> impl Iterator<Item = (String, Error)> {
        (1..).zip(self.text.lines()).filter(|(_, line)| !line.trim_start().starts_with("//")).map(
            |(number, line)| {
                let code = line
                    .rsplit_once("//")
                    .filter(|(_, rest)| !rest.contains(['"', '`']))
                    .map_or(line, |it| it.0);
                let escaped = code.split("\\u").skip(1).filter_map(|rest| {
                    char::from_u32(u32::from_str_radix(rest.get(..4)?, 16).ok()?)
                });
                let place = if self.origin.place().is_none() {
                    self.origin.clone().at_line(number)
                } else {
                    self.origin.clone()
                };
                (code.chars().chain(escaped).collect(), place)
            },
        )
    }

    /// Each call of `function`, as its first arguments that are plain text: `["cave"]` for
    /// `travel("cave", door)`.
    pub(crate) fn calls<'a>(&'a self, function: &'a str) -> impl Iterator<Item = Vec<&'a str>> {
        let code = self.text.lines().map(|line| line.split("//").next().unwrap_or(line));
        let calls = code.flat_map(move |line| {
            line.match_indices(function).map(move |(at, _)| line.split_at(at))
        });
        calls.filter_map(move |(before, call)| {
            let is_whole_word = !before.ends_with(|it: char| it.is_alphanumeric() || it == '_');
            let mut rest =
                call[function.len()..].trim_start().strip_prefix('(').filter(|_| is_whole_word)?;
            let arguments = std::iter::from_fn(|| {
                let (text, after) = rest.trim_start().strip_prefix('"')?.split_once('"')?;
                rest = after.trim_start().strip_prefix([',', ')'])?;
                Some(text)
            });
            Some(arguments.collect())
        })
    }
}

/// What may be named.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub vars: &'a [(String, Var)],
    pub names: &'a Names<'a>,
}

impl Name {
    /// A variable comes before a fact of the same name.
    pub fn find(word: &str, vars: &[(String, Var)]) -> Option<Self> {
        let fact = || {
            Fact::NAMES.iter().find(|(name, _)| same_name(name, word)).map(|it| Self::Fact(it.1))
        };
        var::index_of(vars, word).map(Self::Var).or_else(fact)
    }
}

impl Scope<'_> {
    /// Also gives a value of its sort.
    fn name(self, word: &str) -> std::result::Result<(Name, Var), Misfit> {
        match Name::find(word, self.vars) {
            Some(Name::Var(index)) => Ok((Name::Var(index), self.vars[index].1.clone())),
            Some(fact) => Ok((fact, Var::Int(0))),
            None => {
                let known = self.vars.iter().map(|(name, _)| name.as_str());
                let known: Vec<_> = known.chain(Fact::NAMES.map(|(name, _)| name)).collect();
                Err(Misfit::new(
                    format!("{} is not under [vars]", quoted(word)),
                    suggestion(word, &known),
                ))
            }
        }
    }

    fn sprite(self, value: &Value) -> std::result::Result<String, Misfit> {
        Unit::Sprite.check(value, self.names).map(|()| value.to_string())
    }
}

impl Interaction {
    /// Takes in one of the [`KEYS`]. `blame` makes an error at the place where it is written.
    pub(crate) fn set(
        &mut self,
        (key, value): (&str, &Value),
        scope: Scope,
        blame: &dyn Fn(String) -> Error,
        load_script: impl FnOnce(&str) -> Result<Arc<Script>>,
    ) -> Result<()> {
        let text = value.to_string();
        let body = || Some(Arc::new(Script { text: text.clone(), origin: blame(String::new()) }));
        let blamed = |Misfit { cause, fix }| blame(cause).with_fix(fix);
        match key {
            "needs" => self.needs = Some(Condition::parse(&text, scope).map_err(blamed)?),
            "gives" => self.gift.set_gives(value, scope).map_err(blamed)?,
            "tuning" => self.gift.set_tuning(value).map_err(blamed)?,
            "says" => self.pages = page::pages(value, scope).map_err(blamed)?,
            "speaker" => self.speaker = Some(text),
            "portrait" => self.portrait = Some(scope.sprite(value).map_err(blamed)?),
            "script" => self.script = Some(load_script(&text)?),
            "on_touch" => self.on_touch = body(),
            "on_use" => self.on_use = body(),
            _ => {}
        }
        Ok(())
    }

    pub fn scripts(&self) -> impl Iterator<Item = &Arc<Script>> {
        [&self.script, &self.on_touch, &self.on_use].into_iter().flatten()
    }

    /// Whether it does anything by itself, and does not only hold a ready-made kind back.
    pub fn acts(&self) -> bool {
        !self.gift.is_empty() || !self.pages.is_empty() || self.scripts().next().is_some()
    }
}
