use std::time::Duration;

use pixelpond_geom::{Fixed, Flip, Point, Rect, Rng, Size, Vector};
use pixelpond_render::*;

use crate::random::{self, BLUE, RED, WORLD, color, drawn, flip, pick, points, rect, solid};

fn alone(layer: Layer) -> Scene {
    let mut scene = Scene::new();
    scene.add_layer(layer);
    scene
}

#[test]
fn tiles_equal_one_sprite_for_each_cell_in_render_order() {
    for seed in 0..40 {
        let rng = &mut Rng::new(seed);
        let (tiles, tick) = (random::tiles(rng), seed * 3);
        let mut cells: Vec<_> = points(Rect::new(-20, -20, 50, 50)).collect();
        cells.sort_by_key(|&(x, y)| match tiles.order {
            RenderOrder::RightDown => (y, x),
            RenderOrder::RightUp => (-y, x),
            RenderOrder::LeftDown => (y, -x),
            RenderOrder::LeftUp => (-y, -x),
        });
        let mut expected = Scene::new();
        for (column, row) in cells {
            let (cell, Size { w, h }) = (tiles.get(column, row), tiles.cell_size());
            if let Some(tile) = cell.number().and_then(|number| tiles.tile_set().get(number)) {
                let image = tile.animation().image_at(tick);
                let corner =
                    Point::new(column * w, (row + 1) * h - cell.flip().size(image.size()).h);
                expected.sprite(image, corner + tile.offset).flip(cell.flip());
            }
        }
        let mut scene = alone(Layer::tiles(tiles));
        scene.tick = tick;
        for view in [WORLD, random::rect(rng, 50)] {
            assert_eq!(drawn(&scene, view), drawn(&expected, view), "seed {seed}");
        }
    }
}

#[test]
fn a_larger_tile_set_after_drawing_is_not_cut_off_and_clones_keep_their_cells() {
    let set: TileSet = [solid(8, 8, RED), solid(80, 8, BLUE)].into_iter().map(Tile::new).collect();
    let mut tiles = TileLayer::new(set, Size::new(8, 8));
    tiles.set(0, 0, Cell::new(0, Flip::NONE));
    let mut scene = alone(Layer::tiles(tiles));
    let (before, view) = (scene.clone(), Rect::new(70, 0, 1, 1));
    assert_eq!(drawn(&scene, view).get(0, 0), Color::CLEAR);
    scene.layers_mut()[0].tile_layer_mut().unwrap().set(0, 0, Cell::new(1, Flip::NONE));
    assert_eq!(drawn(&scene, view).get(0, 0), BLUE);
    assert_eq!(drawn(&before, view).get(0, 0), Color::CLEAR);
}

#[test]
fn placed_sprites_keep_their_order_across_buckets() {
    for seed in 0..20 {
        let rng = &mut Rng::new(seed);
        let mut sprites: Vec<_> = (0..80).map(|_| random::sprite(rng)).collect();
        sprites[40] = Sprite::new(&solid(2, 2, BLUE.with_alpha(99)), (-900, -900));
        sprites[40].transform.scale = (999, 999).into();
        let mut expected = Scene::new();
        for sprite in &sprites {
            expected.add_sprite(sprite.clone()).z = 0;
        }
        assert_eq!(
            drawn(&alone(Layer::sprites(sprites)), WORLD),
            drawn(&expected, WORLD),
            "seed {seed}"
        );
    }
}

#[test]
fn pictures_repeat_along_the_axes_asked_for() {
    let image = random::image_with(&mut Rng::new(3), 12, &[255]);
    let Size { w, h } = image.size();
    for repeat in [Repeat::NONE, Repeat::X, Repeat::Y, Repeat::BOTH] {
        let mut layer = Layer::image(&image, repeat);
        layer.offset = Point::new(5, -3);
        let frame = drawn(&alone(layer), WORLD);
        let wrap = |at: i32, side, repeats| if repeats { at.rem_euclid(side) } else { at };
        for (x, y) in points(WORLD) {
            let expected = image.get(wrap(x - 5, w, repeat.x), wrap(y + 3, h, repeat.y));
            assert_eq!(frame.get(x - WORLD.x, y - WORLD.y), expected);
        }
    }
}

#[test]
fn parallax_counts_from_the_centre_of_the_view() {
    let mut layer = Layer::image(&solid(1, 1, RED), Repeat::NONE);
    layer.parallax = Vector::new(Fixed::HALF, Fixed::ZERO);
    layer.parallax_origin = Point::new(10, 0);
    let (scene, view) = (alone(layer), Rect::new(-10, 500, 100, 100));
    let mut frame = drawn(&scene, view);
    assert_eq!(frame.get(25, 50), RED);
    scene.draw_only(Content::World, view, &mut frame);
    assert_eq!(frame, Frame::new(100, 100));
}

#[test]
fn holes_show_what_is_behind_a_diggable_layer_and_spare_the_others() {
    let mut scene = alone(Layer::fill(BLUE));
    let mut ground = Layer::fill(RED);
    ground.diggable = true;
    scene.add_layer(ground);
    let (crater, pit) = (random::mask(&mut Rng::new(8)), Rect::new(-30, -10, 30, 30));
    scene.hole(crater.at(-20, -9));
    scene.hole_rect(pit);
    let frame = drawn(&scene, WORLD);
    for (x, y) in points(WORLD) {
        let dug = crater.get(x + 20, y + 9) || pit.contains(Point::new(x, y));
        assert_eq!(frame.get(x - WORLD.x, y - WORLD.y), if dug { BLUE } else { RED });
    }
    scene.clear_sprites();
    assert_eq!(drawn(&scene, pit).get(5, 5), RED);
}

