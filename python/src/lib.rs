//! `pixelpond._native`, which the package's modules take their names from.

mod arguments;
mod buffer;
mod mask;
mod pygame;
mod shortcuts;
mod sprite;
mod surface;
mod world;

// A mask's state is guarded by the GIL alone.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::mask::{Hit, Mask, from_surface, from_threshold};
    #[pymodule_export]
    use crate::sprite::{collide_mask, groupcollide, spritecollide, spritecollideany};
    #[pymodule_export]
    use crate::world::{Body, Camera, Contacts, Hero, Level, LevelError, LevelObject};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::shortcuts::construct_masks_directly(module.py());
        Ok(())
    }
}
