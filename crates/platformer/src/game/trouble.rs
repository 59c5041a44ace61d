//! What has gone wrong in play that the designer should hear of. None of it decides the game.

use pixelpond_geom::Point;
use pixelpond_level::{Error, quoted};

use super::Platformer;

const MOST_PRINTS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Trouble {
    /// There are this many of this class, so no more are spawned.
    Overflow(u32, u32),
    /// One of this class was placed here, too deep in the ground to move.
    Buried(u32, Point),
    /// A script has called `print`.
    #[cfg_attr(not(feature = "scripts"), expect(dead_code, reason = "only scripts print"))]
    Printed(Error),
}

impl Platformer {
    pub(crate) fn note(&mut self, trouble: Trouble) {
        let prints =
            || (0..).zip(&self.troubles).filter(|(_, it)| matches!(it, Trouble::Printed(_)));
        if let Some((oldest, _)) = prints().next().filter(|_| prints().count() >= MOST_PRINTS) {
            self.troubles.remove(oldest);
        }
        if !self.troubles.contains(&trouble) {
            self.troubles.push(trouble);
        }
    }

    pub(crate) fn trouble_warnings(&self) -> impl Iterator<Item = Error> {
        let name = |class: u32| quoted(&self.layout.classes[class as usize].name);
        let troubles = self.troubles.iter().map(move |trouble| {
            let (cause, fix) = match *trouble {
                Trouble::Printed(ref line) => return line.clone(),
                Trouble::Overflow(class, limit) => (
                    format!(
                        "there are {limit} spawned actors of the class {}, which is the limit, so no more are spawned",
                        name(class)
                    ),
                    "give that class `lasts`, so that old ones go",
                ),
                Trouble::Buried(class, Point { x, y }) => (
                    format!("{} at {x},{y} is in solid ground, so it cannot move", name(class)),
                    "move it into the open, or make it smaller",
                ),
            };
            Error::new(self.layout.level.path(), cause).with_fix(fix)
        });
        self.layout.script_warnings.iter().cloned().chain(troubles)
    }
}
