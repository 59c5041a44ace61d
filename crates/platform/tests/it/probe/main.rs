//! The tests' probe as a program, to build for a browser.

mod game;

fn main() {
    game::run();
}
