//! A platformer with rules of its own: a frog swings from flies by its tongue.

use pixelpond::game::Look;
use pixelpond::level::Kind;
use pixelpond::*;

const TONGUE: Button = Button::custom(0, "tongue", &["X", "K", "MouseLeft", "PadWest"]);
const REACH: Fixed = Fixed::from_int(104);
const PULL: Fixed = Fixed::ratio(1, 4);

#[derive(Clone)]
struct Swing {
    level: Level,
    frog: Hero,
    home: Point,
    held: Option<Point>,
    outcome: Outcome,
}
stable_hash!(Swing { frog, home, held, outcome } skip { level });

impl Swing {
    /// The nearest fly that is within reach, and not far behind the frog.
    fn target(&self) -> Option<Point> {
        let distance = |fly: &Point| Vector::from(*fly - self.frog.center()).length();
        let ahead = |fly: &Point| (fly.x - self.frog.center().x) * self.frog.facing() > -12;
        let flies = self.level.objects_of(Kind::Pickup).map(|fly| fly.rect.center());
        flies.filter(ahead).min_by_key(distance).filter(|fly| distance(fly) < REACH)
    }
}

impl Rules for Swing {
    fn start(level: &Level) -> Self {
        let frog = level.hero();
        let (home, outcome) = (level.spawn(), Outcome::Playing);
        Self { level: level.clone(), frog, home, held: None, outcome }
    }

    fn step(&mut self, controls: &[Controls], events: &mut Vec<Event>) {
        if controls[0].holds(TONGUE) {
            self.held = self.held.or(self.target());
        } else if self.held.take().is_some() {
            self.frog.add_impulse((0, -2));
        }
        if let Some(fly) = self.held {
            // The tongue never stretches, and always shortens a little.
            let inward = Vector::from(fly - self.frog.center()).with_length(Fixed::ONE);
            let stretch = -self.frog.velocity().dot(inward);
            self.frog.add_impulse(inward * (stretch.max(Fixed::ZERO) + PULL));
        }
        let step = self.frog.step(self.level.terrain(), controls[0].into());
        events.extend(Event::of_step(&step, &self.frog));
        let body = self.frog.rect();
        let touched = |kind| self.level.objects_of(kind).find(|it| it.rect.overlaps(body));
        self.home = touched(Kind::Checkpoint).map_or(self.home, |it| it.rect.bottom_center());
        if touched(Kind::Exit).is_some() && self.outcome != Outcome::Won {
            self.outcome = Outcome::Won;
            events.push(Event::new(Event::WIN, self.frog.center()));
        } else if step.contacts().hazard {
            events.push(Event::new(Event::DIE, self.frog.center()));
            self.frog.respawn(self.home);
            self.held = None;
        }
    }

    fn status(&self) -> Status {
        Status::from(&self.frog).with_outcome(self.outcome)
    }

    fn draw(&self, stage: &mut Stage) {
        for object in self.level.objects() {
            let tag = if object.rect.bottom_center() == self.home { "on" } else { "off" };
            let name = object.kind().filter(|&kind| kind != Kind::Start).map(Kind::name);
            name.map(|name| stage.sprite(Look::new(name).tag(tag), object.rect));
        }
        if let Some(fly) = self.held.or(self.target()) {
            stage.glow(fly, 48, Color::hex(0xffcb47));
        }
        if let Some(fly) = self.held {
            for (lip, color) in [(Point::ZERO, 0x472c42), (Point::new(1, 0), 0xff6688)] {
                stage.line(self.frog.center() + lip, fly + lip, Color::hex(color));
            }
        }
        if self.frog.feet().x < 176 {
            stage.bubble("Jump, and hold\n{tongue} to swing", (140, 104));
        }
        stage.hero(&self.status());
    }

    fn buttons() -> Vec<Button> {
        vec![Button::LEFT, Button::RIGHT, Button::UP, Button::DOWN, Button::JUMP, TONGUE]
    }
}

fn main() -> std::process::ExitCode {
    run::<Swing>(assets!("$CARGO_MANIFEST_DIR/platformer/assets"))
}

#[cfg(test)]
mod tests;
