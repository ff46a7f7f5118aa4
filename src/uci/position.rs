//! Splits the text of a `position` command into its FEN and its moves, both of which `chess` reads.

use super::command::Command;
use super::words::{after, split_at_word};

const QUOTES: [char; 2] = ['"', '\''];
/// The fields of a FEN before its two counters.
const WORD_FIELDS: usize = 4;

/// Reads what follows the word `position`.
pub fn parse(text: &str) -> Result<Command, String> {
    let text = unquoted(after("fen", text).unwrap_or(text));
    if let Some(moves) = after("startpos", text) {
        return Ok(Command::Position { fen: None, moves: move_list(moves) });
    }
    let fen = before_keyword(text).unwrap_or(text);
    let (fen, moves) = text.split_at(before_bare_moves(fen).unwrap_or(fen).len());
    if fen.is_empty() {
        return Err("position needs \"startpos\", or \"fen\" and a FEN".into());
    }
    Ok(Command::Position { fen: Some(fen.trim().into()), moves: move_list(moves) })
}

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let inner = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    QUOTES.into_iter().find_map(inner).map_or(text, str::trim)
}

fn is_keyword(word: &str) -> bool {
    word.eq_ignore_ascii_case("moves") || word.eq_ignore_ascii_case("move")
}

/// The text before the word `moves`.
fn before_keyword(text: &str) -> Option<&str> {
    let mut in_quotes = false;
    let (before, ..) = split_at_word(text, |word| {
        // The comments of a pasted EPD line may hold any word.
        in_quotes ^= word.matches('"').count() % 2 == 1;
        !in_quotes && is_keyword(word)
    })?;
    Some(before)
}

/// The FEN, if moves follow it without the word `moves`. Other text after a FEN is taken as EPD
/// operations.
fn before_bare_moves(text: &str) -> Option<&str> {
    let is_counter = |word: &str| word.trim_end_matches(QUOTES).parse::<i64>().is_ok();
    let mut words_left = WORD_FIELDS;
    let (before, word, _) = split_at_word(text.split(';').next()?, |word| {
        let is_field = is_counter(word) || words_left > 0;
        words_left = if is_counter(word) { 0 } else { words_left.saturating_sub(1) };
        !is_field
    })?;
    // Some EPD opcodes look like moves, such as the comment `c4`.
    let is_operation =
        matches!(word.as_bytes(), [b'a'..=b'h', _]) && (text.contains(';') || text.contains(" \""));
    (opens_moves(word) && !is_operation).then_some(before)
}

/// Whether `word` has the shape of a move, or of a move's number.
fn opens_moves(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit())
        || word.to_ascii_lowercase().starts_with("o-o")
        || word.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']))
        || matches!(word.as_bytes(), [b'A'..=b'H', b'1'..=b'8', _, ..])
}

/// The moves of a list, without its keyword and the move numbers of pasted notation.
fn move_list(text: &str) -> Vec<String> {
    let mut words = text.trim_end().trim_end_matches(';').split_whitespace().peekable();
    words.next_if(|word| is_keyword(word));
    let moves = words.map(|word| match word.split_once('.') {
        Some((number, rest)) if number.bytes().all(|byte| byte.is_ascii_digit()) => {
            rest.trim_start_matches('.')
        }
        _ => word,
    });
    moves.filter(|word| !word.is_empty()).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "4k3/8/8/8/8/8/2P5/4K2R w K -";

    #[track_caller]
    fn assert_reads(text: &str, fen: Option<&str>, moves: &[&str]) {
        let moves = moves.iter().map(|&text| text.into()).collect();
        assert_eq!(parse(text), Ok(Command::Position { fen: fen.map(String::from), moves }));
    }

    #[test]
    fn any_kind_of_fen_passes_through() {
        for fen in [
            "4k3/8/8/8/8/8/8/5KR1 w G - 0 1",
            "4k3/8/8/8/8/8/8/5KR1 w",
            "4k3/8/8/8/4P3/8/8/5KR1 b - e3",
            "k7/8/8/8/8/8/8/K7 w - - c0 \"no moves win\";",
            "k7/8/8/8/8/8/8/K7 w - - c4 \"a comment\"",
            "k7/8/8/8/8/8/8/K7 w - - c1 1-0;",
            "k7/8/8/8/8/8/8/K7 w - - bm Ka2",
            "k7/8/8/8/8/8/8/K7 w - - 0 1 D1 3",
            "k7/8/8/8/8/8/8/K7 w - - 0 1 ;D1 3 ;D2 9",
        ] {
            assert_reads(&format!("fen {fen} moves f1g1"), Some(fen), &["f1g1"]);
            assert_reads(fen, Some(fen), &[]);
        }
    }

    #[test]
    fn no_move_is_lost_after_a_double_space_or_a_null_move() {
        assert_reads("startpos moves  e2e4  0000 d2d4 ", None, &["e2e4", "0000", "d2d4"]);
        assert_reads("StartPos 1. e4 1...e5 2.Nf3", None, &["e4", "e5", "Nf3"]);
    }

    #[test]
    fn no_move_is_lost_for_want_of_its_keyword() {
        for fen in [FEN, &format!("{FEN} 0 1")] {
            for mv in ["c2c4", "C2C4", "c4", "Rh8+", "O-O", "0-0"] {
                for lead in ["", "move", "1.", "MOVES 1."] {
                    assert_reads(&format!("fen {fen} {lead} {mv} Kd7"), Some(fen), &[mv, "Kd7"]);
                }
            }
        }
    }

    #[test]
    fn a_semicolon_may_end_the_moves() {
        for moves in ["c2c4 Kd7;", "1. c2c4 Kd7 ;", "moves c2c4 Kd7;"] {
            assert_reads(
                &format!("fen {FEN} 0 1 {moves}"),
                Some(&format!("{FEN} 0 1")),
                &["c2c4", "Kd7"],
            );
        }
    }

    #[test]
    fn quotes_may_stand_around_the_fen_or_around_it_all() {
        assert_reads(&format!("fen \"{FEN} moves c2c4\""), Some(FEN), &["c2c4"]);
        let quoted = format!("\"{FEN} 0 1\"");
        assert_reads(&format!("fen {quoted} moves c2c4"), Some(&quoted), &["c2c4"]);
        assert_reads(&format!("fen {quoted} c2c4"), Some(&quoted), &["c2c4"]);
    }
}
