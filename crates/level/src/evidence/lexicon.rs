//! Everyday nouns by their sort, for names that hold no word of the trade.
//!
//! These are weaker than the first pass's words: they count only for what has no mark of its own.

use crate::infer::{self, Hint};
use crate::meaning::Meaning;
use crate::object::Kind;
use std::collections::BTreeMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Notion {
    Creature,
    Flyer,
    Prize,
    Harm,
    Spring,
    Start,
    Hero,
    AirJump,
    WallJump,
    Dash,
    /// Stands about, and does nothing.
    Prop,
    /// A note to the game's code, which a player never sees.
    Marker,
    /// Where another thing goes, as in `EnemyPaths`.
    Route,
    /// Where another thing appears.
    Spawner,
}

const NOUNS: &[(Notion, &str)] = &[
    (
        Notion::Creature,
        "boss foe baddie villain minion creature critter enemigo inimigo ennemi gegner slime blob \
         skeleton zombie goblin orc troll ogre demon dragon alien robot soldier guard turret \
         walker crawler snake spider frog crab snail slug rat mouse worm turtle pig boar wolf bear \
         lizard scorpion beetle bug ant shark piranha",
    ),
    (Notion::Flyer, "bat bird bee wasp fly flyer ghost drone eagle crow"),
    (
        Notion::Prize,
        "apple banana cherry cherries berry berries strawberry melon pineapple carrot candy cookie \
         cheese food star heart ring chest potion ammo crystal jewel ruby emerald pearl orb money \
         bonus powerup",
    ),
    (Notion::Harm, "fire flame damage poison toxic thorn magma blade landmine abyss"),
    (Notion::Spring, "launchpad bouncepad bounce bouncy springboard"),
    (Notion::Start, "begin beginning entry entrance"),
    (Notion::Hero, "character protagonist"),
    (Notion::AirJump, "doublejump airjump"),
    (Notion::WallJump, "walljump"),
    (Notion::Dash, "dash"),
    (
        Notion::Prop,
        "crate barrel torch lamp lantern light candle cloud tree bush plant flower grass leaf vine \
         window banner painting chain smoke particle sound text label npc ui",
    ),
    (Notion::Marker, "direction arrow waypoint trigger sensor camera cam marker"),
    (Notion::Route, "path pathway route patrol"),
    (Notion::Spawner, "spawn spawner"),
];

fn lookup(word: &str) -> Option<Notion> {
    static ALL: LazyLock<BTreeMap<&str, Notion>> = LazyLock::new(|| {
        NOUNS
            .iter()
            .flat_map(|&(notion, list)| list.split(' ').map(move |it| (it, notion)))
            .collect()
    });
    ALL.get(word).or_else(|| ALL.get(word.strip_suffix('s')?)).copied()
}

/// A name's words in lower case, with those joined that are one noun, as `double jump` is.
pub(crate) fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in infer::split_name(name) {
        match words.last_mut() {
            Some(last) if lookup(&format!("{last}{word}")).is_some() => *last += &word,
            _ => words.push(word),
        }
    }
    words
}

/// Whether any of the name's words is of this sort.
pub(crate) fn mentions(name: &str, notion: Notion) -> bool {
    words(name).iter().any(|word| lookup(word) == Some(notion))
}

/// Whether any of the name's words has such a meaning to the first pass.
pub(crate) fn has_word(name: &str, fits: impl Fn(Hint) -> bool) -> bool {
    words(name).iter().filter_map(|word| infer::read_name(word)).any(fits)
}

/// What the name is of. As in the first pass, the last word that matters decides.
pub(crate) fn read(name: &str) -> Option<Notion> {
    let words = words(name);
    let is_enemy =
        |word: &String| infer::read_name(word) == Some(Hint::Is(Meaning::Object(Kind::Enemy)));
    let notion = |word: &String| if is_enemy(word) { Some(Notion::Creature) } else { lookup(word) };
    let is_carrier = |word: &&String| matches!(lookup(word), Some(Notion::Route | Notion::Spawner));
    let is_ability = |it: &Notion| matches!(it, Notion::AirJump | Notion::WallJump);
    let mut telling = words.iter().rev().filter(|it| lookup(it).is_some() || !infer::is_filler(it));
    let head = match telling.clone().find(|word| !is_carrier(word)) {
        Some(head) => notion(head),
        None => telling.next().and_then(notion),
    };
    // `enemy_no_patrol` and `DoubleJumpBoots` begin with what they are.
    head.or_else(|| words.first().filter(|word| is_enemy(word)).map(|_| Notion::Creature))
        .or_else(|| words.iter().filter_map(notion).find(is_ability))
}

/// Whether the name is that of the player's character.
pub(crate) fn is_hero(name: &str) -> bool {
    has_word(name, |hint| hint == Hint::Player) || mentions(name, Notion::Hero)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_word_that_matters_decides() {
        let cases = [
            (Some(Notion::Creature), "Snake|big_slimes|EnemyPaths|boss spawner|enemy_no_patrol"),
            (Some(Notion::Prize), "Apple2|red heart|Cherries"),
            (Some(Notion::AirJump), "DoubleJump|double_jump_boots"),
            (Some(Notion::Spawner), "spawner"),
            (Some(Notion::Marker), "DIRECTION_LEFT|CameraTrigger"),
            (None, "snake statue|FireStarter|fire place|starlight|Combat"),
        ];
        for (expected, names) in cases {
            names.split('|').for_each(|name| assert_eq!(read(name), expected, "{name}"));
        }
    }
}
