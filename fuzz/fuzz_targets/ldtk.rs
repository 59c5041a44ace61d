//! LDtk projects, with their level files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pixelpond_fuzz::level("world.ldtk", bytes));
