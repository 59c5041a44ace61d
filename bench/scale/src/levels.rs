//! Levels with any number of one or two kinds of thing.

use std::path::Path;

use pixelpond_level::Memory;
use serde_json::Value;

/// Its format is told by its content.
pub const NAME: &str = "level";

/// The rows of one piece, which is repeated to the right.
pub const CROWDS: [(&str, &[&str]); 11] = [
    ("enemies-and-crumble", &[".N..%.", "####.."]),
    ("squares-and-lifts", &["B...", "=++."]),
    ("squares-and-plates", &["B.W.", "####"]),
    ("keys-and-gates", &["KG..", "####"]),
    ("enemies-and-squares", &[".N..B.", "#####."]),
    ("springs-and-pickups", &["o.J.", "####"]),
    ("lasers-and-crumble", &["%...", "....", "L...", "####"]),
    ("rocket-pads", &["R...", "####"]),
    ("spikes-in-pools", &["#~~#", "#^^#", "####"]),
    ("moving-spikes", &["M...", "####"]),
    ("mirrors", &["|...", "####"]),
];

type Maker = fn(usize) -> Memory;

/// Each with the larger number of its things.
pub const OTHERS: [(&str, usize, Maker); 6] = [
    ("water-objects", 100_000, |count| objects(count, |_| r#"type="water""#.into())),
    ("corner-pools", 80_000, corner_pools),
    ("coloured-keys", 10_000, |count| {
        objects(count, |it| {
            format!(
                r#"type="{}"><properties><property name="key" value="k{}"/></properties></object><x"#,
                ["key", "gate"][it % 2],
                it / 2
            )
        })
    }),
    ("signs", 10_000, |count| {
        objects(count, |it| {
            format!(
                r#"type="sign"><properties><property name="text" value="No. {it}"/></properties></object><x"#
            )
        })
    }),
    ("unknown-classes", 10_000, |count| objects(count, |it| format!(r#"type="thing{it}""#))),
    ("settings-classes", 3000, classes),
];

fn level(text: String) -> Memory {
    Memory::new().with(NAME, text.into_bytes())
}

pub fn crowd(rows: &[&str], count: usize) -> Memory {
    let above: String = rows.iter().map(|row| format!("...{}\n", row.repeat(count))).collect();
    level(format!("{above}.\n.\nP\n{}", "#".repeat(rows[0].len() * count + 3)))
}

/// A floor of crumbling blocks over a pit, with a pier after every tenth.
pub fn bridge(count: usize) -> Memory {
    let floor = "%%%%%%%%%%##".repeat(count / 10);
    level(format!("P{}E\n##{floor}", ".".repeat(floor.len())))
}

fn corner_pools(count: usize) -> Memory {
    let side = (2 * count).isqrt();
    let rows: String = (0..side).map(|y| ["~#", "#~"][y % 2].repeat(side / 2) + "\n").collect();
    level(format!("P\n{rows}"))
}

/// A Tiled map of objects that lie apart, each with these attributes.
fn objects(count: usize, attributes: impl Fn(usize) -> String) -> Memory {
    let columns = count.isqrt() + 1;
    let object = |it| {
        format!(
            r#"<object id="{}" x="{}" y="{}" width="16" height="16" {}/>"#,
            it + 3,
            it % columns * 48,
            it / columns * 48 + 48,
            attributes(it)
        )
    };
    let (all, side) = ((0..count).map(object).collect::<Vec<_>>().join("\n"), columns * 3 + 3);
    level(format!(
        r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16"><objectgroup name="things">
<object id="1" type="start" x="0" y="0" width="16" height="16"/><object id="2" type="solid" x="0" y="16" width="64" height="16"/>
{all}</objectgroup></map>"#
    ))
}

/// An object each of many classes under `[actors]`, which all talk.
fn classes(count: usize) -> Memory {
    let tables: String =
        (0..count).map(|it| format!("[actors.Frog{it}]\nsays = 'I am number {it}.'\n")).collect();
    objects(count, |it| format!(r#"type="Frog{it}""#))
        .with("pixelpond.toml", format!("format = 2\n{tables}").into_bytes())
}

/// Makes the LDtk starter in `folder` a row of `count` copies of its first level, with no doors.
pub fn lengthen(folder: &Path, count: usize) {
    let path = folder.join("world.ldtk");
    let mut world: Value =
        serde_json::from_slice(&std::fs::read(&path).expect("it was made")).expect("it is JSON");
    let mut first = world["levels"][0].take();
    for layer in first["layerInstances"].as_array_mut().expect("it has layers") {
        let is_plain = |entity: &Value| {
            entity["fieldInstances"].as_array().is_none_or(|all| {
                all.iter().all(|it| !it["__value"].is_object() && !it["__value"].is_string())
            })
        };
        layer["entityInstances"].as_array_mut().expect("it is a list").retain(is_plain);
    }
    let copy = |index: usize| {
        let mut level = first.clone();
        (level["identifier"], level["iid"]) =
            (format!("Level_{index}").into(), format!("level-{index}").into());
        level
    };
    (world["levels"], world["worldLayout"]) =
        ((0..count).map(copy).collect(), "LinearHorizontal".into());
    std::fs::write(path, world.to_string()).expect("it can be written");
    std::fs::write(folder.join("pixelpond.toml"), "format = 2\nlevels = ['world.ldtk']")
        .expect("it can be written");
}
