use serde_json::{Value, json};

use super::*;
use crate::coach::review::{Analyst, MainLine};
use crate::record::{GameTree, PgnReader};

/// Black gives the queen away at once, with seconds on the clock.
fn lost_queen() -> Reviewed {
    let pgn = "1. e4 e5 {[%clk 0:10:00]} 2. Nf3 Nc6 {[%clk 0:09:00]} 3. Nc3 Nf6 {[%clk 0:08:00]} \
        4. d4 exd4 {[%clk 0:00:20]} 5. Nxd4 Qe7 {[%clk 0:00:15]} 6. f3 Qxe4+ {[%clk 0:00:14]} 1-0";
    let game = PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap();
    let review = MainLine::of(&game).review(&mut Analyst::new().unwrap(), 2000, |_| true).unwrap();
    Reviewed { game, review, sides: vec![Color::Black], puzzles: Vec::new() }
}

#[test]
fn a_pattern_is_claimed_only_from_enough_games() {
    let (game, mut report) = (lost_queen(), Report::new("Bo"));
    (1..=4).for_each(|number| report.add(number, &game));
    let text = report.to_string();
    assert!(text.contains("As Black: 4 games, 0 won, 0 drawn, 4 lost, accuracy"), "{text}");
    assert!(
        text.contains("too few games") && !text.contains("As White") && !text.contains("clearly")
    );

    (5..=40).for_each(|number| report.add(number, &game));
    let text = report.to_string();
    for part in [
        "Four Knights Game, as Black: 40 games",
        "Hanging pieces and pawns, allowed, in 40 of 40 games. Before each move",
        "See 6... Qxe4+?? in game 1, ",
        "Errors are clearly more frequent at under 3 seconds.",
    ] {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
    let data: Value = serde_json::from_str(&report.to_json()).unwrap();
    assert_eq!(data["train"][0], json!({"subject": "hanging_pieces", "missed": false}));
    assert_eq!(data["errors"][0]["positions"].as_array().unwrap().len(), EXAMPLES);
    assert_eq!(data["errors"][0]["positions"][0]["ply"], 12);
    assert_eq!([&data["time_left"][0]["moves"], &data["phases"][0]["moves"]], [80, 240]);
}

#[test]
fn every_table_adds_up_to_its_total() {
    let (mut game, mut report) = (lost_queen(), Report::new("Bo"));
    for number in 1..=12 {
        game.game.set_tag("Opening", &format!("Opening {number:02}"));
        game.game.set_result(if number == 12 {
            GameResult::Win(Color::White)
        } else {
            GameResult::Unknown
        });
        report.add(number, &game);
    }
    let mut nameless = Reviewed { game: GameTree::new(Position::start()), ..game };
    nameless.review.moves.clear();
    report.add(13, &nameless);
    let data: Value = serde_json::from_str(&report.to_json()).unwrap();
    let rows = |title: &str| -> Vec<&str> {
        let mut sections = data["sections"].as_array().unwrap().iter();
        let rows = sections.find(|section| section["title"] == title).unwrap()["rows"].as_array();
        rows.unwrap().iter().map(|row| row["text"].as_str().unwrap()).collect()
    };
    let total = |title| -> usize {
        let counts =
            rows(title).into_iter().filter_map(|row| row.split_once(": ")?.1.split(' ').next());
        counts.map(|count| count.parse::<usize>().unwrap()).sum()
    };
    assert!(rows("Results")[0].contains("13 games, 0 won, 0 drawn, 1 lost, 12 unfinished"));
    assert!(
        rows("Openings")[0].starts_with("Opening 12") && data["openings"][1]["opening"].is_null()
    );
    assert_eq!(["Openings", "Phases", "Time left", "Time taken"].map(total), [13, 72, 72, 72]);
    assert_eq!(data["moves_without"], json!({"time_left": 12, "time_taken": 12}));
    assert_eq!(rows("The errors that cost most").len(), report.kinds.len());
}

#[test]
fn a_game_of_others_is_left_out() {
    let (game, mut report) = (Reviewed { sides: Vec::new(), ..lost_queen() }, Report::new("Bo"));
    report.add(1, &game);
    assert!(report.all.games == 0 && report.kinds.is_empty());
}
