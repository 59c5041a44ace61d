//! The crate's tests, through its public API.

mod aseprite;
mod bad_input;
mod classes;
mod corpus;
mod evidence;
mod fonts;
mod kinds;
mod ldtk;
mod legends;
mod pasted;
mod pictures;
mod properties;
mod roles;
mod settings;
mod support;
mod text_objects;
mod tiled;
mod variants;
mod worlds;
