//! `needs`: a small expression over the variables, which works with no script engine.

use super::Scope;
use crate::error::quoted;
use crate::unit::Misfit;
use crate::var::Var;
use pixelpond_geom::Fixed;

/// This also bounds how deeply one can nest.
const MOST_TOKENS: usize = 200;
/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 5] =
    [&["||"], &["&&"], &["==", "!=", "<=", ">=", "<", ">"], &["+", "-"], &["*", "/"]];

/// A number that a condition or a page can name, and that the rules keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    PickupsLeft,
    Health,
    MaxHealth,
    Lives,
}

impl Fact {
    pub(crate) const NAMES: [(&str, Self); 4] = [
        ("pickups_left", Self::PickupsLeft),
        ("health", Self::Health),
        ("max_health", Self::MaxHealth),
        ("lives", Self::Lives),
    ];
}

/// A variable by its place under `[vars]`, or a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Var(usize),
    Fact(Fact),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Condition(Term);

#[derive(Clone, Debug, PartialEq)]
enum Term {
    Value(Var),
    Name(Name),
    Not(Box<Term>),
    Binary(&'static str, Box<[Term; 2]>),
}

impl Condition {
    pub(super) fn parse(text: &str, scope: Scope) -> Result<Self, Misfit> {
        let mut parser = Parser { tokens: tokens(text)?, scope };
        parser.tokens.reverse();
        let (term, _) = parser.binary(0)?;
        parser.tokens.pop().map_or(Ok(Self(term)), |token| Err(unexpected(Some(token))))
    }

    pub fn holds(&self, look_up: &dyn Fn(Name) -> Var) -> bool {
        is_true(&self.0.value(look_up))
    }
}

fn is_true(value: &Var) -> bool {
    value
        .as_bool()
        .unwrap_or_else(|| value.as_number() != Some(Fixed::ZERO) && value.as_text() != Some(""))
}

impl Term {
    fn value(&self, look_up: &dyn Fn(Name) -> Var) -> Var {
        let (operator, [a, b]) = match self {
            Self::Value(value) => return value.clone(),
            Self::Name(name) => return look_up(*name),
            Self::Not(term) => return (!is_true(&term.value(look_up))).into(),
            Self::Binary(operator, terms) => {
                (*operator, terms.each_ref().map(|it| it.value(look_up)))
            }
        };
        match (operator, a.as_number().zip(b.as_number())) {
            ("||", _) => (is_true(&a) || is_true(&b)).into(),
            ("&&", _) => (is_true(&a) && is_true(&b)).into(),
            (_, None) => ((a == b) == (operator == "==")).into(),
            ("+", Some((a, b))) => (a + b).into(),
            ("-", Some((a, b))) => (a - b).into(),
            ("*", Some((a, b))) => (a * b).into(),
            ("/", Some((a, b))) => (a / b).into(),
            ("!=", Some((a, b))) => (a != b).into(),
            (_, Some((a, b))) if a == b => operator.ends_with('=').into(),
            (_, Some((a, b))) => operator.starts_with(if a < b { '<' } else { '>' }).into(),
        }
    }
}

fn tokens(mut text: &str) -> Result<Vec<&str>, Misfit> {
    let is_word = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
    let mut tokens = Vec::new();
    while let Some(first) = text.trim_start().chars().next() {
        text = text.trim_start();
        let operator = OPERATORS.iter().copied().flatten().find(|it| text.starts_with(**it));
        let length = match first {
            '"' | '\'' => text[1..].find(first).map(|end| end + 2).ok_or_else(|| {
                Misfit::new("a quote is not closed", format!("end the text with {first}"))
            })?,
            _ if is_word(first) => text.find(|it| !is_word(it)).unwrap_or(text.len()),
            _ => operator.map_or(first.len_utf8(), |it| it.len()),
        };
        tokens.push(match &text[..length] {
            "and" => "&&",
            "or" => "||",
            "not" => "!",
            token => token,
        });
        if tokens.len() > MOST_TOKENS {
            let cause = format!("it is past the limit of {MOST_TOKENS} words and signs");
            return Err(Misfit::new(cause, "shorten it, or use a script"));
        }
        text = &text[length..];
    }
    Ok(tokens)
}

fn unexpected(token: Option<&str>) -> Misfit {
    let example = "write a condition such as coins >= 3 && boots";
    match token {
        Some("=") => Misfit::new("a single = compares nothing", "write =="),
        Some(token) => Misfit::new(format!("{} does not belong there", quoted(token)), example),
        None => Misfit::new("it ends too soon", example),
    }
}

struct Parser<'a> {
    /// The next is last.
    tokens: Vec<&'a str>,
    scope: Scope<'a>,
}

/// A term, and the [`Var::sort`] of its value.
type Typed = (Term, &'static str);

impl Parser<'_> {
    fn binary(&mut self, level: usize) -> Result<Typed, Misfit> {
        let Some(operators) = OPERATORS.get(level) else { return self.single() };
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = operators.iter().find(|it| self.tokens.last() == Some(*it)) {
            self.tokens.pop();
            left = combined(operator, left, self.binary(level + 1)?)?;
        }
        Ok(left)
    }

    fn single(&mut self) -> Result<Typed, Misfit> {
        let constant = |value: Var| (Term::Value(value.clone()), value.sort());
        let token = self.tokens.pop().ok_or_else(|| unexpected(None))?;
        Ok(match token {
            "!" => (Term::Not(Box::new(self.single()?.0)), Var::Flag(true).sort()),
            "-" => combined("-", constant(0.into()), self.single()?)?,
            "(" => {
                let inner = self.binary(0)?;
                match self.tokens.pop() {
                    Some(")") => inner,
                    other => return Err(unexpected(other)),
                }
            }
            "true" | "false" => constant((token == "true").into()),
            _ if token.starts_with(['"', '\'']) => constant(token[1..token.len() - 1].into()),
            _ if token.starts_with(|it: char| it.is_alphabetic() || it == '_') => {
                let (name, like) = self.scope.name(token.strip_prefix("vars.").unwrap_or(token))?;
                (Term::Name(name), like.sort())
            }
            _ => {
                let number = token.parse().ok().and_then(|it| Fixed::from_f64(it).ok());
                constant(number.ok_or_else(|| unexpected(Some(token)))?.into())
            }
        })
    }
}

fn combined(operator: &'static str, (a, left): Typed, (b, right): Typed) -> Result<Typed, Misfit> {
    let (flag, number) = (Var::Flag(true).sort(), Var::Int(0).sort());
    let are_numbers = [left, right] == [number; 2];
    let (fits, sort) = match operator {
        "||" | "&&" => (true, flag),
        "==" | "!=" => (left == right, flag),
        "+" | "-" | "*" | "/" => (are_numbers, number),
        _ => (are_numbers, flag),
    };
    if !fits {
        let cause = format!("{operator} cannot stand between {left} and {right}");
        return Err(Misfit::new(
            cause,
            "compare like with like, and join conditions with && or ||",
        ));
    }
    Ok((Term::Binary(operator, Box::new([a, b])), sort))
}
