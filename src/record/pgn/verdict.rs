//! The result that closing words such as "Black resigns" give.

use super::shapes;
use crate::chess::{Color, Position};
use crate::record::GameResult;

/// The result that `remark` gives, where it follows the move to `position`.
pub fn read(remark: &str, position: &Position) -> GameResult {
    let remark = remark.to_lowercase();
    let words = Vec::from_iter(remark.split_whitespace().map(shapes::without_signs));
    let named = words.iter().find_map(|word| word.parse::<Color>().ok());
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let mover = position.side_to_move();
    match named {
        _ if position.is_checkmate() => GameResult::Win(!mover),
        _ if has(&["draw", "drawn", "stalemate"]) => GameResult::Draw,
        Some(side) if has(&["resigns", "resigned", "lost"]) => GameResult::Win(!side),
        Some(side) if has(&["wins", "won"]) => GameResult::Win(side),
        // In a score sheet, the word takes the place of the loser's move.
        None if has(&["resigns", "resigned"]) => GameResult::Win(!mover),
        _ => GameResult::Unknown,
    }
}
