//! What a game offers the search of a whole game to do next.

use pixelpond_geom::Rect;

/// How an [`Errand`] is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Deed {
    /// By a touch, and it only adds to what the character has, as a coin does.
    Collect,
    /// By a touch, and it costs something. The search keeps clear of it on other errands.
    Buy,
    /// By a touch: a key, a switch, a gate or a trigger.
    Touch,
    /// By pressing `up` there. Each choice of a talk is tried.
    Use,
    /// By beating it. That is done when a defeat or a stomp takes it off the list of errands.
    Beat,
}

/// Something that the character could do now, and that may matter to the rest of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Errand {
    /// The same each time that its level is entered.
    pub id: u64,
    /// How it is done.
    pub deed: Deed,
    /// Where it is now.
    pub rect: Rect,
    /// What to call it.
    pub name: String,
    /// The [`id`](pixelpond_level::Object::id) of the level's object that it is, if any.
    pub object: Option<u32>,
}

impl Errand {
    /// One that is no object of the level.
    pub fn new(id: u64, deed: Deed, rect: Rect, name: impl Into<String>) -> Self {
        Self { id, deed, rect, name: name.into(), object: None }
    }
}
