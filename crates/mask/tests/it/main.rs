//! Every query and shape, against stored answers and against a pixel-by-pixel reference.

mod cases;
mod overlap;
mod reference;
mod shapes;
