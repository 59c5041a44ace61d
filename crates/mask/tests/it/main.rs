//! Every query and shape, against stored answers and against a pixel-by-pixel reference.

mod cases;
mod features;
mod many;
mod motion;
mod overlap;
mod reference;
mod regions;
mod shapes;
