//! The boxes of the ready-made rules, for the designer's overlay.

use pixelpond_level::Kind;

use super::Platformer;
use crate::Outline;

pub(super) fn outline(game: &Platformer, add: &mut dyn FnMut(Outline)) {
    let layout = &game.layout;
    let solids = game.world.solids.iter().filter(|(_, solid)| solid.is_active());
    let squares = game.world.squares.iter().map(|square| square.rect());
    solids.map(|(_, solid)| solid.rect()).chain(squares).for_each(|rect| add(Outline::Solid(rect)));

    let saws = layout.saws.iter().map(|saw| saw.rect(game.tick));
    let beams = layout.lasers.iter().filter_map(|laser| game.beam(laser));
    let rockets = game.rockets.iter().filter(|rocket| rocket.is_flying());
    let enemies = game.enemies.iter().zip(&layout.enemies);
    let enemies = enemies.filter(|(_, post)| !game.marks.is_on(post.piece));
    saws.chain(beams)
        .chain(rockets.map(|rocket| rocket.rect(layout)))
        .chain(enemies.map(|(enemy, _)| enemy.body.rect()))
        .for_each(|rect| add(Outline::Hazard(rect)));

    for (index, piece) in layout.pieces.iter().enumerate() {
        match piece.kind {
            Kind::Pickup | Kind::Key if !game.marks.get(index).is_fresh() => {}
            Kind::Pickup
            | Kind::Key
            | Kind::Exit
            | Kind::Checkpoint
            | Kind::Spring
            | Kind::Switch => {
                add(Outline::Sensor(piece.rect));
            }
            _ => {}
        }
    }
    game.cube.iter().for_each(|cube| add(Outline::Sensor(cube.rect)));
}
