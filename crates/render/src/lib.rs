//! Draws 2D scenes into a pixel buffer with integer code, so that a frame is the same bytes in a
//! window, in a test and on a server.
//!
//! A [`Scene`] holds [`Layer`]s, [`Sprite`]s, [`Light`]s and [`Reflector`]s in world coordinates. A [`Camera`]
//! picks a [`View`] of it, and [`Scene::draw`] fills a [`Frame`]. Each works without the others.
//!
//! ```
//! use pixelpond_geom::{Point, Rect};
//! use pixelpond_render::{Camera, Color, Frame, Image, Reflector, Scene};
//!
//! let mut scene = Scene::new();
//! scene.background = Color::hex(0x1b2440);
//! scene.add_reflector(Reflector::water(Rect::new(0, 120, 640, 60)));
//!
//! let hero = Image::from_fn(10, 14, |_, _| Color::hex(0xffb454))?;
//! let mut frame = Frame::new(320, 180);
//! let mut camera = Camera::new(frame.size(), Rect::new(0, 0, 640, 180));
//! for tick in 0..60 {
//!     let position = Point::new(2 * tick, 100);
//!     camera.follow(position);
//!     scene.tick += 1;
//!     scene.clear_sprites();
//!     scene.sprite(&hero, position);
//!     scene.draw(camera.view(), &mut frame);
//! }
//! assert_ne!(frame.get(123, 131), frame.get(100, 131)); // the hero, in the water
//! # Ok::<(), pixelpond_render::ImageError>(())
//! ```

mod animation;
mod area;
mod bits;
mod blend;
mod camera;
mod canvas;
mod color;
mod font;
mod frame;
mod image;
mod kernel;
mod layer;
mod light;
mod overlay;
mod particles;
mod raster;
mod reflect;
mod scene;
mod sprite;
mod stencil;
mod view;

pub use animation::{Animation, Direction, SpriteSheet};
pub use blend::Blend;
pub use camera::{Camera, CameraSettings, Target};
pub use color::Color;
pub use font::{Face, Font, Glyph, LINE_HEIGHT, text_size};
pub use frame::Frame;
pub use image::{Image, ImageError, MAX_SIDE};
pub use layer::{Cell, Layer, RenderOrder, Repeat, Tile, TileLayer, TileSet};
pub use light::{Light, Lighting, Occluder};
pub use overlay::TextStyle;
pub use particles::{Burst, Particles};
pub use reflect::{Reflector, Side, Waves};
pub use scene::{Content, Plane, Planes, Scene};
pub use sprite::{Block, Sprite};
pub use view::View;
