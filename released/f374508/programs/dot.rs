//! A dot that moves with the arrows or a gamepad, beeps, and is where you left it next time.

use pixelpond_geom::{Point, Size, Vector};
use pixelpond_platform::{
    Audio, Clock, Key, PadButton, Plane, Saves, Sound, Tone, Wave, WindowSettings, log, run,
};

const VIEW: Size = Size::new(160, 90);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut clock, mut audio, saves) =
        (Clock::per_second(60), Audio::open(), Saves::new("dot", 1));
    let beep = Sound::synthesize(&[Tone::new(Wave::Triangle, 660.0, 0.15)]);
    let saved = saves.load("place").inspect_err(|error| log(&error.to_string())).ok().flatten();
    let x = saved.and_then(|save| save.bytes.first().copied()).unwrap_or(76);
    let (mut before, mut x) = (x, x);
    let sky = [24, 32, 56, 255].repeat(VIEW.area() as usize);

    run(WindowSettings { size: VIEW, ..WindowSettings::default() }, move |window| {
        for _ in 0..clock.advance(window.elapsed()) {
            let input = window.tick_input();
            let push = |key, button| i8::from(input.held(key) || input.held(button));
            let step = push(Key::Right, PadButton::Right) - push(Key::Left, PadButton::Left);
            (before, x) = (x, x.saturating_add_signed(step).min(152));
            if input.pressed(Key::Space) || input.pressed(PadButton::South) {
                audio.play(&beep);
            }
        }
        let [from, to] = [before, x].map(|x| Vector::from(Point::new(x.into(), 41)));
        let dot =
            Plane::new(&[255; 8 * 8 * 4], Size::new(8, 8)).at(from.lerp(to, clock.fraction()));
        window.show(VIEW, &[Plane::new(&sky, VIEW), dot]);
        if window.is_closing()
            && let Err(error) = saves.store("place", &[x])
        {
            log(&error.to_string());
        }
    })?;
    Ok(())
}
