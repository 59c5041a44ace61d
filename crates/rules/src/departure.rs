//! How a step asks to leave its level.

/// Where the rules want the game to go. A step never loads, so a [`Game`](crate::Game) sees to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Departure {
    /// The level is complete. The game goes on in the level of this name, or else in the next one.
    Exit(Option<String>),
    /// To the level of the first name, with no "level complete". The hero comes out at the object of
    /// the second name, or else at the start.
    Door(String, Option<String>),
    /// Back to the last save, as when no life is left.
    LastSave,
}
