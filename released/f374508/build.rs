//! Has the game built again when a file is added to `assets`.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
