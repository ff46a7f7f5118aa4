//! Drawing the board.

use anstyle::{Ansi256Color, Style};

use super::console::Look;
use crate::chess::{Bitboard, Color, Piece, SYMBOLS, Square};
use crate::coach::notation::Notation;
use crate::sparring::{CasualGame, shown_squares};

// Shades from the 256-colour palette, of middle brightness so that both sides stand out on them.
const SQUARES: [u8; 2] = [137, 94];
const MOVED: [u8; 2] = [65, 28];
const CHECKED: u8 = 160;
const PIECES: [u8; 2] = [231, 16];

/// How the board is shown.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// What the terminal can do.
    pub look: Look,
    /// The letters for the pieces.
    pub notation: Notation,
    /// Whether the player's side is at the top.
    pub flipped: bool,
}

impl View {
    /// The board with the last move and a check marked, and the players' names beside it.
    pub fn draw(self, game: &CasualGame) -> String {
        self.draw_against(game, &format!("Rokade {}", game.elo))
    }

    /// Like [`View::draw`], with another name for the opponent.
    pub fn draw_against(self, game: &CasualGame, opponent: &str) -> String {
        let near = if self.flipped { !game.player } else { game.player };
        let files = || (0..8).map(|column| near.relative_rank(column));
        let mut text = String::new();
        for row in (0..8).rev() {
            let rank = near.relative_rank(row);
            text += &format!(" {} ", rank + 1);
            text.extend(files().map(|file| self.square(game, Square::new(file, rank))));
            match row {
                7 => text += &caption(game, !near, opponent),
                0 => text += &caption(game, near, opponent),
                _ => text.truncate(text.trim_end().len()),
            }
            text.push('\n');
        }
        text += "  ";
        text.extend(files().map(|file| format!("  {}", Square::new(file, 0).file_letter())));
        text
    }

    fn square(self, game: &CasualGame, square: Square) -> String {
        let position = game.position();
        let piece = position.piece_at(square);
        let checked = position.in_check() && square == position.king(position.side_to_move());
        let moved = last_move(game).contains(square);
        if self.look == Look::Plain {
            let letter = piece.map_or('.', |piece| self.symbol(piece));
            return match (checked, moved) {
                (true, _) => format!("!{letter}!"),
                (_, true) => format!("[{letter}]"),
                _ => format!(" {letter} "),
            };
        }
        let shades = if moved { MOVED } else { SQUARES };
        let shade =
            if checked { CHECKED } else { shades[usize::from(Bitboard::DARK.contains(square))] };
        let ink = piece.map(|piece| Ansi256Color(PIECES[piece.color()]).into());
        let style = Style::new().bg_color(Some(Ansi256Color(shade).into())).fg_color(ink);
        format!("{style} {} {style:#}", piece.map_or(' ', |piece| self.symbol(piece)))
    }

    fn symbol(self, piece: Piece) -> char {
        let letter = self.notation.letter(piece.kind());
        match (self.look, piece.color()) {
            // Outlines are hard to see on a coloured square, so both sides get filled symbols.
            (Look::Symbols, _) => SYMBOLS[Color::Black][piece.kind()],
            (_, Color::White) => letter,
            (_, Color::Black) => letter.to_ascii_lowercase(),
        }
    }
}

fn last_move(game: &CasualGame) -> Bitboard {
    game.last_move().map(shown_squares).map_or(Bitboard::EMPTY, |[from, to]| from.bit() | to.bit())
}

/// A side's player, with the time and the lead in material if there are any.
fn caption(game: &CasualGame, color: Color, opponent: &str) -> String {
    let name = if color == game.player { "You" } else { opponent };
    let time = game.clocks.map_or(String::new(), |clocks| format!("  {}", clocks.shown(color)));
    match game.material_lead(color) {
        0 => format!("  {name}{time}"),
        lead => format!("  {name} (+{lead}){time}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;

    fn draw(look: Look, notation: Notation, flipped: bool) -> String {
        let game = CasualGame::with_moves(Position::start(), "e4 f5 exf5 Nc6 Qh5");
        View { look, notation, flipped }.draw(&game)
    }

    #[test]
    fn the_plain_board_turns_and_marks_the_move_and_the_check() {
        let expected = " 1  T  S  L  K [.] L  S  T   You (+1)
 2  P  P  P  .  P  P  P  P
 3  .  .  .  .  .  .  .  .
 4  .  .  .  .  .  .  .  .
 5 [D] .  P  .  .  .  .  .
 6  .  .  .  .  .  s  .  .
 7  p  p  .  p  p  p  p  p
 8  t  s  l !k! d  l  .  t   Rokade 1400
    h  g  f  e  d  c  b  a";
        assert_eq!(draw(Look::Plain, Notation::Norwegian, true), expected);
    }

    #[test]
    fn the_coloured_board_marks_them_by_shade() {
        let board = draw(Look::Symbols, Notation::English, false);
        assert!(board.contains("\x1b[38;5;16m\x1b[48;5;160m ♚ "));
        assert!(board.contains("\x1b[38;5;231m\x1b[48;5;65m ♛ "));
        assert!(board.contains(" 1 \x1b[38;5;231m\x1b[48;5;94m ♜ "), "a1 is dark");
    }

    #[test]
    fn the_readme_shows_the_real_board() {
        let game = CasualGame::with_moves(Position::start(), "e4 e5 Nf3 Nc6");
        let view = View { look: Look::Plain, notation: Notation::English, flipped: false };
        let readme = include_str!("../../README.md").replace('\r', "");
        assert!(readme.contains(&view.draw(&game)));
    }
}
