//! `says`: the pages of a talk, and the choices on them.

use super::{Condition, Gift, Scope};
use crate::encoding::same_name;
use crate::error::{quoted, suggestion};
use crate::properties::Value;
use crate::unit::Misfit;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub text: String,
    /// In place of those of the one who talks.
    pub speaker: Option<String>,
    pub portrait: Option<String>,
    /// It is left out unless this holds.
    pub needs: Option<Condition>,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    pub text: String,
    /// It is shown, and cannot be chosen, unless this holds.
    pub needs: Option<Condition>,
    pub gift: Gift,
    /// The answer to it.
    pub pages: Vec<Arc<Page>>,
}

impl Page {
    /// As many as always fit the screen.
    pub const MOST_CHOICES: usize = 6;
}

/// A list of pages, or one text in which a blank line begins the next page.
pub(super) fn pages(value: &Value, scope: Scope) -> Result<Vec<Arc<Page>>, Misfit> {
    let paragraphs = value.as_text().map(|text| {
        let lines: Vec<_> = text.lines().map(str::trim).collect();
        let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        Value::List(paragraphs.map(|lines| Value::Text(lines.join("\n"))).collect())
    });
    let written =
        items(paragraphs.as_ref().unwrap_or(value)).iter().filter(|it| **it != Value::None);
    written.map(|item| page(item, scope).map(Arc::new)).collect()
}

fn items(value: &Value) -> &[Value] {
    if let Value::List(items) = value { items } else { std::slice::from_ref(value) }
}

fn page(value: &Value, scope: Scope) -> Result<Page, Misfit> {
    let mut page = Page::default();
    for (key, value) in entries(value, &["text", "speaker", "portrait", "needs", "choices"])? {
        match key {
            "text" => page.text = value.to_string(),
            "speaker" => page.speaker = Some(value.to_string()),
            "portrait" => page.portrait = Some(scope.sprite(value)?),
            "needs" => page.needs = Some(Condition::parse(&value.to_string(), scope)?),
            _ => {
                page.choices =
                    items(value).iter().map(|it| choice(it, scope)).collect::<Result<_, _>>()?
            }
        }
    }
    if page.choices.len() > Page::MOST_CHOICES {
        let cause = format!("a page is past the limit of {} choices", Page::MOST_CHOICES);
        return Err(Misfit::new(cause, "let one of them lead to another page"));
    }
    Ok(page)
}

fn choice(value: &Value, scope: Scope) -> Result<Choice, Misfit> {
    let mut choice = Choice::default();
    for (key, value) in entries(value, &["text", "needs", "gives", "tuning", "says"])? {
        match key {
            "text" => choice.text = value.to_string(),
            "needs" => choice.needs = Some(Condition::parse(&value.to_string(), scope)?),
            "gives" => choice.gift.set_gives(value, scope)?,
            "tuning" => choice.gift.set_tuning(value)?,
            _ => choice.pages = pages(value, scope)?,
        }
    }
    Ok(choice)
}

/// A table of `known` keys, or just the value of the first of them.
fn entries<'a>(
    value: &'a Value,
    known: &[&'static str],
) -> Result<Vec<(&'static str, &'a Value)>, Misfit> {
    let Value::Table(table) = value else { return Ok(vec![(known[0], value)]) };
    let entry = |(key, value)| match known.iter().find(|it| same_name(it, key)) {
        Some(key) => Ok((*key, value)),
        None => Err(Misfit::new(format!("unknown key {}", quoted(key)), suggestion(key, known))),
    };
    let entries = table.iter().map(entry).collect::<Result<_, _>>()?;
    let missing = || Misfit::new(format!("`{}` is missing", known[0]), "add the words to show");
    table.get(known[0]).map(|_| entries).ok_or_else(missing)
}
