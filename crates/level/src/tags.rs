//! The tags that stand in for one that a sprite lacks.

/// Each tag that rules ask for, then the others to try, in order.
const STAND_INS: &[&[&str]] = &[
    &["idle", "stand", "standing"],
    &["run", "running", "walk", "walking", "move"],
    &["jump", "jumping", "air", "fall", "run", "walk"],
    &["fall", "falling", "jump", "jumping", "air"],
    &["land", "landing"],
    &["climb", "climbing", "ladder", "run", "walk"],
    &["swim", "swimming", "run", "walk"],
    &["slide", "wall_slide", "wall", "fall", "jump"],
    &["dash", "run", "walk"],
    &["fly", "flying", "move", "run", "walk"],
    &["attack", "attacking", "shoot", "swing", "slash"],
    &["hurt", "hit"],
    &["spawn", "appear"],
    &["dying", "die", "death", "dead", "hurt", "hit", "fall"],
    &["won", "win", "victory"],
    &["on", "active", "open"],
    &["off", "closed"],
];

/// `tag`, and then the tags that are played for it when a sprite has none of that name.
///
/// ```
/// assert!(pixelpond_level::stand_ins("land").eq(["land", "landing"]));
/// ```
pub fn stand_ins(tag: &str) -> impl Iterator<Item = &str> {
    let others = STAND_INS.iter().find(|tags| tags[0].eq_ignore_ascii_case(tag));
    [tag].into_iter().chain(others.into_iter().flat_map(|tags| tags[1..].iter().copied()))
}
