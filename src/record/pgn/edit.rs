//! The smallest edits that bring a game in a file up to date.

use super::Entry;
use super::write::{self, Movetext};
use crate::io::{Edit, LINE_WIDTH, wrap};
use crate::record::{GameResult, GameTree, tags};

/// A tag's name, and its new value or `None` to remove it.
pub type TagChange = (String, Option<String>);

impl Entry<'_> {
    /// The edits that make `changes` to the tags. A new tag goes where the export format has it.
    pub fn retag(self, mut changes: Vec<TagChange>) -> Vec<Edit> {
        changes
            .sort_by(|left, right| tags::export_order(&left.0).cmp(&tags::export_order(&right.0)));
        changes.iter().filter_map(|(name, value)| self.tag_edit(name, value.as_deref())).collect()
    }

    /// The edits that give this game the moves and the result of `game`, and make `changes` to its
    /// tags. The first `kept` plies of the two are the same, and are left as they are written.
    ///
    /// There are none if a comment, a glyph or a variation would be lost, or if the game is written
    /// in a way that SAN cannot go on from.
    pub fn revise(
        self,
        game: &GameTree,
        kept: usize,
        mut changes: Vec<TagChange>,
    ) -> Option<Vec<Edit>> {
        let movetext = self.movetext_edit(game, kept)?;
        let is_free = |tag: &TagChange| changes.iter().all(|change| change.0 != tag.0);
        changes.extend(Vec::from_iter(self.dependent_tags(game).filter(is_free)));
        let mut edits = self.retag(changes);
        edits.push(movetext);
        Some(edits)
    }

    /// New values for those of this game's tags that depend on its moves and its result.
    fn dependent_tags(self, game: &GameTree) -> impl Iterator<Item = TagChange> {
        let was_normal =
            self.tag("Termination").is_some_and(|old| old.eq_ignore_ascii_case("normal"));
        let termination = match game.result() {
            GameResult::Unknown => was_normal.then_some("unterminated"),
            _ => (!was_normal).then_some("normal"),
        };
        let values = [
            ("Result", Some(game.result().to_string())),
            ("PlyCount", Some(game.main_line().count().to_string())),
            ("Termination", termination.map(String::from)),
        ];
        let changed =
            values.into_iter().filter(move |tag| tag.1.is_some() && self.tag(tag.0).is_some());
        changed.map(|(name, value)| (name.into(), value))
    }

    fn tag_edit(self, name: &str, value: Option<&str>) -> Option<Edit> {
        match (self.outline.tag(self.text, name), value) {
            (None, None) => None,
            (None, Some(value)) => Some(self.tag_insertion(name, value)),
            (Some(_), Some(value)) if self.tag(name) == Some(value) => None,
            (Some(tag), Some(value)) => {
                Some(Edit { span: tag.value.clone(), text: tags::escape(value) })
            }
            (Some(tag), None) => {
                // The line break that parts it from the tag before goes too.
                let before = self.text[..tag.span.start].trim_end().len();
                let follows_tag = self.outline.tags.iter().any(|other| other.span.end == before);
                let start = if follows_tag { before } else { tag.span.start };
                Some(Edit { span: start..tag.span.end, text: String::new() })
            }
        }
    }

    fn tag_insertion(self, name: &str, value: &str) -> Edit {
        let (pair, newline) = (write::tag(name, value), newline_of(self.text));
        let before = self.outline.tags.iter().rfind(|tag| {
            tags::export_order(&self.text[tag.name.clone()]) < tags::export_order(name)
        });
        match before {
            Some(tag) => insertion(tag.span.end, format!("{newline}{pair}")),
            None => insertion(self.outline.span.start, format!("{pair}{newline}")),
        }
    }

    fn movetext_edit(self, game: &GameTree, kept: usize) -> Option<Edit> {
        let outline = self.outline;
        let layout = self.read().ok()?.layout?;
        let marker = outline.marker.as_ref().map(|marker| marker.start);
        let cut = layout.plies.get(kept).map(|ply| ply.lead).or(layout.open_number).or(marker);
        if cut.is_some_and(|cut| cut < layout.notes_end) {
            return None;
        }
        let follows_move = kept > 0 && layout.plies.get(kept - 1)?.span.end >= layout.notes_end;
        let last_kept = game.main_line().take(kept).last().unwrap_or(GameTree::ROOT);
        let words = Movetext::new(game, !follows_move).finish_after(last_kept);
        let (start, text) = match cut {
            Some(cut) => continue_line(&self.text[..cut], words),
            // The game may end in a comment that runs to the end of its line.
            None => {
                (outline.span.end, "\n".repeat(if kept == 0 { 2 } else { 1 }) + &wrap(words, ""))
            }
        };
        Some(Edit {
            span: start..outline.span.end,
            text: text.replace('\n', newline_of(self.text)),
        })
    }
}

/// Wraps `words` so that they go on from the last line of `before`. It returns where the new text
/// starts, since a space at the end of `before` may have to become a line break.
fn continue_line(before: &str, words: Vec<String>) -> (usize, String) {
    if before.is_empty() || before.ends_with(|letter: char| letter.is_whitespace() && letter != ' ')
    {
        return (before.len(), wrap(words, ""));
    }
    let before = before.strip_suffix(' ').unwrap_or(before);
    let line = before.chars().rev().take(LINE_WIDTH).take_while(|letter| !"\r\n".contains(*letter));
    let filler = "x".repeat(line.count());
    let width = filler.len();
    (before.len(), wrap([filler].into_iter().chain(words), "").split_off(width))
}

/// The edit that adds `game` at the end of `text`, whose last game is `last`.
pub fn append(text: &str, last: Option<Entry>, game: &GameTree) -> Edit {
    let newline = newline_of(text);
    // Without a marker, tags that no move follows would be read as the new game's.
    let is_open =
        last.is_some_and(|last| last.has_tags() && last.outline.moves == 0 && !last.has_marker());
    let ending = (1..=2).filter(|&count| text.ends_with(&newline.repeat(count))).count();
    let gap = if text.is_empty() { 0 } else { 2 - ending };
    let added = format!("{}{}{game}", "\n".repeat(gap), if is_open { "*\n\n" } else { "" });
    insertion(text.len(), added.replace('\n', newline))
}

fn insertion(at: usize, text: String) -> Edit {
    Edit { span: at..at, text }
}

/// The line ending that the file uses.
fn newline_of(text: &str) -> &'static str {
    ["\r\n", "\n", "\r"].into_iter().find(|newline| text.contains(newline)).unwrap_or("\n")
}
