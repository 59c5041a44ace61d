//! The tuning and the switches of one level: defaults, then `pixelpond.toml`, then its properties.

use super::Job;
use super::hero::Stature;
use crate::cuboc;
use crate::encoding::same_name;
use crate::error::{Error, Result, nearest, quoted};
use crate::files::Files;
use crate::format::Format;
use crate::infer;
use crate::level::Edges;
use crate::map::Label;
use crate::meaning::Meaning;
use crate::notation::parse_size;
use crate::properties::Value;
use crate::settings::Audio;
use crate::unit::light;
use crate::unit::{FLAG, Names, SIDE, Unit};
use pixelpond_geom::Size;
use pixelpond_physics::Tuning;
use pixelpond_render::Color;
use std::collections::BTreeSet;

const SWITCHES: [&str; 4] = ["cube", "squares", "side_walls", "deadly_bottom"];

pub(super) struct Options {
    pub tuning: Tuning,
    pub view_size: Size,
    pub has_free_camera: bool,
    pub start_facing: i32,
    pub edges: Edges,
    pub has_cube: bool,
    pub has_squares: bool,
    pub title: String,
    pub music: Option<Audio>,
    pub light_bands: u8,
    /// For each room.
    pub ambients: Vec<Color>,
}

impl Options {
    pub fn read(job: Job, stature: Option<Stature>, files: &mut Files) -> Result<Self> {
        let (map, settings) = (job.map, job.settings);
        let (room, tile, is_cuboc) =
            (&map.rooms[map.room], map.tile_size.h, map.format == Format::Png);
        let entry = settings.entry_of(job.path, &map.rooms).map(|index| &settings.levels[index]);
        let base = if is_cuboc { Tuning::cuboc(tile) } else { Tuning::for_tile(tile) };
        let (base, unit) = stature.map_or((base, tile), |it| (it.tuning(), it.unit));
        let mut options = Self {
            tuning: settings.tuned(base)?,
            view_size: settings.view.unwrap_or(if is_cuboc { cuboc::VIEW } else { view_for(unit) }),
            has_free_camera: is_cuboc,
            start_facing: if is_cuboc { -1 } else { 1 },
            edges: Edges {
                side_walls: settings.side_walls.unwrap_or(true),
                deadly_bottom: settings.deadly_bottom.unwrap_or(true),
            },
            has_cube: settings.cube.unwrap_or(is_cuboc),
            has_squares: settings.squares.unwrap_or(false),
            title: entry
                .and_then(|e| e.title.clone())
                .unwrap_or_else(|| room.name.replace('_', " ")),
            music: entry.and_then(|e| e.music.clone()).or_else(|| settings.music.clone()),
            light_bands: settings.light_bands,
            ambients: vec![settings.ambient.unwrap_or(Color::WHITE); map.rooms.len()],
        };
        // In an editor's map the same names may be meant for another engine, so they only warn.
        let complain = |files: &mut Files, error: Error| match map.format {
            Format::Text => Err(error),
            _ => {
                files.warn(error);
                Ok(())
            }
        };
        for (room, ambient) in
            map.rooms.iter().zip(&mut options.ambients).filter(|_| settings.format() >= 2)
        {
            match room.properties.get("darkness").filter(|it| !it.is_blank()).map(light::ambient) {
                Some(Ok(own)) => *ambient = own,
                Some(Err(misfit)) => {
                    let error = Error::new(&room.file, misfit.cause)
                        .with_fix(misfit.fix)
                        .within("property \"darkness\"");
                    let line = room.lines.iter().rfind(|(own, _)| same_name(own, "darkness"));
                    complain(
                        files,
                        line.into_iter().fold(error, |error, &(_, line)| error.at_line(line)),
                    )?;
                }
                None => {}
            }
        }
        let before = options.tuning.clone();
        for (name, value) in
            room.properties.iter().filter(|(_, value)| !value.to_string().is_empty())
        {
            if let Err(error) = options.set(job, name, value, files) {
                let line = room.lines.iter().rfind(|(own, _)| own == name);
                let error = line.into_iter().fold(error, |error, &(_, line)| error.at_line(line));
                complain(files, error.within(format!("property {}", quoted(name))))?;
            }
        }
        if let Err(error) = options.tuning.validate() {
            options.tuning = before;
            complain(files, job.error(error.to_string()))?;
        }
        Ok(options)
    }

