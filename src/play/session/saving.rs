//! Saving the game, and telling the player how that went.

use std::io;

use super::Session;
use crate::coach::tactics::Spelling;
use crate::io::wrap;
use crate::play::archive::{Archive, Error, Saved};
use crate::sparring::CasualGame;

impl Session {
    /// Runs `work` on the file, if there is one, without a signal cutting it short.
    pub(super) fn with_archive<T>(
        &mut self,
        work: fn(&mut Archive, &CasualGame) -> T,
    ) -> Option<T> {
        self.archive
            .as_mut()
            .map(|archive| self.signals.protect(|| work(archive, self.controller.game())))
    }

    /// A failure does not end the game: the next save tries again.
    pub(super) fn save(&mut self) -> io::Result<()> {
        let notice = self.with_archive(Archive::save).and_then(save_notice);
        notice.map_or(Ok(()), |notice| self.console.say(&notice))
    }

    /// Prints the moves that the file lacks, so that the player can still copy them.
    pub(super) fn show_unsaved_games(&self) -> io::Result<()> {
        let games = self.archive.iter().flat_map(Archive::unsaved).chain([self.game()]);
        games.filter(|game| !game.plies().is_empty()).try_for_each(|game| self.show_moves(game))
    }

    fn show_moves(&self, game: &CasualGame) -> io::Result<()> {
        self.console.show(&wrap(self.view.notation.run(game.plies()), ""))
    }

    pub(super) fn say_goodbye(&self) -> io::Result<()> {
        match &self.archive {
            _ if self.game().plies().is_empty() => Ok(()),
            Some(archive) => {
                self.console.say(&format!("The game is saved in {}.", archive.path().display()))
            }
            None => {
                self.show_moves(self.game())?;
                self.console.say("To save and resume games, start with --pgn FILE.")
            }
        }
    }
}

/// What the player must know of a save, if anything.
pub fn save_notice(saved: Result<Saved, Error>) -> Option<String> {
    let cause = match saved {
        Ok(Saved::InPlace) => return None,
        Ok(Saved::AsCopy) => "has notes or changes that would be lost",
        Ok(Saved::UnderNewNames) => "names other players",
        Err(error) => return Some(format!("The game was not saved: {error}.")),
    };
    Some(format!(
        "The file's game {cause}, so it stays as it is. \
         This game goes on as a new one at the end of the file."
    ))
}
