//! Following along one axis.
//!
//! The target pushes a `focus` through the dead zone; the focus and the look-ahead give a `goal`
//! inside the bounds; `exact` eases toward the goal; and `whole` is the pixel that stands for it.

use pixelpond_geom::Fixed;

use super::easing::Easing;

/// The view and the settings, along this axis.
#[derive(Clone, Copy)]
pub(super) struct Track {
    pub length: i32,
    /// The least and the greatest position of the view.
    pub limits: (i32, i32),
    pub dead_zone: i32,
    pub look_ahead: i32,
    pub margin: i32,
    /// Whether the target may rise as far as the margin without moving the view.
    pub waiting: bool,
}

impl Track {
    /// How far the target may be from the centre of the view.
    fn slack(&self) -> Fixed {
        (self.length / 2 - self.margin.clamp(1, (self.length / 2).max(1))).max(0).into()
    }

    /// The position of the view that is centred on `center`, or the nearest that is allowed.
    fn centered_on(&self, center: Fixed) -> Fixed {
        (center - Fixed::from(self.length / 2)).clamp(self.limits.0.into(), self.limits.1.into())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Axis {
    /// The target as last given, and its last movement.
    given: Fixed,
    given_whole: i32,
    pace: Fixed,
    /// The target as followed, before and after the last step.
    target: [Fixed; 2],
    focus: Fixed,
    look: Fixed,
    goal: Fixed,
    /// How far past the margin the target may still be, after a jump to a new target or room.
    leeway: Fixed,
    /// The view, before and after the last step.
    exact: [Fixed; 2],
    pub whole: i32,
}

impl Axis {
    pub fn resting_on(whole: i32, subpixel: Fixed, track: &Track) -> Self {
        let target = Fixed::from(whole);
        let goal = track.centered_on(target);
        Self {
            given: target + subpixel,
            given_whole: whole,
            target: [target; 2],
            focus: target,
            goal,
            exact: [goal; 2],
            whole: goal.floor(),
            ..Self::default()
        }
    }

    pub fn exact(&self, between: Fixed) -> Fixed {
        self.exact[0].lerp(self.exact[1], between)
    }

    pub fn target_subpixel(&self, between: Fixed) -> Fixed {
        self.target[0].lerp(self.target[1], between) - self.given_whole.into()
    }

    pub fn is_at_rest(&self) -> bool {
        self.exact == [self.goal; 2]
    }

    /// Whether getting to `whole` is too sudden to be the same target moving on.
    /// Call it once a step: it notes the pace.
    pub fn leaps_to(&mut self, whole: i32, track: &Track) -> bool {
        let moved = Fixed::from(whole) - self.given;
        let change = moved - std::mem::replace(&mut self.pace, moved);
        moved.abs().min(change.abs()) > Fixed::from(track.length / 2)
    }

    /// Takes up a new target where it stands. The view will ease to it.
    pub fn retarget(&mut self, whole: i32, subpixel: Fixed, track: &Track) {
        *self = Self {
            pace: self.pace,
            exact: self.exact,
            whole: self.whole,
            ..Self::resting_on(whole, subpixel, track)
        };
        self.aim_anew(track);
    }

    /// For when the limits have changed. The view will ease into them.
    pub fn aim_anew(&mut self, track: &Track) {
        self.goal = self.goal_for(track);
        let (low, high) = self.keeping_target(track);
        self.leeway = (low - self.exact[1]).max(self.exact[1] - high).max(Fixed::ZERO);
    }

    /// For when the view's length has changed. It keeps its centre, at once.
    pub fn resize(&mut self, old_length: i32, track: &Track) {
        let exact = track.centered_on(self.exact[1] + Fixed::from(old_length / 2));
        (self.exact, self.whole) = ([exact; 2], exact.floor());
        self.aim_anew(track);
    }

    pub fn step(&mut self, whole: i32, subpixel: Fixed, track: &Track, easing: Easing) {
        let (given, before) = (Fixed::from(whole) + subpixel, self.exact[1]);
        let (moved, whole_moved) = (given - self.given, whole.saturating_sub(self.given_whole));
        (self.given, self.given_whole) = (given, whole);
        // A target that stands still is followed to its whole pixel, so the view rests on one.
        self.target = [self.target[1], if moved == Fixed::ZERO { whole.into() } else { given }];
        self.push_focus(track, moved != Fixed::ZERO);

        let goal = self.goal_for(track);
        let eased = goal - easing.lag(self.goal - before, goal - self.goal);
        self.goal = goal;
        self.leeway = easing.lag(self.leeway, Fixed::ZERO);
        let (low, high) = self.keeping_target(track);
        // A goal that turns back during a step could carry the view past it and out of bounds.
        let eased = eased.clamp(before.min(goal), before.max(goal));
        self.exact = [before, eased.clamp(low - self.leeway, high + self.leeway)];
        self.pick_whole(whole_moved);
    }

    fn push_focus(&mut self, track: &Track, is_moving: bool) {
        let target = self.target[1];
        let zone = Fixed::from(track.dead_zone.max(0) / 2).min(track.slack());
        let (low, high) =
            (target - zone, target + if track.waiting { track.slack() } else { zone });
        if is_moving && !(low..=high).contains(&self.focus) {
            let (focus, farthest) =
                (self.focus.clamp(low, high), Fixed::from(track.look_ahead.max(0)));
            self.look = (self.look + (focus - self.focus) / 2).clamp(-farthest, farthest);
            self.focus = focus;
        } else {
            self.focus = Fixed::from(self.focus.round()).clamp(low, high);
            self.look = self.look.round().into();
        }
    }

    fn goal_for(&self, track: &Track) -> Fixed {
        let target = self.target[1];
        track.centered_on(
            (self.focus + self.look).clamp(target - track.slack(), target + track.slack()),
        )
    }

    /// The positions of the view that keep the target inside the margin, or else reach the goal.
    fn keeping_target(&self, track: &Track) -> (Fixed, Fixed) {
        let centered = self.target[1] - Fixed::from(track.length / 2);
        ((centered - track.slack()).min(self.goal), (centered + track.slack()).max(self.goal))
    }

    /// Of the two pixels around the exact view, takes the one that keeps the target where it was on
    /// the screen. Rounding each on its own would make it flick between two pixels.
    fn pick_whole(&mut self, target_moved: i32) {
        let [before, exact] = self.exact;
        let steady = self.whole.saturating_add(target_moved).clamp(exact.floor(), exact.ceil());
        if exact > before {
            self.whole = self.whole.max(steady);
        } else if exact < before {
            self.whole = self.whole.min(steady);
        }
    }
}
