//! `[vars]`: the values that last for the whole game.

use super::field::Field;
use crate::encoding::same_name;
use crate::error::{Result, quoted};
use crate::story::Name;
use crate::var::Var;

pub(super) fn vars(table: &Field) -> Result<Vec<(String, Var)>> {
    let mut vars: Vec<(String, Var)> = Vec::new();
    for entry in table.entries()? {
        let name = entry.key;
        let is_word = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if !is_word {
            let error = entry.error(format!("{} cannot be written in a script", quoted(name)));
            return Err(error.with_fix("begin it with a letter, and use only a to z, digits and _"));
        }
        if let Some((twin, _)) = vars.iter().find(|(twin, _)| same_name(twin, name)) {
            let error = entry.error(format!("this is the variable {} again", quoted(twin)));
            return Err(error.with_fix("rename one, as letter case and _ tell none apart"));
        }
        if Name::find(name, &[]).is_some() {
            let error = entry.error(format!("the game keeps {} itself", quoted(name)));
            return Err(error.with_fix("choose another name. Health and lives are under [hero]"));
        }
        let value = Var::of(&entry.to_value());
        vars.push((
            name.to_owned(),
            value.ok_or_else(|| entry.expected("a number, true, false or text"))?,
        ));
    }
    Ok(vars)
}
