//! Integer maths against floats and plain loops.

mod numbers;
mod transforms;
