//! What a playtester would say of a level that can be finished: how hard it is, and what can be skipped.

use pixelpond_geom::Rect;
use pixelpond_level::{Kind, Level, Object};
use pixelpond_rules::{Button, Controls, Recording, Rules};

use crate::quest::Ban;
use crate::slack::{self, Press};
use crate::{Goal, Missed, Progress, Route, Search, SearchSettings};

/// How often a more forgiving route is looked for, and for how many things a way round.
const MOST_REROUTES: usize = 4;
const MOST_OPENERS: usize = 16;
/// Each such search gives up after this many steps with no discovery.
const PATIENCE: u64 = 1_000_000;

/// The result of [`review`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The most forgiving route that was found.
    pub route: Route,
    /// Its presses, in order.
    pub presses: Vec<Press>,
    /// What a winning route does without.
    pub skipped: Vec<Skipped>,
}

impl Review {
    /// The press with the least slack.
    pub fn tightest(&self) -> Option<Press> {
        slack::tightest(&self.presses)
    }
}

/// A key, a switch, a gained move or a given button that is not needed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// A button that no object gives is at the start, with the id 0.
    pub thing: Missed,
    /// A run that wins without it. It has been replayed.
    pub recording: Recording,
}

/// Looks for a more forgiving route than `route`, times its presses, and tries to win without each
/// key, switch, gained move and given button. It stops with what it has when `goes_on` says no.
///
/// ```
/// use pixelpond_level::Level;
/// use pixelpond_platformer::Platformer;
/// use pixelpond_search::{Search, SearchSettings, review};
///
/// let (level, settings) = (Level::from_text("K.P..G.E\n########")?, SearchSettings::default());
/// let route = Search::<Platformer>::new(&level, settings).finish().route.unwrap();
/// let review = review::<Platformer>(&level, route, settings, &mut |_| true);
/// assert_eq!(review.skipped.len(), 1, "the gate can be jumped");
/// # Ok::<(), pixelpond_level::Error>(())
/// ```
pub fn review<R: Rules>(
    level: &Level,
    route: Route,
    settings: SearchSettings,
    goes_on: &mut dyn FnMut(&Progress) -> bool,
) -> Review {
    let (tile, mut is_wanted) = (level.tile_size().h, true);
    let mut find = |ban: Ban, doing| {
        let mut search =
            Search::<R>::without(level, SearchSettings { goal: Goal::Route, ..settings }, ban);
        while is_wanted && search.advance() && !search.is_stale(PATIENCE) {
            is_wanted = goes_on(&Progress { doing, ..search.progress() });
        }
        search.route
    };
    let timed = |route: Route| {
        let presses = slack::presses(R::start(level), route.recording.iter(), tile, Press::EASY);
        Review { route, presses, skipped: Vec::new() }
    };
    let least = |review: &Review| review.tightest().map_or(Press::EASY, |press| press.ticks);

    let (mut best, mut ban) = (timed(route), Ban::default());
    let (mut routes, mut presses) = (vec![best.route.clone()], best.presses.clone());
    for _ in 0..MOST_REROUTES {
        let Some(tightest) = slack::tightest(&presses).filter(|it| it.ticks < Press::FAIR) else {
            break;
        };
        ban.add_hop(tightest.hop[0], tightest.hop[1], tile);
        let Some(other) = find(ban.clone(), "looking for an easier route").map(timed) else {
            break;
        };
        routes.push(other.route.clone());
        presses.clone_from(&other.presses);
        best = if least(&other) > least(&best) { other } else { best };
    }

    let things = level.objects().iter().filter(|it| is_opener(it)).take(MOST_OPENERS);
    let bans = things.map(|it| (Missed::of(it), Ban { rects: vec![it.rect], ..Ban::default() }));
    let buttons = given_buttons::<R>(level)
        .into_iter()
        .map(|(it, buttons)| (it, Ban { buttons, ..Ban::default() }));
    for (thing, ban) in bans.chain(buttons) {
        let known =
            routes.iter().find(|route| keeps_to::<R>(level, &route.recording, &ban)).cloned();
        if let Some(route) = known.or_else(|| find(ban, "looking for a way round")) {
            best.skipped.push(Skipped { thing, recording: route.recording.clone() });
            routes.push(route);
        }
    }
    best
}

pub(crate) fn is_opener(object: &Object) -> bool {
    matches!(object.kind(), Some(Kind::Key | Kind::Switch))
        || object.interaction().is_some_and(|it| !it.gift.tuning.is_empty())
}

/// The cube and the squares, if the level gives them.
pub(crate) fn given_buttons<R: Rules>(level: &Level) -> Vec<(Missed, Controls)> {
    let given = [
        (Kind::Cube, Button::CUBE, Button::CUBE | Button::RECALL),
        (Kind::Squares, Button::SQUARE, Button::SQUARE.into()),
    ];
    let is_used = |button| R::buttons().contains(&button) && R::uses_button(level, button);
    let thing = |kind| {
        let at_start = Missed {
            id: 0,
            kind,
            name: String::new(),
            rect: Rect::standing_on(level.spawn(), level.tile_size()),
        };
        level.objects_of(kind).next().map_or(at_start, Missed::of)
    };
    given
        .into_iter()
        .filter(|it| is_used(it.1))
        .map(|(kind, _, buttons)| (thing(kind), buttons))
        .collect()
}

fn keeps_to<R: Rules>(level: &Level, inputs: &Recording, ban: &Ban) -> bool {
    let (mut game, mut events) = (R::start(level), Vec::new());
    inputs.iter().all(|controls| {
        events.clear();
        game.step(&[controls], &mut events);
        !ban.is_pressed(controls) && !ban.is_touched(game.status().body, &events)
    })
}
