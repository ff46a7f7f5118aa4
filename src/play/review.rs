//! Going through a game: a chart of the score, and the player's errors on the board.

use std::{io, thread};

use super::board::View;
use super::console::{Console, Look};
use super::signals::SignalGuard;
use crate::coach::analyst::Analyst;
use crate::coach::crew::Crew;
use crate::coach::review::{BadMove, DEFAULT_NODES, MainLine};
use crate::coach::tactics::Spelling;
use crate::sparring::CasualGame;

/// The centipawns that fill each row of the chart's upper half. The lower half mirrors it.
const ROWS: [i32; 4] = [800, 400, 200, 100];
const COLUMNS: usize = 72;

/// Searches every position of the game and reports. Ctrl-C cancels it, and so does a signal
/// that is waiting to end the program.
pub fn review(
    game: &CasualGame,
    analyst: &mut Analyst,
    console: &Console,
    signals: &SignalGuard,
    view: View,
) -> io::Result<()> {
    let plies = game.plies();
    if plies.is_empty() {
        return console.say("There are no moves to review yet.");
    }
    let line = MainLine::new(*game.start(), plies.iter().map(|ply| Some(ply.1)));
    let helpers = thread::available_parallelism().map_or(0, |cores| cores.get() - 1);
    let review = line.review(analyst, &Crew::new(helpers, None), DEFAULT_NODES, |done| {
        let note = format!("Reviewing: {}%", 100 * done / (plies.len() + 2));
        console.progress(&note).is_ok() && !console.is_interrupted() && !signals.is_pending()
    });
    console.progress("")?;
    let Some(review) = review else { return console.say("The review is cancelled.") };
    let leads = Vec::from_iter(review.moves.iter().map(|mv| mv.eval.centipawns(game.player)));
    console.say("The score in pawns, move by move. Above the line you stand better.")?;
    console.show(&chart(game, &leads, view.look))?;
    for (ply, error) in review.errors(game.player) {
        console.show(&format!("\n{}\n", view.draw(&game.after(ply + 1))))?;
        console.say(&explain(error, view))?;
    }
    console.show("")?;
    console.say(&format!("You: {}.", review.summary(game.player)))?;
    console.say(&format!("Rokade: {}.", review.summary(!game.player)))
}

fn explain(error: &BadMove, view: View) -> String {
    let BadMove { choice, grade, .. } = error;
    let played = view.notation.numbered(choice.position(), choice.mv);
    format!("{played}{} {grade}. {}", grade.mark(), error.explain(&view.notation))
}

/// `leads` has the player's lead in centipawns after each ply.
fn chart(game: &CasualGame, leads: &[i32], look: Look) -> String {
    let plies = game.plies();
    // In a long game a column stands for several plies, and shows the last of them.
    let stride = plies.len().div_ceil(COLUMNS);
    let columns: Vec<_> = (0..plies.len().div_ceil(stride))
        .map(|column| ((column + 1) * stride).min(plies.len()))
        .collect();
    let (block, line) = if look == Look::Symbols { ('█', '─') } else { ('#', '-') };
    let row = |level: i32| {
        let cell = |&ply: &usize| match level {
            0 => line,
            _ if leads[ply - 1] / level >= 1 => block,
            _ => ' ',
        };
        let label = if level == 0 { "0".into() } else { format!("{:+}", level / 100) };
        format!("{label:>4} {}", String::from_iter(columns.iter().map(cell))).trim_end().to_owned()
    };
    let levels = ROWS.into_iter().chain([0]).chain(ROWS.into_iter().rev().map(|level| -level));
    let number = |&ply: &usize| format!("{:<10}", plies[ply - 1].0.fullmove_number());
    let numbers: String = columns.iter().step_by(10).map(number).collect();
    format!("{}\nmove {}", Vec::from_iter(levels.map(row)).join("\n"), numbers.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;

    #[test]
    fn the_chart_has_a_column_for_each_ply() {
        let game = CasualGame::with_moves(Position::start(), "e4 e5 Nf3 Nc6");
        let chart = chart(&game, &[250, 99, -100, -900], Look::Plain);
        let expected =
            "  +8\n  +4\n  +2 #\n  +1 #\n   0 ----\n  -1   ##\n  -2    #\n  -4    #\n  -8    #";
        assert_eq!(chart, format!("{expected}\nmove 1"));
    }

    #[test]
    fn a_long_game_fits_the_screen() {
        let game = CasualGame::with_moves(Position::start(), &"Nf3 Nf6 Ng1 Ng8 ".repeat(54));
        let chart = chart(&game, &[300; 216], Look::Plain);
        assert!(chart.lines().all(|line| line.len() < 80) && chart.contains(&"#".repeat(COLUMNS)));
    }
}
