//! What a name such as `mainPlayer`, `KILLZONE` or `Wall_shadows` says.
//!
//! A name is cut into words and read as English is: the last word that matters is the thing, and
//! the others describe it. So `floor_spike` is a spike, and `wall torch` is no wall.

use super::hint::Hint;
use super::vocabulary::{Word, lookup};
use crate::meaning::Meaning;
use crate::object::Kind;
use pixelpond_physics::Role;

/// Longer text is a sentence, not a name.
const LONGEST_NAME: usize = 80;

pub(crate) fn read_name(name: &str) -> Option<Hint> {
    read(&words(name))
}

/// The words of a name in lower case, cut at punctuation, digits and capitals.
pub(crate) fn split_name(name: &str) -> impl Iterator<Item = String> {
    let name = if name.len() > LONGEST_NAME { "" } else { name };
    name.split(|c: char| !c.is_alphabetic()).filter(|run| !run.is_empty()).flat_map(humps)
}

/// Whether a lower-case word says nothing of what a thing is.
pub(crate) fn is_filler(word: &str) -> bool {
    matches!(lookup(word), Some(Word::Filler | Word::Material))
}

/// A property's name counts only if every word is known: `isSpike` does, `dropsCoin` does not.
pub(super) fn read_property(name: &str) -> Option<Hint> {
    let words = words(name);
    read(&words).filter(|_| !words.contains(&Word::Unknown))
}

/// Whether the name is only a stuff such as `stone`, which is solid in a collision grid.
pub(super) fn is_material(name: &str) -> bool {
    let words = words(name);
    words.contains(&Word::Material)
        && words.iter().all(|w| matches!(w, Word::Material | Word::Filler))
}

/// Whether the name is that of things that are built to be stood on, such as `pipes`.
pub(super) fn is_masonry(name: &str) -> bool {
    let name = name.trim_end_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    ["brick", "pipe", "crate"].contains(&name.trim_end_matches('s'))
}

fn read(words: &[Word]) -> Option<Hint> {
    let hints: Vec<Hint> = words.iter().filter_map(Word::hint).collect();
    let has = |hint| hints.contains(&hint);
    if words.contains(&Word::Not) {
        return hints.iter().any(|hint| hint.blocks()).then_some(Hint::NotSolid);
    }
    if let Some(&scenery) =
        hints.iter().find(|hint| hint.is_scenery()).filter(|_| !has(Hint::Collision))
    {
        return Some(if has(Hint::Back) && has(Hint::Front) { Hint::Decor } else { scenery });
    }
    let mut telling = words.iter().rev().filter(|w| !matches!(w, Word::Filler | Word::Material));
    let head = telling.next()?.hint().filter(|hint| !hint.is_scenery());
    let mut thing = head.or_else(|| hints.iter().rev().copied().find(|h| holds_anywhere(*h)))?;
    if words.contains(&Word::Stranger) && !matches!(thing, Hint::Is(_)) {
        return None;
    }
    for word in telling {
        thing = match word.hint() {
            Some(describer) => describe(thing, describer)?,
            // A `boss_spawn` is not where the hero starts, nor a `rope_end` where the level ends.
            None if matches!(thing, Hint::Spawn | Hint::Finish | Hint::Start) => return None,
            None => thing,
        };
    }
    Some(thing)
}

/// Words that are hardly ever used for anything else, wherever in a name they stand.
fn holds_anywhere(hint: Hint) -> bool {
    matches!(
        hint,
        Hint::Collision
            | Hint::Is(Meaning::Terrain(Role::OneWay) | Meaning::Object(Kind::Checkpoint))
    )
}

/// What `thing` becomes when `describer` stands before it; none if it becomes something unknown.
fn describe(thing: Hint, describer: Hint) -> Option<Hint> {
    use Hint::{Collision, Door, Finish, Ground, Is, Item, Platform, Player, Spawn, Start, Wall};
    Some(match (describer, thing) {
        // `enemy walls` stop only enemies.
        (Is(Meaning::Object(Kind::Enemy)), Collision | Ground | Wall | Platform) => return None,
        (
            Is(Meaning::Object(Kind::Crumble | Kind::MovingPlatform)),
            Collision | Ground | Wall | Platform,
        )
        | (
            Is(Meaning::Terrain(_) | Meaning::Polished | Meaning::Mirror),
            Collision | Ground | Wall | Platform,
        )
        | (Platform, Collision)
        | (Collision, Platform | Ground | Wall)
        | (Is(Meaning::Object(_)) | Item | Player, Spawn | Start)
        | (Start, Spawn)
        | (Is(Meaning::Object(_)) | Player | Start | Spawn, Finish | Item)
        | (Is(Meaning::Object(Kind::Exit | Kind::Gate)) | Start | Spawn | Player, Door) => {
            describer
        }
        (Is(Meaning::Object(Kind::Key | Kind::Switch)), Door) => Is(Meaning::Object(Kind::Gate)),
        (Is(Meaning::Object(Kind::Exit)), Is(Meaning::Object(Kind::Gate))) => describer,
        (Finish, Is(Meaning::Object(Kind::Gate))) => Is(Meaning::Object(Kind::Exit)),
        (Is(Meaning::Terrain(_)) | Platform | Wall, Spawn | Start | Finish) => return None,
        _ => thing,
    })
}

