//! The tiles of text and PNG levels, which have a meaning and a shape but no art.

use crate::art;
use crate::map::{Cell, Content, Grid, Label, Layer, LayerKind, Map, Part, Style, Tile};
use crate::meaning::Meaning;
use crate::properties::Value;
use crate::shape::{Shape, rasterize};
use pixelpond_geom::{Rect, Size};
use pixelpond_physics::Role;
use pixelpond_render::Color;

/// The night sky behind a level that has no art.
pub(crate) const SKY: Color = Color::rgb(26, 28, 44);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Full,
    /// Rising to the right.
    Slope,
    /// Pointing up: a tall one between two short ones, which leaves the upper corners clear.
    Spikes,
    /// The upper half.
    Slab,
}

pub(crate) fn tile(name: &str, meaning: Meaning, form: Form, side: i32) -> Tile {
    let sixteenths: &[[i32; 2]] = match form {
        Form::Full => &[],
        Form::Slope => &[[0, 16], [16, 0], [16, 16]],
        Form::Spikes => &[[0, 16], [2, 7], [5, 13], [8, 1], [11, 13], [14, 7], [16, 16]],
        Form::Slab => &[[0, 0], [16, 0], [16, 8], [0, 8]],
    };
    let corners = sixteenths.iter().map(|corner| corner.map(|n| f64::from(n * side) / 16.0));
    let shape = (form != Form::Full).then(|| Shape::polygon(corners.collect::<Vec<_>>()));
    let size = Size::new(side, side);
    let drawn = match meaning {
        Meaning::Terrain(Role::OneWay) => Shape::rectangle(Rect::new(0, 0, side, side / 4)),
        _ => shape.clone().unwrap_or(Shape::rectangle(size.into())),
    };
    let picture = art::stand_in(meaning, &rasterize(&[drawn.figure()], size.into()));
    let properties = [("role", Value::Text(meaning.name().to_owned()))].into_iter().collect();
    Tile {
        label: Label { properties, ..Label::named(name) },
        size,
        frames: picture.map(|picture| (picture, 0)).into_iter().collect(),
        is_plain: true,
        shapes: shape.map(|shape| (Label::default(), shape)).into_iter().collect(),
        ..Tile::default()
    }
}

/// Adds the one layer that such a level has.
pub(crate) fn add_cells(map: &mut Map, size: Size, cells: Vec<Cell>) {
    let content = Content::Grid(Grid::single(map.tile_size, size.into(), cells));
    let parts = vec![Part { style: Style::default(), content }];
    map.layers.push(Layer::new(Label::named("cells"), LayerKind::Grid, parts));
}
