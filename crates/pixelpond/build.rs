//! Has the program built again when a file joins a folder that it embeds, which no macro can see.

fn main() {
    println!("cargo::rerun-if-changed=game");
    println!("cargo::rerun-if-changed=templates");
}
