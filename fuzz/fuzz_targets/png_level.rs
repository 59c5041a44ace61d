//! PNG levels, from pixels that the fuzzer picks.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pixelpond_fuzz::painted_level(bytes));
