//! `[interface]`: what the HUD shows, and how menus and dialogue look.

use pixelpond_geom::Rect;
use pixelpond_render::{Color, Frame, Image};

/// `[interface]`. Each piece is on unless it is switched off.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interface {
    /// The time, on screen and in menus.
    pub timer: bool,
    /// The count of deaths, likewise.
    pub deaths: bool,
    /// The keys along the bottom of the screen.
    pub hints: bool,
    /// A level's name, and "Level complete".
    pub banners: bool,
    /// The title screen.
    pub title: bool,
    /// The menu of levels.
    pub levels: bool,
    /// Those of menus, dialogue and bubbles.
    pub colors: Colors,
    /// A nine-slice picture, with the width of its border.
    pub panel: Option<(Image, i32)>,
    #[doc(hidden)]
    pub show: Vec<Gauge>,
}

/// `colors` under `[interface]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Colors {
    /// Headings and what is said.
    pub text: Color,
    /// Rows that are not chosen.
    pub dim: Color,
    /// The cursor, a speaker's name, and values.
    pub accent: Color,
    /// Behind the text.
    pub panel: Color,
    /// Around that, and rows that cannot be chosen.
    pub border: Color,
}

/// One entry of `show`.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub struct Gauge {
    pub subject: Subject,
    /// A name under `[sprites]`.
    pub icon: Option<String>,
    pub label: Option<String>,
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Health,
    Lives,
    Pickups,
    Keys,
    /// By its place in `[vars]`.
    Var(usize),
    /// The health of the actors of a class, as a bar.
    Class(String),
}

impl Subject {
    pub(crate) const BUILT_IN: [(&str, Self); 4] = [
        ("health", Self::Health),
        ("lives", Self::Lives),
        ("pickups", Self::Pickups),
        ("keys", Self::Keys),
    ];
}

impl Default for Interface {
    fn default() -> Self {
        let [text, dim, accent, panel, border] =
            [0xfff6e0, 0xc2b4d8, 0xffcb47, 0x191b36, 0x4a4e84].map(Color::hex);
        Self {
            timer: true,
            deaths: true,
            hints: true,
            banners: true,
            title: true,
            levels: true,
            colors: Colors { text, dim, accent, panel, border },
            panel: None,
            show: Subject::BUILT_IN
                .map(|(_, subject)| Gauge { subject, icon: None, label: None })
                .into(),
        }
    }
}

impl Interface {
    /// How much of each side of a panel is its border.
    #[doc(hidden)]
    pub fn border_width(&self) -> i32 {
        self.panel.as_ref().map_or(1, |(_, border)| *border)
    }

    /// `dot` is the width of a plain panel's lines.
    #[doc(hidden)]
    pub fn paint_panel(&self, rect: Rect, dot: i32, frame: &mut Frame) {
        if let Some((image, border)) = &self.panel {
            return frame.panel(image, rect, *border);
        }
        let inner = rect.grown(-dot, -dot);
        frame.fill(inner, self.colors.panel);
        for y in [rect.y, inner.bottom()] {
            frame.fill(Rect { y, h: dot, ..inner }, self.colors.border);
        }
        for x in [rect.x, inner.right()] {
            frame.fill(Rect { x, w: dot, ..inner }, self.colors.border);
        }
        frame.fill(
            Rect { y: rect.bottom(), h: 2 * dot, ..inner },
            Color::hex(0x0e0f22).with_alpha(110),
        );
    }
}
