//! The page of options: sound, picture, language, and the save as a file.

use super::menu::Contents;
use super::pages::Action;
use crate::game::Rules;
use crate::platform::{Scaling, web};
use crate::play::ON_DESKTOP;
use crate::play::player::Player;

#[derive(Clone, Copy)]
pub enum Setting {
    Sound,
    Fullscreen,
    Picture,
    Calm,
    Language,
    ExportSave,
    ImportSave,
}

impl<R: Rules> Player<R> {
    /// `None` in a game that has only one.
    pub(super) fn language_name(&self) -> Option<&str> {
        (self.run.level().settings().languages.len() > 1).then(|| self.run.stage.language().name())
    }

    pub(super) fn options(&self) -> Contents<Action> {
        let either =
            |is_first, first, second| Some(self.worded(if is_first { first } else { second }));
        let plain = |is_offered: bool| is_offered.then(String::new);
        // A desktop's save is a file already.
        let has_files = !ON_DESKTOP && self.loaded.catalog.is_project();
        let all = [
            ("Sound", Setting::Sound, either(self.preferences.muted, "off", "on")),
            ("Full screen", Setting::Fullscreen, plain(self.screen.has_fullscreen)),
            (
                "Picture",
                Setting::Picture,
                either(self.scaling() == Scaling::Fit, "fit", "whole pixels"),
            ),
            ("Shake and flashing", Setting::Calm, either(self.is_calm(), "less", "full")),
            ("Language", Setting::Language, self.language_name().map(str::to_owned)),
            (
                "Export save",
                Setting::ExportSave,
                plain(has_files && !self.progress.reached.is_empty()),
            ),
            ("Import save", Setting::ImportSave, plain(has_files)),
        ];
        let row = |(label, setting, detail): (_, _, Option<String>)| {
            Some(self.row(label, Action::Set(setting)).with_detail(detail?))
        };
        let rows = all.into_iter().filter_map(row).chain([self.row("Back", Action::Back)]);
        Contents::new(self.worded("Options"), rows.collect())
    }

    pub(super) fn change(&mut self, setting: Setting) {
        let (fits, is_calm) = (self.scaling() == Scaling::Fit, self.is_calm());
        match setting {
            Setting::Sound => self.swap_mute(),
            Setting::Fullscreen => self.wishes.swap_screen = true,
            Setting::Picture => self.change_preferences(|kept, _| kept.fits = Some(!fits)),
            Setting::Calm => self.change_preferences(|kept, _| kept.is_calm = Some(!is_calm)),
            Setting::Language => {
                let (all, now) =
                    (&self.run.level().settings().languages, self.run.stage.language());
                let next =
                    all.iter().skip_while(|it| it.code() != now.code()).nth(1).or(all.first());
                let code = next.map(|it| it.code().to_owned());
                self.change_preferences(|kept, _| kept.language = code);
            }
            Setting::ExportSave => {
                let (name, bytes) = self.exported_save();
                web::offer_file(&name, &bytes);
            }
            Setting::ImportSave => web::ask_for_file(),
        }
    }
}
