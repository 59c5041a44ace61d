//! Levels that each need one of the things that a level can hold.

use pixelpond_game::{Button, Platformer};

use super::{level, route};

macro_rules! puzzles {
    ($($name:ident needs [$($button:ident),*],)*) => {$(
        #[test]
        fn $name() {
            let level = level(include_str!(concat!("puzzles/", stringify!($name), ".txt")));
            let route = route::<Platformer>(&level).expect("no route");
            let needed: &[Button] = &[$(Button::$button),*];
            for &button in needed {
                assert!(route.recording.iter().any(|held| held.holds(button)), "{}", button.name());
            }
        }
    )*};
}

puzzles! {
    basics needs [UP, JUMP],
    keys needs [LEFT],
    lifts needs [JUMP],
    rockets needs [JUMP],
    moves needs [JUMP, DASH],
    cube_steps needs [CUBE],
    cube_lasers needs [CUBE],
    squares needs [SQUARE],
    floats needs [SQUARE],
    push needs [],
    dig needs [DOWN],
}
