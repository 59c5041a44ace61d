//! A square's own motion: gravity, floating, bouncing, sliding and falling asleep.

use pixelpond_geom::{Fixed, Point, Rect, Size, TICKS_PER_SECOND, Vector};

use crate::area::Y;
use crate::mover::{Probe, Stops, Walker};
use crate::shape::Form;
use crate::squares::{Sleep, Square, SquareEvent, SquareSettings, Squares};
use crate::stride::{Gait, Stride};
use crate::terrain::Plane;
use crate::{Contact, Contacts, Solids, Terrain};

/// The settings, per tick.
struct Forces {
    gravity: Fixed,
    max_fall: Fixed,
    bounce: Fixed,
    friction: Fixed,
    kept_in_water: Fixed,
    /// How many rows of a floating square are under water.
    draught: i32,
}

impl Forces {
    fn new(settings: &SquareSettings) -> Self {
        let gravity = settings.gravity / (TICKS_PER_SECOND * TICKS_PER_SECOND);
        Self {
            gravity,
            max_fall: settings.max_fall_speed / TICKS_PER_SECOND,
            bounce: settings.bounce,
            friction: gravity * settings.friction,
            kept_in_water: Fixed::ONE - settings.water_drag,
            draught: (settings.density * settings.size_px).round().max(1),
        }
    }

    /// Applies one tick to a square with `depth` rows under water.
    fn apply(&self, square: &mut Square, depth: i32) {
        let velocity = &mut square.velocity;
        if square.is_grounded {
            velocity.x = velocity.x.approach(Fixed::ZERO, self.friction);
        }
        velocity.y += self.gravity;
        if depth > 0 {
            velocity.y -= self.gravity * depth / self.draught;
            *velocity = *velocity * self.kept_in_water;
            // Whole pixels make buoyancy lag, which would keep a square bobbing for ever.
            if depth == self.draught && velocity.y.abs() <= self.gravity * 2 {
                velocity.y = Fixed::ZERO;
            }
            if velocity.x.abs() < Fixed::ratio(1, 64) {
                velocity.x = Fixed::ZERO;
            }
        }
        velocity.y = velocity.y.min(self.max_fall);
    }

    /// The speed after hitting something at `speed`. Small bounces would only be jitter.
    fn rebound(&self, speed: Fixed) -> Fixed {
        let back = -speed * self.bounce;
        if back.abs() > self.gravity * 2 { back } else { Fixed::ZERO }
    }
}

impl Squares {
    pub(super) fn fall(&mut self, terrain: &Terrain, solids: &Solids, bystanders: &[Rect]) {
        let forces = Forces::new(&self.settings);
        for index in 0..self.len() {
            let mut square = self.squares[index];
            if square.sleep == Sleep::Deep {
                continue;
            }
            let probe = Probe { bystanders, ..self.probe(terrain, solids, square.position) };
            if square.sleep == Sleep::Light
                && matches!(probe.below(square.position, Stops::FLOOR), Some(Contact::Solid(_)))
            {
                continue;
            }
            let surface = terrain.scan::<Y>(Plane::WATER, square.area(), 1).map(|(gap, _)| gap);
            let depth = surface.map_or(0, |gap| square.size - gap);
            let entry_speed = square.velocity.y;
            forces.apply(&mut square, depth);

            let contacts = travel(probe, &mut square);
            let to = square.position + contacts.moved;
            let hold = match depth > forces.draught {
                true => probe.scan::<Y>(to, -1, 1, Stops::SOLID).map(|hit| hit.contact),
                false => contacts.floor,
            };
            if let Some(gap) = surface.filter(|_| !square.is_wet) {
                let at = Point::new(square.rect().center().x, square.position.y + gap);
                let (square, speed) = (square.id, entry_speed);
                self.scratch.events.push(SquareEvent::Splashed { square, at, speed });
            }
            square.is_wet = surface.is_some();
            self.collide(&forces, &mut square, &contacts);
            square.sleep = Sleep::Awake;
            if to == square.previous && contacts.moved == Point::ZERO {
                settle(&mut square, hold, depth == forces.draught, forces.gravity);
            }
            self.has_sleepers |= square.is_asleep();
            self.squares[index] = square;
            self.place(index, to);
        }
    }

    pub(super) fn probe<'a>(
        &'a self,
        terrain: &'a Terrain,
        solids: &'a Solids,
        at: Point,
    ) -> Probe<'a> {
        let size = Size::new(self.settings.size_px, self.settings.size_px);
        Probe::new((terrain, solids, self).into(), Form::of_box(size), at)
    }

    fn collide(&mut self, forces: &Forces, square: &mut Square, contacts: &Contacts) {
        let Vector { x, y } = square.velocity;
        if contacts.wall.is_some() {
            square.velocity.x = forces.rebound(x);
        }
        if contacts.ceiling.is_some() {
            square.velocity.y = Fixed::ZERO;
        }
        square.is_grounded = contacts.floor.is_some() && y >= Fixed::ZERO;
        let Some(floor) = contacts.floor.filter(|_| square.is_grounded) else { return };
        // A stack in free fall falls as one, whichever square moves first.
        let receding = match floor {
            Contact::Square(id) => self.get(id).map_or(Fixed::ZERO, |below| below.velocity.y),
            _ => Fixed::ZERO,
        };
        let receding = receding.clamp(Fixed::ZERO, y);
        let speed = y - receding;
        square.velocity.y = receding + forces.rebound(speed);
        if speed > forces.gravity * 2 {
            let at = square.rect().moved(contacts.moved).bottom_center();
            self.scratch.events.push(SquareEvent::Landed { square: square.id, at, speed });
        }
    }
}

fn travel(probe: Probe<'_>, square: &mut Square) -> Contacts {
    let (size, gait) = (square.rect().size(), Gait::default());
    let stride = Stride::new(square.position, size, gait, &mut square.subpixel, square.velocity);
    // One look at the broad phase tells whether the terrain is all that matters.
    let (reach, mut is_alone) = (stride.reach_on_slopes(), true);
    probe.each_obstacle(reach, |other| {
        is_alone &= other.contact == Contact::Square(square.id) || !other.area.overlaps(reach);
    });
    let probe = match is_alone {
        true => Probe::new(probe.around.terrain.into(), probe.form, probe.start),
        false => probe,
    };
    let shortcut = if is_alone { stride.shortcut(&probe.around, &mut |_| {}) } else { None };
    let contacts = shortcut.unwrap_or_else(|| Walker::new(probe, gait, |_| {}).travel(&stride));
    square.subpixel.stop_at(&contacts);
    contacts
}

/// Puts a square that has not moved to sleep, if it floats or `hold` keeps it where it is.
fn settle(square: &mut Square, hold: Option<Contact>, is_afloat: bool, gravity: Fixed) {
    let Vector { x, y } = square.velocity;
    square.sleep = match hold {
        _ if x != Fixed::ZERO => return,
        _ if is_afloat && y == Fixed::ZERO => Sleep::Deep,
        Some(Contact::Solid(_)) if square.is_grounded && y == Fixed::ZERO => Sleep::Light,
        Some(Contact::Cell(_) | Contact::Square(_)) if y == Fixed::ZERO => Sleep::Deep,
        Some(Contact::Cell(_) | Contact::Square(_)) if square.is_wet && y.abs() <= gravity => {
            Sleep::Deep
        }
        _ => return,
    };
    square.velocity.y = Fixed::ZERO;
}
