//! `info`: how a level was understood.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::commands::{Verdict, point};
use super::output::{Out, rect_json, shown, warn};
use super::target::{Purpose, Target};
use crate::cli::{Assets, Failure};
use crate::game::Rules;
use crate::geom::{Point, Rect};
use crate::level::{Guess, Ignored, Kind, LayerInfo, Level, Object, printable};
use crate::physics::Role;

const EXAMPLES: &str = "\
Examples:
  pixelpond info cave.tmx
  pixelpond info cave.tmx --at 120,-8
  pixelpond info world.ldtk --level Lake --json";

/// A column is padded to its longest entry, but no further than this.
const WIDEST_COLUMN: usize = 28;

/// Says how a level was understood
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Say only what this pixel is
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    at: Option<Point>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run<R: Rules>(self, assets: &Assets, out: &mut Out) -> Result<Verdict, Failure> {
        let level = self.target.load(assets, Purpose::Describe)?;
        self.target.vet::<R>(assets, &level)?;
        let game = R::start(&level);
        let of_rules = game
            .rule_warnings()
            .into_iter()
            .chain(level.missing_glyphs(&mut BTreeSet::new()))
            .map(|warning| warning.to_warning());
        let warnings: Vec<_> = level.warnings().iter().cloned().chain(of_rules).collect();
        warnings.iter().for_each(warn);
        let start = game.status().body.center();
        match self.at {
            Some(pixel) => print_pixel(&level, pixel, self.json, out),
            None if self.json => print_json(&level, start, &warnings, out),
            None => print_text(&level, start, out),
        }
        Ok(Verdict::Done)
    }
}

fn print_pixel(level: &Level, pixel: Point, as_json: bool, out: &mut Out) {
    let found = level.terrain().roles_at(pixel);
    let roles = Role::ALL.iter().filter(|&&role| found.contains(role));
    let roles: Vec<_> = roles.map(|role| role.name()).collect();
    let role = roles.first().unwrap_or(&"empty");
    if as_json {
        out.json(&[("role", json!(role)), ("roles", json!(roles))]);
    } else {
        out.line(if roles.is_empty() { (*role).to_owned() } else { roles.join(", ") });
    }
}

fn print_json(level: &Level, start: Point, warnings: &[String], out: &mut Out) {
    let layer = |layer: &LayerInfo| {
        let roles: Vec<_> = layer.roles.iter().map(|role| role.name()).collect();
        json!({
            "name": layer.name,
            "role": layer.role.name(),
            "roles": roles,
            "why": layer.why,
            "visible": layer.visible,
        })
    };
    let object = |object: &Object| -> Option<Value> {
        let (kind, rect) = (object.kind()?.name(), rect_json(object.rect));
        let (id, name, class, targets) = (object.id, &object.name, &object.class, &object.targets);
        Some(
            json!({"id": id, "kind": kind, "name": name, "class": class, "rect": rect, "targets": targets}),
        )
    };
    let guess =
        |it: &Guess| json!({"subject": it.subject, "reading": it.reading, "evidence": it.evidence});
    let ignored = |it: Ignored| json!({"name": it.name, "count": it.count, "sort": it.sort});
    let (tile, view) = (level.tile_size(), level.view_size());
    out.json(&[
        ("format", json!(level.format().name())),
        ("bounds", rect_json(level.bounds())),
        ("tile", json!([tile.w, tile.h])),
        ("start", json!([start.x, start.y])),
        ("exits", level.objects_of(Kind::Exit).map(|exit| rect_json(exit.rect)).collect()),
        ("levels", json!(level.level_names())),
        ("layers", level.layers().iter().map(layer).collect()),
        ("warnings", json!(warnings)),
        ("level", json!(level.name())),
        ("view", json!([view.w, view.h])),
        ("objects", level.objects().iter().filter_map(object).collect()),
        ("files", level.files().iter().map(|path| path.to_string_lossy()).collect()),
        ("hero", json!([level.tuning().width_px, level.tuning().height_px])),
        ("guesses", level.guesses().iter().map(guess).collect()),
        ("ignored", level.ignored().into_iter().map(ignored).collect()),
    ]);
}

fn print_text(level: &Level, start: Point, out: &mut Out) {
    let mut row = |name: &str, text: String| out.line(format_args!("{name:<9}{text}"));
    let (tile, view) = (level.tile_size(), level.view_size());
    row("file", format!("{} ({})", shown(level.path()), level.format().name()));
    if level.level_names().len() > 1 {
        row("level", printable(level.name()));
        row("levels", printable(&level.level_names().join(", ")));
    }
    if let Some(path) = &level.settings().path {
        row("settings", shown(path));
    }
    row("bounds", rect_text(level.bounds()));
    row("tile", format!("{}x{}", tile.w, tile.h));
    row("view", format!("{}x{}", view.w, view.h));
    row("start", format!("{},{}", start.x, start.y));
    row("exits", listed(level.objects_of(Kind::Exit).map(exit_text)));
    row("objects", listed(object_counts(level)));
    let ignored = level.ignored();
    if !ignored.is_empty() {
        row("ignored", listed(ignored.iter().map(Ignored::to_string)));
    }
    out.line("");
    print_layers(level.layers(), out);
    if !level.guesses().is_empty() {
        out.line("\nguessed from evidence");
        level
            .guesses()
            .iter()
            .for_each(|guess| out.line(format_args!("  {}", printable(&guess.to_string()))));
    }
}

fn rect_text(Rect { x, y, w, h }: Rect) -> String {
    format!("{w}x{h} at {x},{y}")
}

fn exit_text(exit: &Object) -> String {
    let leads = exit.target_level().map(|name| format!(" to {}", printable(name)));
    let door = exit.door().map(|name| format!(", a door that comes out at {}", printable(name)));
    rect_text(exit.rect) + &leads.unwrap_or_default() + &door.unwrap_or_default()
}

fn object_counts(level: &Level) -> impl Iterator<Item = String> {
    let mut counts = BTreeMap::new();
    let kinds = level.objects().iter().filter_map(Object::kind);
    for kind in kinds.filter(|kind| ![Kind::Start, Kind::Exit].contains(kind)) {
        *counts.entry(kind).or_insert(0) += 1;
    }
    counts.into_iter().map(|(kind, count)| format!("{count} {}", kind.name()))
}

fn listed(items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.collect();
    if items.is_empty() { "none".to_owned() } else { items.join("; ") }
}

fn print_layers(layers: &[LayerInfo], out: &mut Out) {
    let cells = |layer: &LayerInfo| {
        let others = layer.roles.iter().filter(|&&role| role != layer.role);
        let roles: Vec<_> =
            [&layer.role].into_iter().chain(others).map(|role| role.name()).collect();
        let hidden = if layer.visible { "" } else { " (hidden)" };
        [printable(&layer.name) + hidden, roles.join(", "), printable(&layer.why)]
    };
    let heading = ["layer", "role", "why"].map(str::to_owned);
    let rows: Vec<_> = [heading].into_iter().chain(layers.iter().map(cells)).collect();
    let [names, roles] = [0, 1].map(|column| {
        let lengths = rows.iter().map(|row| row[column].chars().count());
        lengths.filter(|&length| length <= WIDEST_COLUMN).max().unwrap_or(0)
    });
    for [name, role, why] in rows {
        out.line(format_args!("{name:<names$}  {role:<roles$}  {why}"));
    }
}
