//! The `pixelpond` program.

fn main() -> std::process::ExitCode {
    pixelpond::run_program(pixelpond::assets!("$CARGO_MANIFEST_DIR/game"))
}
