//! Putting the game that is being played into a file's text, and finding it there again.

use std::io;

use crate::chess::Move;
use crate::record::pgn::{Document, Entry};
use crate::sparring::record::{clock_changes, rokade_side, tag_changes, tree_of};
use crate::sparring::{CasualGame, Clocks};

/// Where a save has put the game.
#[derive(Debug, PartialEq, Eq)]
pub enum Saved {
    /// Where it belongs.
    InPlace,
    /// At the end of the file, because its old place holds text that would have been lost.
    AsCopy,
    /// At the end of the file, because its old place names other players.
    UnderNewNames,
}

/// A game as the file had it last. Another program may change the file at any time, so each save
/// reads it anew and finds the game by this.
#[derive(Debug)]
pub struct Stored {
    index: usize,
    source: String,
    moves: Vec<Move>,
    clocks: Option<Clocks>,
}

impl Stored {
    /// Notes that `game` is the document's entry at `index`. It fails if that entry is broken or has
    /// other moves, so that what cannot be read back is never written.
    pub fn new(document: &Document, index: usize, game: &CasualGame) -> io::Result<Self> {
        let moves = Vec::from_iter(game.plies().iter().map(|ply| ply.1));
        let is_sound =
            |entry: &Entry| entry.read().is_ok_and(|reading| reading.tree.moves() == moves);
        let entry = document.entries().nth(index).filter(is_sound);
        let entry = entry.ok_or_else(|| io::Error::other("the game could not be read back"))?;
        let clocks = Clocks::from_tags(|name| entry.tag(name));
        Ok(Self { index, source: entry.source().into(), moves, clocks })
    }

    /// Whether the file has clocks for this game, and they no longer show its time.
    pub fn has_other_time(&self, game: &CasualGame) -> bool {
        self.clocks.zip(game.clocks).is_some_and(|(stored, now)| stored.tags() != now.tags())
    }

    /// The document with this game marked as abandoned, if it is still there and is Rokade's.
    pub fn abandon(&self, document: &Document) -> io::Result<Option<Document>> {
        let found = self.find(document).filter(|(_, entry)| rokade_side(*entry).is_some());
        let mark = vec![("Termination".into(), Some("abandoned".into()))];
        found.map(|(_, entry)| document.edited(entry.retag(mark))).transpose()
    }

    fn find<'a>(&self, document: &'a Document) -> Option<(usize, Entry<'a>)> {
        let copies =
            document.entries().enumerate().filter(|(_, entry)| entry.source() == self.source);
        copies.min_by_key(|(index, _)| index.abs_diff(self.index))
    }

    /// How many of the stored moves `game` still has.
    fn kept(&self, game: &CasualGame) -> usize {
        self.moves.iter().zip(game.plies()).take_while(|(mv, ply)| **mv == ply.1).count()
    }
}

/// The document with `game` in it: in the place of `stored` if nothing is lost by that, and
/// otherwise at the end.
pub fn store(
    document: &Document,
    stored: Option<&Stored>,
    game: &CasualGame,
) -> io::Result<(Document, Stored, Saved)> {
    let tree = tree_of(game, &chrono::Local::now().format("%Y.%m.%d").to_string());
    let revision = stored.ok_or(Saved::InPlace).and_then(|stored| {
        let (index, entry) = stored.find(document).ok_or(Saved::AsCopy)?;
        let mut changes = tag_changes(entry, game).ok_or(Saved::UnderNewNames)?;
        changes.extend(clock_changes(entry, game));
        Ok((index, entry.revise(&tree, stored.kept(game), changes).ok_or(Saved::AsCopy)?))
    });
    let (document, index, saved) = match revision {
        Ok((index, edits)) => (document.edited(edits)?, index, Saved::InPlace),
        Err(saved) => {
            let document = document.with_game(&tree)?;
            let last = document.entries().len().saturating_sub(1);
            (document, last, saved)
        }
    };
    let stored = Stored::new(&document, index, game)?;
    Ok((document, stored, saved))
}
