//! Tiled's XML, with its tilesets and templates.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pixelpond_fuzz::level("map.tmx", bytes));
