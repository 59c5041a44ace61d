//! The words that designers use. `docs/levels.md` lists them for users.

use super::hint::Hint;
use crate::meaning::Meaning;
use crate::object::Kind;
use pixelpond_physics::Role;
use std::collections::BTreeMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Word {
    Means(Hint),
    /// Says nothing of what a thing is: `layer`, `zone`, `left`.
    Filler,
    /// The same, but for a value of a collision grid: `stone`.
    Material,
    Not,
    /// Something other than the hero, whose walls and starts are not the hero's.
    Stranger,
    Unknown,
}

impl Word {
    pub fn hint(&self) -> Option<Hint> {
        match self {
            Self::Means(hint) => Some(*hint),
            _ => None,
        }
    }
}

const fn role(role: Role) -> Word {
    Word::Means(Hint::Is(Meaning::Terrain(role)))
}

const fn kind(kind: Kind) -> Word {
    Word::Means(Hint::Is(Meaning::Object(kind)))
}

const WORDS: &[(Word, &str)] = &[
    (
        Word::Means(Hint::Collision),
        "collision collide collider collidable collideable colliding solid blocked impassable \
         blocking colision collison colider colisiones colisión colisao colisão colisoes colisões \
         collisioni kollision kollisionen",
    ),
    (Word::Means(Hint::Ground), "ground floor suelo piso chao chão boden"),
    (
        Word::Means(Hint::Wall),
        "terrain wall slope ceiling obstacle block obstruction terreno pared paredes parede mur",
    ),
    (
        Word::Means(Hint::Platform),
        "platform ledge shelf shelves plataforma plateforme plattform plattformen",
    ),
    (
        role(Role::OneWay),
        "oneway unisolid semisolid jumpthrough jumpthru passthrough dropthrough onesided",
    ),
    (
        role(Role::Hazard),
        "hazard spike kill death deadly lava acid lethal saw sawblade danger dangerous donttouch \
         donottouch instakill trap deadzone hurt harmful damaging pincho espinho",
    ),
    (role(Role::Ladder), "ladder climb climbable escalera escada echelle échelle"),
    (role(Role::Water), "water liquid pond swim swimmable agua água wasser"),
    (role(Role::Diggable), "diggable destructible destructable"),
    (Word::Means(Hint::Is(Meaning::Mirror)), "mirror"),
    (Word::Means(Hint::Is(Meaning::Polished)), "polished glossy"),
    (Word::Means(Hint::Player), "player hero jugador jogador joueur spieler"),
    (Word::Means(Hint::Start), "start"),
    (Word::Means(Hint::Spawn), "spawn"),
    (kind(Kind::Exit), "exit finish goal nextlevel levelend endlevel"),
    (Word::Means(Hint::Finish), "end win portal flag victory celebration"),
    (Word::Means(Hint::Door), "door"),
    (kind(Kind::Checkpoint), "checkpoint savepoint saver respawn dispenser"),
    (
        kind(Kind::Pickup),
        "pickup coin gem diamond treasure fruit collectible collectable moneda moeda",
    ),
    (Word::Means(Hint::Item), "item loot"),
    (kind(Kind::Cube), "cube"),
    (kind(Kind::Squares), "squares"),
    (kind(Kind::Square), "square loosebox pushable"),
    (kind(Kind::RocketPad), "rocket rocketpad rocketlauncher"),
    (kind(Kind::Laser), "laser"),
    (kind(Kind::MovingSpikes), "movingspike"),
    (kind(Kind::Enemy), "enemy enemies monster mob"),
    (kind(Kind::MovingPlatform), "movingplatform platformmoving lift elevator"),
    (kind(Kind::Key), "key"),
    (kind(Kind::Gate), "gate locked"),
    (kind(Kind::Switch), "switch switches lever button plate pressureplate"),
    (kind(Kind::Spring), "spring trampoline jumppad bouncer"),
    (kind(Kind::Crumble), "crumble crumbling crumbly fallingplatform"),
    (kind(Kind::Sign), "sign signpost"),
    (
        Word::Means(Hint::Back),
        "background bg back backdrop behind sky parallax far distant fondo fundo fond hintergrund",
    ),
    (Word::Means(Hint::Front), "foreground fg front above overlay"),
    (
        Word::Means(Hint::Decor),
        "decoration decor deco decorative detail scenery shadow shading fx effect visual pillar \
         fake",
    ),
    // Made of known words, and none of them.
    (Word::Unknown, "trapdoor"),
    (Word::Not, "no non not"),
    (Word::Stranger, "npc ai camera cam bullet projectile boss"),
    (
        Word::Material,
        "dirt stone rock brick metal grass sand wood wooden ice snow earth soil mud steel concrete",
    ),
    (
        Word::Filler,
        "layer tile tilemap tileset object obj entity entities group grid int intgrid map level \
         world main zone area region box point position pos location marker trigger shape mask \
         data is the of a b c x y one two left right up down top bottom mid middle upper lower \
         horizontal vertical big small large long short tall thin deep shallow red green blue \
         yellow white black gold golden silver bronze static pit pool line surface invisible \
         hidden body copy",
    ),
];

/// What a lower-case word means, in the singular or with an `s`.
pub(super) fn lookup(word: &str) -> Option<Word> {
    static ALL: LazyLock<BTreeMap<&str, Word>> = LazyLock::new(|| {
        let lists = WORDS.iter().map(|&(word, list)| list.split(' ').map(move |text| (text, word)));
        lists.flatten().collect()
    });
    let singular = || word.strip_suffix('s').filter(|stem| stem.len() > 2);
    ALL.get(word).or_else(|| ALL.get(singular()?)).copied()
}
