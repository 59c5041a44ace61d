//! Chooses the ground by trying readings: things rest on it, are not buried, and share one open space.

use super::Review;
use super::lexicon;
use super::parts::{Id, SOLID};
use super::sketch::{Plane, count};
use crate::infer::{Evidence, Hint, Who};
use crate::map::LayerKind;
use crate::object::Kind;
use pixelpond_geom::Rect;

/// Only so many of each are weighed, so that the pass stays quick.
const MOST_ANCHORS: usize = 512;
const MOST_SOURCES: usize = 12;
const MOST_CHANGES: usize = 4;
/// What a change must gain, in points. A thing that rests on a floor is 10.
const MARGIN: i32 = 8;
/// How many tiles a start may be above its floor, and a prize.
const LONGEST_FALL: i32 = 64;
const PRIZE_TILES: i32 = 5;

/// The things that say where the ground is.
#[derive(Default)]
pub(super) struct Anchors {
    starts: Vec<Rect>,
    standing: Vec<Rect>,
    /// Pickups and keys.
    prizes: Vec<Rect>,
    exits: Vec<Rect>,
    /// Objects of no known kind, which may stand or hang.
    others: Vec<Rect>,
}

impl Anchors {
    pub fn all(&self) -> impl Iterator<Item = Rect> {
        [&self.starts, &self.standing, &self.prizes, &self.exits].into_iter().flatten().copied()
    }

    fn goals(&self) -> impl Iterator<Item = &Rect> {
        self.exits.iter().chain(&self.prizes)
    }
}

/// Some parts of one layer that may be ground together.
struct Source {
    parts: Vec<Id>,
    subject: String,
    is_on: bool,
    /// How likely it is to be ground, before the things are looked at.
    prior: i32,
    /// What speaks for it.
    reason: &'static str,
}

/// How a reading fares.
#[derive(Clone, Copy, Default)]
struct Fit {
    points: i32,
    start_stands: bool,
    resting: usize,
    buried: usize,
    cut_off: usize,
}

