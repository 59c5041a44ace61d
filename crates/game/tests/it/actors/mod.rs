//! Format 2's actors: how they move, fight and are drawn, and what a mechanic can do with them.

mod check;
mod fights;
mod ground;
mod mechanics;
mod moves;
mod pixels;
mod warnings;

use pixelpond_game::{Actor, Platformer};
use pixelpond_level::{Error, Level, LoadOptions, Memory};

use crate::run::Run;
use crate::stage::png;

/// A project of one level, in format 2.
#[derive(Clone)]
struct Project {
    files: Memory,
    level: &'static str,
}

impl Project {
    fn new(settings: &str, level: &'static str, text: &str) -> Self {
        let settings = format!("format = 2\n{settings}");
        Self {
            files: Memory::new()
                .with("pixelpond.toml", settings.into_bytes())
                .with(level, text.as_bytes().to_vec()),
            level,
        }
    }

    /// A text level. `classes` is such as `A=Slime B=Bat`.
    fn text(settings: &str, classes: &str, rows: &[&str]) -> Self {
        let classes =
            classes.split_whitespace().map(|it| format!("class {}\n", it.replace('=', ": ")));
        Self::new(settings, "level.txt", &(classes.collect::<String>() + &rows.join("\n")))
    }

    /// A hall of 16-pixel tiles with a floor at y = 160 and the hero's feet at 24,160.
    fn hall(settings: &str, objects: &str) -> Self {
        let map = format!(
            r#"<map orientation="orthogonal" width="200" height="11" tilewidth="16" tileheight="16">
            <objectgroup name="things">
            <object id="900" type="solid" x="0" y="160" width="3200" height="16"/>
            <object id="901" type="start" x="16" y="144" width="16" height="16"/>
            {objects}</objectgroup></map>"#
        );
        Self::new(settings, "map.tmx", &map)
    }

    fn with_picture(
        self,
        name: &str,
        (w, h): (i32, i32),
        mut pixel: impl FnMut(i32, i32) -> [u8; 4],
    ) -> Self {
        let rgba: Vec<_> = (0..w * h).flat_map(|index| pixel(index % w, index / w)).collect();
        Self { files: self.files.with(name, png(w as u32, h as u32, &rgba)), ..self }
    }

    fn try_load(&self) -> Result<Level, Error> {
        Level::load_from(&self.files, self.level, &LoadOptions::default())
    }

    fn load(&self) -> Level {
        self.try_load().unwrap()
    }

    fn run(&self) -> Run {
        Run::new(&self.load())
    }
}

fn boxed(class: &str, x: i32, y: i32, w: i32, h: i32) -> String {
    format!(r#"<object type="{class}" x="{x}" y="{y}" width="{w}" height="{h}"/>"#)
}

/// One of 16 by 16 on the hall's floor.
fn standing(class: &str, x: i32) -> String {
    boxed(class, x, 144, 16, 16)
}

fn all<'a>(game: &'a Platformer, class: &'a str) -> impl Iterator<Item = Actor<'a>> {
    game.actors().filter(move |actor| actor.is(class))
}

impl Run {
    #[track_caller]
    fn the<'a>(&'a self, class: &'a str) -> Actor<'a> {
        all(&self.game, class).next().unwrap_or_else(|| panic!("there is no {class}"))
    }

    fn number_of(&self, class: &str) -> usize {
        all(&self.game, class).count()
    }

    /// One press of `attack`, and then time for it to land.
    fn attack(&mut self) -> &mut Self {
        self.hold(1, "attack").hold(40, "none")
    }
}
