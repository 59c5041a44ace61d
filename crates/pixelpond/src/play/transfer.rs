//! A save as a file that the player keeps, since a browser may forget its storage.

use super::player::Player;
use super::progress::Progress;
use super::shell::{Destination, Page};
use super::slot::Kept;
use crate::game::Rules;
use crate::level::{clean_text, printable};

const NOT_OURS: &str = "That file is not a save of this game.";

impl<R: Rules> Player<R> {
    /// The first line of an exported save. The game's own slot has none, and can be imported too.
    fn owner_line(&self) -> String {
        let id = self.loaded.level.settings().id.as_deref();
        format!("of\t{}\n", printable(id.unwrap_or(self.loaded.game_title())))
    }

    /// The file's name, and its bytes.
    pub fn exported_save(&mut self) -> (String, Vec<u8>) {
        self.save_progress();
        let text = self.owner_line() + &self.progress.to_text();
        (
            format!("{}.save", printable(self.loaded.game_title())),
            self.saves.to_file(text.as_bytes()),
        )
    }

    /// Asks first, if there is a journey to lose.
    pub fn offer_import(&mut self, file: Vec<u8>) {
        match self.read_export(file) {
            Ok(progress) => {
                self.shell.imported = Some(progress);
                match self.progress.journey.at {
                    Some(_) => self.open(Page::Import),
                    None => self.import(),
                }
            }
            Err(cause) => self.notices.warn(format!("{}\n({cause})", self.worded(NOT_OURS))),
        }
    }

    fn read_export(&self, file: Vec<u8>) -> Result<Progress, String> {
        // Mail and editors add a BOM or carriage returns, which would fail the checksum.
        let save = self.saves.read_file(clean_text(file).replace("\r\n", "\n").as_bytes())?;
        let text = String::from_utf8_lossy(&save.bytes);
        match text.strip_prefix(&self.owner_line()) {
            None if text.starts_with("of\t") => Err("it is another game's".to_owned()),
            own => Progress::from_text(own.unwrap_or(&text)),
        }
    }

    pub fn import(&mut self) {
        let Some(imported) = self.shell.imported.take() else { return };
        self.recall_progress();
        let imported = self.fitted(imported);
        let merged = imported.merged(&self.progress, &self.progress, &self.loaded.catalog);
        self.progress = Progress { journey: imported.journey, ..merged };
        self.store_progress();
        let at = self.progress.journey.at.clone();
        self.set_off(at.map_or(Destination::Title, Destination::Picked));
    }
}
