//! Leapfrog: two frogs race for a gem, and landing on the other's head takes one of theirs.
//!
//! These are ordinary `Rules`. Nothing in them knows of the network.

use pixelpond::game::Look;
use pixelpond::level::Kind;
use pixelpond::*;

const ARENA: &str = "
view: 384x224
........................
........................
...........O............
.........------.........
..O..................O..
.----..............----.
........................
......---...O..---......
..P.....................
####\\O............O/####
#######~~~~~~~~~~#######
#######~~~~~~~~~~#######
########~~~~~~~~########
########################";
const TINTS: [Color; 2] = [Color::WHITE, Color::hex(0xff90c0)];

pub fn arena() -> Level {
    Level::from_text(ARENA).expect("the arena is a level")
}

#[derive(Clone)]
pub struct Leapfrog {
    level: Level,
    frogs: [Hero; 2],
    pub scores: [u32; 2],
    gem: Rect,
    rng: Rng,
}
stable_hash!(Leapfrog { frogs, scores, gem, rng } skip { level });

impl Leapfrog {
    fn move_gem(&mut self) {
        let places = self.level.objects_of(Kind::Pickup).map(|object| object.rect);
        let others: Vec<_> = places.filter(|&place| place != self.gem).collect();
        self.gem = others[self.rng.range(0..others.len() as i32) as usize];
    }

    fn stomp(&mut self, upper: usize, events: &mut Vec<Event>) {
        let (top, under) = (&self.frogs[upper], self.frogs[1 - upper].rect());
        let is_falling = top.velocity().y > self.frogs[1 - upper].velocity().y.max(Fixed::ONE);
        if is_falling && top.rect().overlaps(under) && top.feet().y <= under.center().y {
            events.push(Event::new(Event::STOMP, top.feet()));
            self.frogs[upper].launch(48);
            self.frogs[1 - upper].lock_input(30);
            let taken = self.scores[1 - upper].min(1);
            self.scores[1 - upper] -= taken;
            self.scores[upper] += taken;
        }
    }
}

impl Rules for Leapfrog {
    fn start(level: &Level) -> Self {
        let (left, tuning) = (level.spawn(), level.tuning());
        let mut frogs = [left, Point::new(level.bounds().right() - left.x, left.y)]
            .map(|feet| Hero::new(feet, tuning.clone()).expect("loading checks the tuning"));
        frogs[1].set_facing(-1);
        let places = level.objects_of(Kind::Pickup).map(|object| object.rect);
        let off_center =
            |rect: &Rect| Vector::from(rect.center() - level.bounds().center()).length();
        let gem = places.min_by_key(off_center).expect("the arena has gems");
        Self { level: level.clone(), frogs, scores: [0; 2], gem, rng: Rng::new(5) }
    }

    fn step(&mut self, controls: &[Controls], events: &mut Vec<Event>) {
        let mut is_taken = false;
        for ((frog, score), &controls) in self.frogs.iter_mut().zip(&mut self.scores).zip(controls)
        {
            let step = frog.step(self.level.terrain(), controls.into());
            events.extend(Event::of_step(&step, frog));
            // In a tie both score, so that neither side is favoured.
            if step.trail().touches_rect(self.gem) {
                (*score, is_taken) = (*score + 1, true);
            }
        }
        if is_taken {
            events.push(Event::new(Event::PICKUP, self.gem.center()));
            self.move_gem();
        }
        self.stomp(0, events);
        self.stomp(1, events);
    }

    fn status(&self) -> Status {
        Status::from(&self.frogs[0])
    }

    fn draw(&self, stage: &mut Stage) {
        stage.glow(self.gem.center(), 40, Color::hex(0xffcb47));
        stage.sprite("pickup", self.gem);
        for (side, (frog, tint)) in self.frogs.iter().zip(TINTS).enumerate() {
            let look = Look::new("hero").tag(Status::from(frog).state).mirrored(frog.facing() < 0);
            stage.sprite(look, frog.rect()).tint = tint;
            let (x, style) = ([8, stage.hud_size().w - 36][side], Stage::text_style(tint));
            stage.hud_styled(format_args!("★ {}", self.scores[side]), (x, 6), style);
        }
    }
}
