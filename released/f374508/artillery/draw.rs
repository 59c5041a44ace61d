//! What is seen of the duel.

use pixelpond::game::Look;
use pixelpond::{Color, Point, Rect, Size, Stage, Status};

use crate::acorn::{Acorn, FULL_POWER, Throw};
use crate::{Duel, Frog, HEALTH, Phase};

const INK: Color = Color::hex(0x0e0f22);
const GOLD: Color = Color::hex(0xffcb47);
const SIDES: [Color; 2] = [Color::WHITE, Color::hex(0xff90c0)];

pub fn duel(duel: &Duel, stage: &mut Stage) {
    for (frog, tint) in duel.frogs.iter().zip(SIDES).filter(|(frog, _)| frog.health > 0) {
        let look = Look::new("hero").tag(Status::from(&frog.hero).state);
        stage.sprite(look.mirrored(frog.hero.facing() < 0), frog.hero.rect()).tint = tint;
        bar(
            stage,
            frog.hero.center() - Point::new(0, 16),
            frog.health,
            HEALTH,
            Color::hex(0xa6eba4),
        );
    }
    if let Some(acorn) = duel.acorn {
        stage.glow(acorn.at.round(), 24, GOLD);
        disc(stage, acorn.at.round(), 6, INK);
        disc(stage, acorn.at.round(), 4, Color::hex(0xe88a3a));
    } else if duel.phase == Phase::Aiming {
        aim(&duel.frogs[usize::from(duel.turn)], stage);
    }
    if let Some((at, tick)) = duel.burst.filter(|(_, tick)| duel.tick - tick < 36) {
        let look = Look::new("explosion").age((duel.tick - tick).into());
        stage.sprite(look, Rect::around(at, Size::new(32, 32)));
    }
    stage.hud_text("Wind", (6, 5));
    for gust in 0..duel.wind.abs() {
        let arrow = if duel.wind < 0 { "◀" } else { "▶" };
        stage.hud_styled(arrow, (34 + 7 * gust, 5), Stage::text_style(GOLD));
    }
    if duel.burst.is_none() && duel.turn == 0 && duel.acorn.is_none() {
        let help = "{up} {down} to aim\nHold {throw}, then let go";
        stage.bubble(help, duel.frogs[0].hero.center() - Point::new(0, 56));
    }
}

fn aim(frog: &Frog, stage: &mut Stage) {
    let (center, power) = (frog.hero.center(), frog.throw.power);
    let way = Acorn::thrown(center, frog.hero.facing(), Throw { power: 0, ..frog.throw }).velocity;
    for dot in 0..6 {
        let at = center + (way * (14 + 6 * dot)).round();
        disc(stage, at, 4, INK);
        disc(stage, at, 2, if power * 6 > FULL_POWER * dot { GOLD } else { Color::WHITE });
    }
    if power > 0 {
        bar(stage, center - Point::new(0, 21), power, FULL_POWER, GOLD);
    }
}

fn bar(stage: &mut Stage, center: Point, value: i32, most: i32, color: Color) {
    let full = Rect::around(center, Size::new(20, 2));
    stage.fill(full.grown(1, 1), INK);
    stage.fill(Rect { w: (full.w * value / most).max(1), ..full }, color);
}

fn disc(stage: &mut Stage, center: Point, width: i32, color: Color) {
    let (square, corner) = (Rect::around(center, Size::new(width, width)), i32::from(width > 2));
    stage.fill(square.grown(-corner, 0), color);
    stage.fill(square.grown(0, -corner), color);
}