fn words(name: &str) -> Vec<Word> {
    if name.len() > LONGEST_NAME {
        return Vec::new();
    }
    let name = name.replace(['\'', '’'], "");
    let mut pieces = Vec::new();
    for run in name.split(|c: char| !c.is_alphabetic()).filter(|run| !run.is_empty()) {
        match compound(&run.to_lowercase()) {
            Some(parts) => pieces.extend(parts),
            None => {
                pieces.extend(humps(run).flat_map(|hump| compound(&hump).unwrap_or(vec![hump])))
            }
        }
    }
    // Words that are written apart may be one: `one way`, `Don't Touch`.
    let (mut words, mut rest) = (Vec::new(), &pieces[..]);
    while !rest.is_empty() {
        let joined =
            (1..=rest.len().min(3)).rev().find_map(|n| Some((n, lookup(&rest[..n].concat())?)));
        let (count, word) = joined.unwrap_or((1, Word::Unknown));
        words.push(word);
        rest = &rest[count..];
    }
    words
}

/// The parts of `camelCase`, in lower case.
fn humps(run: &str) -> impl Iterator<Item = String> {
    let letters: Vec<char> = run.chars().collect();
    let mut parts = vec![String::new()];
    for (index, letter) in letters.iter().enumerate() {
        let after_lower = index > 0 && letters[index - 1].is_lowercase();
        let before_lower = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        if index > 0 && letter.is_uppercase() && (after_lower || before_lower) {
            parts.push(String::new());
        }
        parts.last_mut().into_iter().for_each(|part| part.extend(letter.to_lowercase()));
    }
    parts.into_iter()
}

/// Cuts `text` into the fewest known words, if it is made of nothing else: `killzone` is, and
/// `skill` and `window` are not.
fn compound(text: &str) -> Option<Vec<String>> {
    let mut best: Vec<Option<Vec<String>>> = vec![None; text.len() + 1];
    best[0] = Some(Vec::new());
    for end in 1..=text.len() {
        let cuts = (0..end).filter_map(|start| {
            let piece = text.get(start..end).filter(|piece| piece.len() > 1 || text.len() == 1)?;
            let before = best[start].as_ref().filter(|_| lookup(piece).is_some())?;
            Some([&before[..], &[piece.to_owned()]].concat())
        });
        best[end] = cuts.min_by_key(Vec::len);
    }
    best.pop().flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name_of(name: &str) -> &'static str {
        read_name(name).and_then(Hint::meaning).map_or("none", Meaning::name)
    }

    #[test]
    fn names_are_read_in_any_case_and_inside_longer_words() {
        let cases = [
            ("solid", "Ground|terrain 2|COLLISIONS|Walls level 2|ground_grass|PlayerCollision"),
            ("solid", "Foreground collision|collision_cave|Solid platforms|gRoUnD"),
            ("one_way", "one way|OneWay|one-way platforms|unisolid|JumpThrough|oneway_collision"),
            ("hazard", "KillZone|KILLZONE|Don't Touch|floor_spike|Player Death Zones|lava pit"),
            ("hazard", "spikes_up|lava floor|Hazards"),
            ("hazard", "Traps|DeadZone|dead zones|spike_trap"),
            ("solid", "Colisiones|Colisão|Kollision|Suelo|Plateformes|Obstructions|colisions"),
            ("ladder", "Ladders|climbable|ladder_collision"),
            ("water", "Water|deep water|liquids"),
            ("start", "mainPlayer|MAINPLAYER|player-start|Spawn Point|hero|start_flag"),
            ("exit", "Exit|next_level|LevelEnd|exit_door|exit gate|finish line"),
            ("checkpoint", "check point|Checkpoint_flag|savepoint"),
            ("pickup", "CoinEntity|coin_spawn|Items|gems"),
            ("enemy", "EnemySpawn|enemies|lava_monster"),
            ("gate", "locked door|key_door|Gate"),
            ("key", "door_key|key_red"),
            ("moving_platform", "Moving Platforms|lift"),
            ("crumble", "crumbling platform"),
        ];
        for (expected, names) in cases {
            for name in names.split('|') {
                assert_eq!(name_of(name), expected, "{name}");
            }
        }
    }

    #[test]
    fn loose_names_mean_nothing() {
        let names = "Background|back_ground|Wall_shadows|wall torch|Ground details|playground|\
            window|skill|legend|friend|lava lamp|death counter|waterfall|enemy walls|boss_spawn|\
            camera collision|no collision|non-solid|navigate|monkey|keyboard|door_frame|rope_end|\
            spikes deco|bg_water|player_bullet|Tile Layer 1|path start|Underground|wallpaper|\
            trap door|strap|dead tree|Fondo|mural";
        for name in names.split('|') {
            assert_eq!(name_of(name), "none", "{name}");
        }
    }
}
