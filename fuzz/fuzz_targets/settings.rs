//! `pixelpond.toml`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pixelpond_fuzz::settings(bytes));
