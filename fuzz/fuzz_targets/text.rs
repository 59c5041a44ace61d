//! Text levels.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pixelpond_fuzz::level("level.txt", bytes));