impl Review<'_> {
    pub(super) fn anchors(&self) -> Anchors {
        let (mut anchors, tile) = (Anchors::default(), self.map.tile_size.h);
        let rank = |id: Id| self.mark(id).map_or(0, |mark| mark.start_rank());
        let best = self.parts().map(rank).max().unwrap_or(0);
        for id in self.parts().filter(|&id| !self.member(id).is_path) {
            let is_thing = self.is_unknown(id)
                && (self.is_marker_layer(id.layer)
                    || self.object(id).is_some() && self.own_name(id).is_some());
            let list = match self.kind(id) {
                Some(Kind::Start) if rank(id) == best => &mut anchors.starts,
                Some(Kind::Exit) => &mut anchors.exits,
                Some(Kind::Pickup | Kind::Key) => &mut anchors.prizes,
                Some(
                    Kind::Start
                    | Kind::Enemy
                    | Kind::Checkpoint
                    | Kind::Spring
                    | Kind::Sign
                    | Kind::Switch,
                ) => &mut anchors.standing,
                None if is_thing => &mut anchors.others,
                _ => continue,
            };
            let fits = |rect: &Rect| {
                rect.w.max(rect.h) <= 8 * tile && self.sketch.index(rect.center()).is_some()
            };
            let room = MOST_ANCHORS.saturating_sub(list.len());
            if room > 0 {
                list.extend(self.rects(id).into_iter().filter(fits).take(room));
            }
        }
        anchors
    }

    /// How many of the exits and prizes are not in the start's open space.
    pub(super) fn cut_off(&self, anchors: &Anchors, solid: &Plane) -> usize {
        let from = anchors.starts.first().or(anchors.goals().next());
        let Some(from) = from.and_then(|rect| self.sketch.index(rect.center())) else { return 0 };
        let space = self.sketch.open_space(solid, from);
        let is_reached = |rect: &&Rect| self.sketch.within(**rect).any(|cell| space[cell as usize]);
        anchors.goals().filter(|rect| !is_reached(rect)).count()
    }

    fn fit(&self, anchors: &Anchors, solid: &Plane, ledges: &Plane) -> Fit {
        let floor: Plane = solid.iter().zip(ledges).map(|(a, b)| a | b).collect();
        let (sketch, mut fit) = (&self.sketch, Fit::default());
        // For each sort: the points when buried, resting, above a floor, and above none.
        let sorts = [
            (&anchors.starts, LONGEST_FALL, [-40, 40, 20, -20]),
            (&anchors.standing, 0, [-15, 10, 0, 0]),
            (&anchors.exits, 0, [-10, 10, 0, 0]),
            (&anchors.prizes, PRIZE_TILES, [-15, 5, 5, 0]),
            (&anchors.others, 0, [-6, 6, 0, 0]),
        ];
        for (rects, most, points) in sorts {
            for &rect in rects {
                let case = match sketch.drop(&floor, rect, most.max(1)) {
                    _ if sketch.buries(solid, rect) => 0,
                    Some(0) => 1,
                    Some(_) => 2,
                    None => 3,
                };
                fit.points += points[case];
                fit.buried += usize::from(case == 0);
                fit.resting += usize::from(case == 1);
                fit.start_stands |= most == LONGEST_FALL && matches!(case, 1 | 2);
            }
        }
        fit.cut_off = self.cut_off(anchors, solid);
        fit.points -= (30 * fit.cut_off / anchors.goals().count().max(1)) as i32;
        let is_plausible = floor.contains(&true) && count(solid) * 20 < sketch.size() * 19;
        fit.points -= if is_plausible { 0 } else { 100 };
        fit
    }

    fn makes_sense(&self, anchors: &Anchors, fit: Fit, solid: &Plane) -> bool {
        let standing = anchors.standing.len() + anchors.starts.len() + anchors.others.len() / 2;
        let has_own_ground = self.parts().any(|id| self.is_solid(id) && self.object(id).is_none())
            || count(solid) * 50 > self.sketch.size();
        self.draft.main_layer().is_none()
            && has_own_ground
            && (anchors.starts.is_empty() || fit.start_stands)
            && (standing < 4 || fit.resting * 4 >= standing)
            && fit.buried * 2 <= anchors.all().count() + anchors.others.len()
    }

    pub(super) fn choose_ground(&mut self) {
        let anchors = self.anchors();
        let is_ledge = |id: &Id| self.hint(*id).is_some_and(Hint::blocks) && !self.is_solid(*id);
        let (ledges, solid) =
            (self.sketch.plane(self.parts().filter(is_ledge)), self.solid_plane());
        let mut now = self.fit(&anchors, &solid, &ledges);
        let is_told = self
            .parts()
            .any(|id| self.is_solid(id) && self.is_stated(id) && self.object(id).is_none());
        if is_told || self.makes_sense(&anchors, now, &solid) {
            return;
        }
        let mut sources: Vec<_> = self.layers().flat_map(|layer| self.sources(layer)).collect();
        sources.sort_by_key(|source| std::cmp::Reverse((source.is_on, source.prior)));
        sources.truncate(MOST_SOURCES);
        for _ in 0..MOST_CHANGES {
            // One source is turned on or off, or takes the place of another.
            let singles = (0..sources.len()).map(|it| vec![it]);
            let on = (0..sources.len()).filter(|&it| sources[it].is_on);
            let swaps = on.flat_map(|off| {
                (0..sources.len()).filter(|&it| !sources[it].is_on).map(move |it| vec![it, off])
            });
            let tried = singles.chain(swaps).map(|change| {
                let fit = self.fit(&anchors, &self.plane_after(&sources, &change), &ledges);
                let priors = change.iter().map(|&it| {
                    if sources[it].is_on { -sources[it].prior } else { sources[it].prior }
                });
                (fit.points - now.points + priors.sum::<i32>(), fit, change)
            });
            // Once there is ground, a name alone does not add more, where things could bear it out.
            let needs_proof = now.points > 0 && anchors.all().next().is_some();
            let tried = tried.filter(|(_, fit, _)| !needs_proof || fit.points > now.points);
            let best = tried.reduce(|best, other| if other.0 > best.0 { other } else { best });
            let Some((_, fit, change)) = best.filter(|(gain, ..)| *gain >= MARGIN) else { break };
            for index in change {
                let source = &mut sources[index];
                source.is_on ^= true;
                let evidence = evidence(source, now, fit);
                self.decide(
                    &source.parts,
                    source.subject.clone(),
                    source.is_on.then_some(SOLID),
                    &evidence,
                );
            }
            now = fit;
        }
    }

    fn plane_after(&self, sources: &[Source], change: &[usize]) -> Plane {
        let (off, on): (Vec<_>, Vec<_>) =
            change.iter().map(|&it| &sources[it]).partition(|it| it.is_on);
        let stays = |id: &Id| {
            self.is_solid(*id) && !off.iter().any(|it| it.parts.binary_search(id).is_ok())
        };
        self.sketch.plane(
            self.parts().filter(stays).chain(on.iter().flat_map(|it| it.parts.iter().copied())),
        )
    }

    fn sources(&self, layer: usize) -> Vec<Source> {
        let census = self.census(layer);
        let is_loose = |id: &Id| !self.is_stated(*id) && !self.sketch.cells(*id).is_empty();
        let parts = || self.parts_of(layer).filter(is_loose);
        let is_named = lexicon::has_word(self.layer_name(layer), Hint::blocks);
        let may_be = !census.has_parallax
            && census
                .mark
                .as_ref()
                .is_none_or(|mark| mark.hint == Hint::Front || mark.hint.blocks());
        let source = |parts: Vec<Id>, is_on, prior, reason| {
            let is_one_value = matches!(parts[..], [id] if self.member(id).value.is_some());
            let subject =
                if is_one_value { self.subject(parts[0]) } else { self.layer_subject(layer) };
            let (prior, reason) =
                if is_named { (prior + 20, "its name speaks of ground") } else { (prior, reason) };
            (!parts.is_empty()).then_some(Source { parts, subject, is_on, prior, reason })
        };
        let is_guess = |id: &Id| {
            self.is_solid(*id)
                && self.mark(*id).is_some_and(|it| it.evidence == Evidence::Inherited)
        };
        let is_said = census
            .mark
            .as_ref()
            .is_some_and(|mark| mark.is_explicit() || mark.hint == Hint::Collision);
        let on = source(parts().filter(is_guess).filter(|_| !is_said).collect(), true, 5, "");

        let is_off = |id: &Id| self.mark(*id).is_none();
        let says_solid = |id: &Id| {
            let member = self.member(*id);
            member.has_shapes && member.mark.is_none()
                || member.mark.as_ref().is_some_and(|it| it.hint.is_solid())
        };
        let marked: Vec<_> = parts()
            .filter(is_off)
            .filter(says_solid)
            .filter(|&id| self.member(id).value.is_some() || census.kind != LayerKind::Grid)
            .collect();
        let is_blank =
            |id: &Id| self.member(*id).mark.as_ref().is_none_or(|it| it.hint == Hint::Front);
        let blank = parts().filter(is_off).filter(is_blank).filter(|_| may_be);
        let off = match census.kind {
            _ if !marked.is_empty() && !census.has_parallax => {
                source(marked, false, 30, "its tiles are marked solid")
            }
            LayerKind::Grid => source(
                blank.filter(|&id| self.member(id).value.is_some()).collect(),
                false,
                5,
                "it is a grid of values",
            ),
            LayerKind::Tiles if !self.is_marker_layer(layer) => {
                let is_sky = |id: &Id| matches!(self.member(*id).who, Who::Tile(it) if Some(it) == census.sky);
                source(
                    blank.filter(|id| !is_sky(id) && !self.is_wisp(*id)).collect(),
                    false,
                    -10,
                    "",
                )
            }
            LayerKind::Objects => source(
                blank.filter(|&id| self.is_plain_shape(id)).collect(),
                false,
                0,
                "its plain shapes can have no other use",
            ),
            _ => None,
        };
        on.into_iter().chain(off).collect()
    }

    /// An object with no picture and no name, that covers something.
    pub(super) fn is_plain_shape(&self, id: Id) -> bool {
        self.own_name(id).is_none()
            && self
                .object(id)
                .is_some_and(|it| it.picture.is_none() && it.text.is_none() && !it.shape.is_point())
    }
}

fn evidence(source: &Source, before: Fit, after: Fit) -> String {
    let more = |now: usize, then: usize, what: &str| {
        (now > then).then(|| format!("{} {what}", now - then))
    };
    let reasons = match source.is_on {
        true => [
            (after.start_stands && !before.start_stands)
                .then(|| "the start stands on it".to_owned()),
            more(after.resting, before.resting, "more of the things rest on it"),
            (!source.reason.is_empty()).then(|| source.reason.to_owned()),
        ],
        false => [
            more(before.buried, after.buried, "of the things would be buried in it"),
            more(before.cut_off, after.cut_off, "of the exits and pickups would be walled in"),
            None,
        ],
    };
    let reasons: Vec<_> = reasons.into_iter().flatten().collect();
    match reasons.is_empty() {
        true if source.is_on => "the level makes more sense with it as ground".to_owned(),
        true => "the level makes more sense on other ground".to_owned(),
        false => reasons.join(", and "),
    }
}