    fn set(&mut self, job: Job, name: &str, value: &Value, files: &mut Files) -> Result<()> {
        let text = value.to_string();
        let is_new = |key| job.settings.format() >= 2 && same_name(name, key);
        let checked = |unit: Unit| match unit.check(value, &Names::default()) {
            Ok(()) => Ok(value.to_string()),
            Err(misfit) => Err(job.error(misfit.cause).with_fix(misfit.fix)),
        };
        let switches = [
            &mut self.has_cube,
            &mut self.has_squares,
            &mut self.edges.side_walls,
            &mut self.edges.deadly_bottom,
        ];
        if let Some((_, switch)) = SWITCHES.iter().zip(switches).find(|(s, _)| same_name(s, name)) {
            let wrong = || job.error(format!("{} is not true or false", quoted(&text)));
            *switch = value.as_bool().ok_or_else(wrong)?;
        } else if let Some(field) = Tuning::fields().find(|field| same_name(field.name, name)) {
            let is_switch =
                self.tuning.get(field.name).is_some_and(|old| old.parse::<bool>().is_ok());
            let text = match (value.as_bool(), value.as_float()) {
                (Some(is), _) if is_switch => is.to_string(),
                (_, Some(_)) => text.replace(',', "."),
                _ => text,
            };
            self.tuning.set(field.name, &text).map_err(|error| job.error(error.to_string()))?;
        } else if is_new("facing") {
            self.start_facing = if checked(SIDE)?.eq_ignore_ascii_case("left") { -1 } else { 1 };
        } else if is_new("light_bands") {
            self.light_bands = checked(light::BANDS).map(|_| value.as_int().unwrap_or(0) as u8)?;
        } else if is_new("free_camera") {
            self.has_free_camera = checked(FLAG).map(|_| value.as_bool() == Some(true))?;
        } else if same_name(name, "title") {
            self.title = text;
        } else if same_name(name, "view") {
            let wrong =
                || job.error(format!("{} is no size", quoted(&text))).with_fix("write 320x180");
            self.view_size = parse_size(&text).ok_or_else(wrong)?;
        } else if same_name(name, "music")
            && [".ogg", ".wav"].iter().any(|e| text.to_lowercase().ends_with(e))
        {
            let found = files.find_asset(job.path, &text, "music", &|cause| job.error(cause))?;
            self.music =
                found.map(|(path, bytes)| Audio { path, bytes: bytes.into(), volume: 1.0 });
        } else if job.map.format == Format::Text && is_class_line(name) {
            let letter = name
                .chars()
                .rfind(char::is_ascii_alphabetic)
                .unwrap_or_default()
                .to_ascii_uppercase();
            if crate::text::is_in_legend(letter) {
                let free = ('A'..='Z').filter(|&it| !crate::text::is_in_legend(it));
                let error = job.error(format!(
                    "the letter {letter} has a meaning already, so it cannot be {}",
                    quoted(&text)
                ));
                files.warn(error.with_fix(format!("use one of {}", String::from_iter(free))));
            } else if infer::mark(&Label::named(&text), job.settings).is_none() {
                let error =
                    job.error(format!("{} is no class under [actors], and no role", quoted(&text)));
                let declared = job.settings.actors.iter().map(|class| class.name.as_str());
                files.warn(error.with_fix(match nearest(&text, declared) {
                    Some(near) => format!("did you mean {}?", quoted(near)),
                    None => "add it under [actors] in pixelpond.toml, with format = 2".to_owned(),
                }));
            }
        } else if job.map.format == Format::Text {
            // Any other name is the designer's own, unless it looks like a slip.
            let known =
                Tuning::fields().map(|field| field.name).chain(SWITCHES).chain(["title", "view"]);
            if let Some(near) =
                nearest(name, known).filter(|_| !name.to_lowercase().starts_with("sign"))
            {
                let error =
                    job.error(format!("{} is no setting, and changes nothing", quoted(name)));
                files.warn(error.with_fix(format!("did you mean {}?", quoted(near))));
            }
        }
        Ok(())
    }
}

/// Such as `class A`.
fn is_class_line(name: &str) -> bool {
    ('a'..='z').any(|letter| same_name(name, &format!("class{letter}")))
}

/// Warns of a line in `[roles]` that nearly names a layer. One that names nothing here may well be
/// meant for another level.
pub(super) fn check_rules(job: Job, files: &mut Files) {
    let layers = || job.map.layers.iter().map(|layer| layer.label.name.as_str());
    let is_alone = job.settings.levels.len() <= 1 && job.map.level_names.len() == 1;
    for rule in job.settings.rules.iter().filter(|rule| {
        !job.map.labels().any(|label| label.is_called(&rule.name) || rule.has_tile(label))
    }) {
        let near = nearest(&rule.name, layers().filter(|name| job.settings.rule(name).is_none()));
        let cause = format!(
            "nothing in {} is called {}",
            quoted(&job.path.to_string_lossy()),
            quoted(&rule.name)
        );
        let error = job.settings.error(rule.line, cause).within("roles");
        match near {
            Some(near) => files.warn(error.with_fix(format!("did you mean {}?", quoted(near)))),
            None if is_alone => files.warn(error),
            None => {}
        }
    }
}

/// Warns of a `role` property that is nearly a role. Any other value is the designer's own.
pub(super) fn check_role_properties(job: Job, files: &mut Files) {
    let written: BTreeSet<_> =
        job.map.labels().filter_map(|label| label.properties.text("role")).collect();
    for role in written {
        if let Some(meaning) = Meaning::from_name(role) {
            if meaning.since_format() > job.settings.format() {
                let cause =
                    format!("a property says role = {}, which needs format 2", quoted(role));
                files.warn(job.error(cause).with_fix("write format = 2 in pixelpond.toml"));
            }
        } else if let Some(near) = nearest(role, Meaning::all().map(Meaning::name)) {
            let error =
                job.error(format!("a property says role = {}, which is no role", quoted(role)));
            files.warn(error.with_fix(format!("did you mean {}?", quoted(near))));
        }
    }
}

/// Twenty tiles across in 16:9, but enough pixels for text, and no more than a screen has.
fn view_for(tile: i32) -> Size {
    let width = (20 * tile).clamp(320, 1280).max(12 * tile).min(3840) / 16 * 16;
    Size::new(width, width / 16 * 9)
}
