use serde_json::{Value, json};

use super::*;
use crate::chess::{Color, Position};
use crate::coach::analyst::Analyst;
use crate::coach::crew::Crew;
use crate::coach::review::MainLine;
use crate::record::{GameResult, GameTree, PgnReader};

/// The review of a game for a report on Black.
fn reviewed(pgn: &str) -> Reviewed {
    let game = PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap();
    let review =
        MainLine::of(&game).review(&mut Analyst::new().unwrap(), &Crew::default(), 2000, |_| true);
    Reviewed { game, review: review.unwrap(), sides: vec![Color::Black], puzzles: Vec::new() }
}

fn data_of(games: &[&str]) -> Value {
    let mut report = Report::new("Bo");
    games.iter().enumerate().for_each(|(index, pgn)| report.add(index + 1, &reviewed(pgn)));
    serde_json::from_str(&report.to_json()).unwrap()
}

/// Black gives the queen away at once, with seconds on the clock.
fn lost_queen() -> Reviewed {
    let pgn = "1. e4 e5 {[%clk 0:10:00]} 2. Nf3 Nc6 {[%clk 0:09:00]} 3. Nc3 Nf6 {[%clk 0:08:00]} \
        4. d4 exd4 {[%clk 0:00:20]} 5. Nxd4 Qe7 {[%clk 0:00:15]} 6. f3 Qxe4+ {[%clk 0:00:14]} 1-0";
    reviewed(pgn)
}

#[test]
fn a_stored_digest_gives_the_same_report() {
    let (game, [mut direct, mut stored]) = (lost_queen(), ["Bo"; 2].map(Report::new));
    direct.add(3, &game);
    let text = json!(Digest::of(&game, Color::Black)).to_string();
    stored.add_digest(3, &serde_json::from_str(&text).unwrap());
    assert_eq!(stored.to_json(), direct.to_json());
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
    assert_eq!(data["errors"][0]["positions"].as_array().unwrap().len(), 5);
    assert_eq!(data["sections"][0]["title"], "What to train");
    assert_eq!(data["sections"][0]["rows"][0]["positions"].as_array().unwrap().len(), 40);
    assert_eq!(data["errors"][0]["positions"][0]["ply"], 12);
    assert_eq!([&data["time_left"][0]["moves"], &data["phases"][0]["moves"]], [80, 240]);
}

#[test]
fn every_table_adds_up_to_its_total() {
    let (mut game, mut report) = (lost_queen(), Report::new("Bo"));
    // No position of this game is in the list of openings, so its tag counts.
    let mut odds = reviewed("[FEN \"4k3/pppp4/8/8/8/8/PPPP4/4K3 w\"] 1. a3 a6 *");
    for number in 1..=12 {
        let game = if number == 1 { &mut game } else { &mut odds };
        game.game.set_tag("Opening", &format!("Opening {number:02}"));
        game.game.set_result(if number == 12 {
            GameResult::Win(Color::White)
        } else {
            GameResult::Unknown
        });
        report.add(number, game);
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
    assert_eq!(total("How the games were lost"), 1);
    assert_eq!(["Openings", "Phases", "Time left", "Time taken"].map(total), [13, 17, 17, 17]);
    assert_eq!(data["moves_without"], json!({"time_left": 12, "time_taken": 12}));
    assert_eq!(rows("The errors that cost most").len(), report.kinds.len());
}

#[test]
fn a_game_of_others_is_left_out() {
    let (game, mut report) = (Reviewed { sides: Vec::new(), ..lost_queen() }, Report::new("Bo"));
    report.add(1, &game);
    assert!(report.all.games == 0 && report.kinds.is_empty());
}

#[test]
fn each_loss_has_its_way_and_its_move() {
    let slow = "[FEN \"1nb1k3/pppp4/8/8/8/8/PPPP4/RNBQK3 w\"] 1. a3 a6 1-0";
    for (pgn, way, mv) in [
        ("[Termination \"Time forfeit\"] 1. e4 e5 2. Nf3 1-0", "on_time", "2. Nf3"),
        ("[Termination \"Ann won on time\"] 1. e4 e5 2. Nf3 1-0", "on_time", "2. Nf3"),
        ("1. e4 e5 {[%clk 0:00:01]} 2. Nf3 1-0", "on_time", "2. Nf3"),
        ("[Termination \"Abandoned\"] 1. e4 1-0", "abandoned", "1. e4"),
        ("1. e4 e5 2. Nf3 1-0", "resigned_playable", "2. Nf3"),
        ("1. e4 e5 2. Qh5 Nf6 3. Bc4 Nc6 4. Qxf7# 1-0", "win_let_slip", "3... Nc6??"),
        ("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0", "one_blunder", "3... Nf6??"),
        (slow, "slowly", "Start"),
    ] {
        let loss = &data_of(&[pgn])["losses"][0];
        assert_eq!([&loss["way"], &loss["positions"][0]["move"]], [way, mv], "{pgn}");
    }
}

#[test]
fn an_idea_that_is_missed_on_three_moves_running_counts_once() {
    let data = data_of(&["1. e4 Nf6 2. Qh5 a6 3. a3 b6 4. b3 a5 *"]);
    let errors = data["errors"].as_array().unwrap();
    assert!(errors.len() == 1 && errors[0]["count"] == 1, "{errors:?}");
}

#[test]
fn openings_are_grouped_by_their_positions_and_the_worst_is_named() {
    let data = data_of(&[
        "[Opening \"Reti\"] 1. Nf3 c5 2. e4 d6 1-0",
        "[Opening \"Sizilianisch\"] 1. e4 c5 2. Nf3 d6 1-0",
        "1. e4 e6 1-0",
    ]);
    assert_eq!(data["openings"][0]["games"], 2);
    let row = data["sections"][0]["rows"].as_array().unwrap().last().unwrap();
    assert!(
        row["text"]
            .as_str()
            .unwrap()
            .starts_with("The worst opening is Sicilian Defense, as Black")
    );
    assert_eq!(row["games"], json!([1, 2]));
}
