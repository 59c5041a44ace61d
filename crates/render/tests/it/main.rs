//! The renderer and the camera, through their public API.

mod blends;
mod camera;
mod drawing;
mod layers;
mod lights;
mod pictures;
mod planes;
mod random;
mod reflections;
mod text;
