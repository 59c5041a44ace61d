//! Warns of what `[sprites]` and `[sounds]` name, and the ready-made rules never draw or play.

use std::sync::Arc;

use pixelpond_level::story::Script;
use pixelpond_level::{Error, nearest, quoted, same_name, stand_ins};
use pixelpond_rules::Event;

use crate::game::Layout;
use crate::pool::Act;

const HERO_TAGS: &[&str] = &[
    "idle", "run", "jump", "fall", "land", "climb", "swim", "slide", "dash", "spawn", "dying",
    "won", "attack", "hurt",
];
/// Those that belong to no kind. The last two are the title screen's picture, and the program's.
const OTHER_SPRITES: &[(&str, &[&str])] = &[
    ("hero", HERO_TAGS),
    ("glow", &[]),
    ("heart", &["full", "empty"]),
    ("title", &[]),
    ("icon", &[]),
];

pub(crate) fn unknown(layout: &Layout) -> Vec<Error> {
    let (settings, mut warnings) = (layout.level.settings(), Vec::new());
    let tells_a_story = layout.has_interactions || !settings.vars.is_empty();
    let mut warn =
        |place: String, cause: String, name: &str, known: &mut dyn Iterator<Item = &str>| {
            let warning = settings.error_at(&place, cause);
            let fix = nearest(name, known).map(|near| format!("did you mean {}?", quoted(near)));
            // A script or a talk in another level may have a use for it, so only a likely slip counts.
            if fix.is_none() && tells_a_story || is_mentioned(layout, name) {
                return;
            }
            warnings.push(fix.into_iter().fold(warning, Error::with_fix));
        };
    let known = sprites(layout);
    for (name, sheet) in layout.level.sprites() {
        let (place, uses) = (
            || format!("sprites.{name}"),
            known.iter().filter(|(it, _)| it.eq_ignore_ascii_case(name)),
        );
        if uses.clone().next().is_none() {
            let cause = format!("nothing is drawn with a sprite called {}", quoted(name));
            warn(place(), cause, name, &mut known.iter().map(|(name, _)| *name));
        }
        // One with no tags of its own plays its first, whatever that is called.
        let tags: Vec<_> = uses.flat_map(|(_, tags)| tags.iter().copied()).collect();
        let played = || tags.iter().copied().chain(["idle"]).flat_map(stand_ins);
        for (tag, _) in sheet.tags().filter(|_| !tags.is_empty() && !tags.contains(&"*")) {
            if !played().any(|it| it.eq_ignore_ascii_case(tag)) {
                let cause = format!("its animation {} is never played", quoted(tag));
                warn(place(), cause, tag, &mut played());
            }
        }
    }
    let sounds = || Event::NAMES.iter().copied().chain(Event::MENU_SOUNDS);
    for (name, _) in
        settings.sounds.iter().filter(|(name, _)| !sounds().any(|it| same_name(it, name)))
    {
        let cause = format!("nothing plays a sound called {}", quoted(name));
        warn(format!("sounds.{name}"), cause, name, &mut sounds().map(|it| -> &str { it }));
    }
    warnings
}

/// Each name that is drawn, with its tags.
fn sprites(layout: &Layout) -> Vec<(&str, &[&str])> {
    let mut known = OTHER_SPRITES.to_vec();
    known.extend(layout.specs.iter().flat_map(|spec| spec.sprites));
    let gauges = layout.level.settings().interface.show.iter();
    known.extend(gauges.filter_map(|gauge| Some((gauge.icon.as_deref()?, &["*"][..]))));
    for class in layout.own_classes().iter().filter(|class| class.has_stats) {
        let as_its_kind = class.spec.sprites.first().filter(|_| class.figure.is_none());
        let entry = (
            class.sprite.as_deref().unwrap_or(&class.name),
            as_its_kind.map_or(&Act::TAGS[..], |it| it.1),
        );
        if !known.contains(&entry) {
            known.push(entry);
        }
    }
    known
}

/// Whether a script or a talk names it.
fn is_mentioned(layout: &Layout, name: &str) -> bool {
    let in_script = |script: &Arc<Script>| {
        script.text.split('"').skip(1).step_by(2).any(|it| same_name(it, name))
    };
    let mut interactions =
        layout.own_classes().iter().filter_map(|class| class.interaction.as_deref());
    layout.level.settings().hero.script.as_ref().is_some_and(in_script)
        || interactions.any(|it| {
            let portraits = it.pages.iter().map(|page| &page.portrait).chain([&it.portrait]);
            portraits.flatten().any(|it| same_name(it, name)) || it.scripts().any(in_script)
        })
}
