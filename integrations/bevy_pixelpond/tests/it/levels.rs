//! Levels as assets.

use std::path::Path;

use bevy_pixelpond::pixelpond::level::{LoadOptions, Which};
use bevy_pixelpond::pixelpond::{Frame, Level, Stage};

use super::*;

const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/pixelpond/game");

/// The built-in game's files, but for one.
fn game_without(left_out: &str) -> Dir {
    let files = Dir::default();
    for folder in ["", "art", "levels"] {
        for entry in std::fs::read_dir(Path::new(GAME).join(folder)).unwrap().flatten() {
            if entry.path().is_file() && entry.file_name() != left_out {
                let bytes = std::fs::read(entry.path()).unwrap();
                files.insert_asset(&Path::new(folder).join(entry.file_name()), bytes);
            }
        }
    }
    files
}

#[test]
fn a_tiled_level_is_the_same_as_from_disk() {
    let mut app = app(&game_without(""));
    let level = load(&mut app, "levels/meadow.tmx").unwrap();
    let from_disk = Level::load(format!("{GAME}/levels/meadow.tmx")).unwrap();
    assert_eq!((level.hash(), level.view_size()), (from_disk.hash(), from_disk.view_size()));
    assert_eq!(level.warnings(), from_disk.warnings());
    assert_eq!(&app.world().resource::<Ground>().terrain, from_disk.terrain());
    let objects = app.world_mut().query::<&LevelObject>().iter(app.world()).count();
    assert_eq!(objects, from_disk.objects().len());
}

#[test]
fn a_label_chooses_an_ldtk_level() {
    let path = format!("{GAME}/levels/ruins.ldtk");
    let options = LoadOptions { level: Which::Named("Guard".into()), ..default() };
    let from_disk = Level::load_from(&pixelpond::level::Disk, path, &options).unwrap();
    let level = load(&mut app(&game_without("")), "levels/ruins.ldtk#Guard").unwrap();
    assert_eq!((level.name(), level.hash()), ("Guard", from_disk.hash()));
}

#[test]
fn a_missing_picture_is_an_error_that_names_it() {
    let error = load(&mut app(&game_without("tiles.png")), "levels/meadow.tmx").unwrap_err();
    assert!(error.contains("tiles.png") && error.contains("missing"), "{error}");
}

#[test]
fn a_file_above_the_assets_folder_is_refused() {
    let files = Dir::default();
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="../tiles.tsx"/></map>"#;
    files.insert_asset_text("map.tmx".as_ref(), map);
    let error = load(&mut app(&files), "map.tmx").unwrap_err();
    assert!(error.contains("outside the assets folder"), "{error}");
}

#[test]
fn an_edited_level_takes_the_place_of_the_old_one() {
    let (mut app, _) = app_with_level("P.O.O\n#####");
    let handle = app.world().resource::<CurrentLevel>().0.clone();
    let edited = Level::from_text("P.O\n###").unwrap();
    let mut levels = app.world_mut().resource_mut::<Assets<LevelAsset>>();
    levels.insert(&handle, LevelAsset(edited.clone())).unwrap();
    assert_eq!(run::<LevelSpawned>(&mut app, 5).len(), 1);
    let objects = app.world_mut().query::<&LevelObject>().iter(app.world()).count();
    assert_eq!(objects, edited.objects().len());
}

#[test]
fn the_scenery_is_the_picture_that_pixelpond_draws() {
    let mut app = app(&game_without(""));
    let level = load(&mut app, "levels/meadow.tmx").unwrap();
    let mut scene = Stage::new(&level).scene_mut().clone();
    scene.reflectors_mut().clear();
    let camera = app.world_mut().spawn((Camera2d, projection(384.0, 216.0))).id();

    for x in [0, 701, 3000] {
        let view = pixelpond::Rect::new(x, 60, 384, 216);
        let center = rect_to_bevy(view).center().extend(0.0);
        app.world_mut().entity_mut(camera).insert(Transform::from_translation(center));
        app.update();
        let (mut expected, mut found) = (Frame::new(0, 0), Frame::new(view.w, view.h));
        scene.draw(view, &mut expected);

        let mut query = app.world_mut().query::<(&Sprite, &GlobalTransform)>();
        let mut pieces: Vec<_> =
            query.iter(app.world()).filter(|it| it.0.custom_size.is_none()).collect();
        assert!(pieces.len() < 90, "far pieces are dropped, but there are {}", pieces.len());
        pieces.sort_by(|a, b| a.1.translation().z.total_cmp(&b.1.translation().z));
        for (sprite, transform) in pieces {
            let image = app.world().resource::<Assets<Image>>().get(&sprite.image).unwrap();
            let corner =
                to_pixelpond(transform.translation().xy() + image.size_f32() * vec2(-0.5, 0.5));
            let picture = pixelpond::Image::from_rgba(
                image.width(),
                image.height(),
                image.data.as_ref().unwrap(),
            );
            found.image(&picture.unwrap(), corner - view.position());
        }
        // Translucent layers are rounded once more on the way.
        let errors = std::iter::zip(found.pixels(), expected.pixels()).map(|(a, b)| a.abs_diff(*b));
        assert!(errors.max() <= Some(3), "at x = {x}");
    }
}
