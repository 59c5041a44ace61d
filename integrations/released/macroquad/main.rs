//! A macroquad game that takes only masks, movement and the camera from pixelpond.
//! Run with the arrow keys, and jump with Space. `game.rs` has all that uses pixelpond.

mod game;
#[cfg(test)]
mod tests;

use game::{GRID, Game, TILE, VIEW};
use macroquad::prelude::*;

macro_rules! picture {
    ($($path:literal),+) => {{
        let bytes = include_bytes!(concat!("../../", $($path),+));
        Image::from_file_with_format(bytes, None).expect("it is a PNG")
    }};
}

fn thorn() -> Image {
    picture!("art/thorn.png")
}

struct Art {
    /// Each with how fast it scrolls.
    backdrops: [(Texture2D, f32); 4],
    tiles: Texture2D,
    frog: Texture2D,
    thorn: Texture2D,
}

impl Art {
    fn load() -> Self {
        let texture = |image: Image| {
            let texture = Texture2D::from_image(&image);
            texture.set_filter(FilterMode::Nearest);
            texture
        };
        let backdrops = [
            (picture!("../crates/pixelpond/game/art/dawn-sky.png"), 0.0),
            (picture!("../crates/pixelpond/game/art/dawn-far.png"), 0.08),
            (picture!("../crates/pixelpond/game/art/dawn-mid.png"), 0.2),
            (picture!("../crates/pixelpond/game/art/dawn-near.png"), 0.4),
        ];
        Self {
            backdrops: backdrops.map(|(image, speed)| (texture(image), speed)),
            tiles: texture(picture!("../crates/pixelpond/game/art/tiles.png")),
            frog: texture(picture!("art/frog.png")),
            thorn: texture(thorn()),
        }
    }
}

/// The number in `tiles.png` of the picture for a cell.
fn tile_at(x: i32, y: i32) -> Option<i32> {
    let letter = |x: i32, y: i32| {
        let row = GRID[(y.max(0) as usize).min(GRID.len() - 1)].as_bytes();
        row[(x.max(0) as usize).min(row.len() - 1)]
    };
    let sides = [(0, -1, 1), (1, 0, 2), (0, 1, 4), (-1, 0, 8)];
    let open = sides.iter().filter(|(dx, dy, _)| b".-*".contains(&letter(x + dx, y + dy)));
    match (letter(x, y), letter(x, y - 1), letter(x, y + 1)) {
        (b'#', b'/', _) => Some(50),
        (b'#', b'\\', _) => Some(51),
        (b'#', ..) => Some(open.map(|side| side.2).sum()),
        (b'/', ..) => Some(48),
        (b'\\', ..) => Some(49),
        (b'-', ..) => Some(
            112 + i32::from(letter(x + 1, y) != b'-') + 2 * i32::from(letter(x - 1, y) != b'-'),
        ),
        (b'.', _, b'#') => Some(128 + x * 5 % 9),
        _ => None,
    }
}

fn draw_frame(sheet: &Texture2D, side: f32, number: i32, at: Vec2, flip_x: bool) {
    let columns = (sheet.width() / side) as i32;
    let corner = ivec2(number % columns, number / columns).as_vec2() * side;
    let source = Some(Rect::new(corner.x, corner.y, side, side));
    draw_texture_ex(
        sheet,
        at.x,
        at.y,
        WHITE,
        DrawTextureParams { source, flip_x, ..Default::default() },
    );
}

fn draw(game: &Game, art: &Art, faces_left: bool) {
    let floats = |point: pixelpond::Point| vec2(point.x as f32, point.y as f32);
    let eye = floats(game.camera.view().position);
    for (backdrop, speed) in &art.backdrops {
        let x = -(eye.x * speed).round().rem_euclid(backdrop.width());
        draw_texture(backdrop, x, 0.0, WHITE);
        draw_texture(backdrop, x + backdrop.width(), 0.0, WHITE);
    }
    for (cell, _) in game::cells() {
        if let Some(number) = tile_at(cell.x, cell.y) {
            draw_frame(&art.tiles, 16.0, number, floats(cell * TILE) - eye, false);
        }
    }
    for at in game.thorns.iter().map(|thorn| *thorn - eye) {
        let turned = DrawTextureParams { rotation: game.turn, ..Default::default() };
        draw_texture_ex(&art.thorn, at.x, at.y, WHITE, turned);
    }
    let frame = match game.is_grounded {
        true if game.velocity.x == 0.0 => 8,
        true => (get_time() * 14.0) as i32 % 6,
        false => 6 + i32::from(game.velocity.y > 0.0),
    };
    draw_frame(
        &art.frog,
        24.0,
        frame,
        floats(game.frog.position()) - vec2(7.0, 10.0) - eye,
        faces_left,
    );
}

fn window() -> Conf {
    let window_title = "pixelpond in macroquad".into();
    Conf { window_title, window_width: 1152, window_height: 648, ..Default::default() }
}

#[macroquad::main(window)]
async fn main() {
    let (art, mut game, mut faces_left) = (Art::load(), Game::new(&thorn()), false);
    let canvas = render_target(VIEW.x as u32, VIEW.y as u32);
    canvas.texture.set_filter(FilterMode::Nearest);
    let camera = Camera2D {
        render_target: Some(canvas.clone()),
        zoom: 2.0 / VIEW,
        target: VIEW / 2.0,
        ..Default::default()
    };
    while !is_key_pressed(KeyCode::Escape) {
        let run = f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left));
        faces_left = run < 0.0 || faces_left && run == 0.0;
        game.update(run, is_key_down(KeyCode::Space), get_frame_time().min(0.1));

        set_camera(&camera);
        draw(&game, &art, faces_left);
        set_default_camera();
        let screen = vec2(screen_width(), screen_height());
        let size = VIEW * (screen / VIEW).min_element().floor().max(1.0);
        let at = ((screen - size) / 2.0).floor();
        let enlarged = DrawTextureParams { dest_size: Some(size), ..Default::default() };
        draw_texture_ex(&canvas.texture, at.x, at.y, WHITE, enlarged);
        next_frame().await;
    }
}