fn one_tile(color: Color) -> Layer {
    let mut tiles =
        TileLayer::new(TileSet::from_iter([Tile::new(solid(1, 1, color))]), Size::new(1, 1));
    tiles.set(0, 0, Cell::new(0, Flip::NONE));
    Layer::tiles(tiles)
}

#[test]
fn exported_tiles_keep_the_colour_of_faint_layers_and_leave_out_the_rest() {
    let mut faint = one_tile(Color::rgb(201, 99, 13));
    faint.opacity = Fixed::ratio(1, 20);
    faint.parallax = Vector::ZERO;
    let mut scene = alone(faint);
    scene.background = BLUE;
    scene.add_layer(Layer::fill(RED));
    scene.sprite(&solid(1, 1, RED), (0, 0));
    let hidden = scene.add_layer(one_tile(RED));
    scene.layers_mut()[hidden].visible = false;
    assert_eq!(scene.tiles_to_rgba(Rect::new(0, 0, 2, 1)).unwrap(), [201, 99, 13, 11, 0, 0, 0, 0]);
    assert!(scene.tiles_to_rgba(Rect::new(0, 0, MAX_SIDE + 1, 1)).is_err());
}

#[test]
fn exported_tiles_blend_as_a_frame_does() {
    let rng = &mut Rng::new(2);
    for _ in 0..500 {
        let mut scene = alone(one_tile(random::color(rng).with_alpha(255)));
        let mut top = one_tile(random::color(rng));
        top.opacity = rng.fraction();
        scene.add_layer(top);
        let view = Rect::new(0, 0, 1, 1);
        let (exported, frame) =
            (scene.tiles_to_rgba(view).unwrap(), drawn(&scene, view).into_rgba());
        assert!(
            exported.iter().zip(&frame).all(|(a, b)| a.abs_diff(*b) <= 1),
            "{exported:?} {frame:?}"
        );
    }
}

#[test]
fn animations_follow_their_frame_times_and_tags() {
    let strip = Image::from_fn(4, 1, |x, _| Color::rgb(x as u8, 0, 0)).unwrap();
    let mut sheet = SpriteSheet::from_grid(&strip, Size::new(1, 1), Duration::from_millis(50));
    let shown = |animation: &Animation| {
        [0, 2, 3, 6, 9, 12, 15, 18].map(|tick| animation.image_at(tick).get(0, 0).r)
    };
    assert_eq!(shown(&sheet.animation().unwrap()), [0, 0, 1, 2, 3, 0, 1, 2]);
    assert_eq!(shown(&sheet.animation().unwrap().once()), [0, 0, 1, 2, 3, 3, 3, 3]);
    assert_eq!(
        shown(sheet.add_tag("a", 1..=3, Direction::PingPong).unwrap()),
        [1, 1, 2, 3, 2, 1, 2, 3]
    );
    assert_eq!(
        shown(sheet.add_tag("b", 1..=2, Direction::Reverse).unwrap()),
        [2, 2, 1, 2, 1, 2, 1, 2]
    );
    let looped = sheet.tag("a").unwrap().clone();
    assert_eq!([0, 3, 6, 9].map(|tick| looped.frame_at(tick)), [1, 2, 3, 2]);
    assert_eq!(shown(&looped.clone().stopping_after(0)), [1; 8]);
    assert_eq!(shown(&looped.clone().stopping_after(3)), [1, 1, 2, 3, 3, 3, 3, 3]);
    assert_eq!(shown(&looped.stopping_after(6)), [1, 1, 2, 3, 2, 1, 2, 2]);
    assert!(sheet.add_tag("c", 2..=4, Direction::Forward).is_none());
    assert_eq!(shown(&Animation::new(vec![(strip, Duration::ZERO); 2]).unwrap()), [0; 8]);
}

/// A clip keeps a layer from being drawn together with others.
#[test]
fn layers_on_one_grid_equal_the_same_drawn_one_by_one() {
    for seed in 0..40 {
        let (mut rng, mut together, mut apart) = (Rng::new(seed), Scene::new(), Scene::new());
        let side = pick(&mut rng, &[3, 8]);
        let tile = |_| {
            let (alphas, short) =
                (pick(&mut rng, &[&[255][..], &[255], &[0, 255], &[90, 255]]), rng.range(0..4) / 3);
            let pixel = |_, _| color(&mut rng).with_alpha(pick(&mut rng, alphas));
            Tile::new(Image::from_fn(side as u32, (side - short) as u32, pixel).unwrap())
        };
        let set: TileSet = (0..40).map(tile).collect();
        (together.background, apart.background) = [color(&mut rng); 2].into();
        for _ in 0..rng.range(1..7) {
            let (mut tiles, share) =
                (TileLayer::new(set.clone(), Size::new(side, side)), rng.range(1..11));
            let cell = |_| {
                Some(Cell::new(rng.range(0..42) as u32, flip(&mut rng)))
                    .filter(|_| rng.chance(share, 10))
                    .unwrap_or_default()
            };
            tiles.set_cells(Rect::new(-20, -10, 40, 20), &(0..800).map(cell).collect::<Vec<_>>());
            let mut layer = Layer::tiles(tiles);
            layer.offset.x = rng.range(0..6) / 5;
            together.add_layer(layer.clone());
            layer.clip = Some(WORLD.grown(999, 999));
            apart.add_layer(layer);
        }
        let (view, mut frames) = (rect(&mut rng, 300), [(); 2].map(|()| Frame::new(0, 0)));
        together.draw(view, &mut frames[0]);
        apart.draw(view, &mut frames[1]);
        assert!(frames[0] == frames[1], "seed {seed}");
    }
}
