use super::*;
use crate::coach::review::batch::{Settings, review_in_turn};

const GAME: &str =
    "[White \"Ann\"]\n\n1. e4 {[%clk 0:05:00]} e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n";
const OTHER: &str = "[White \"Bo\"]\n\n1. d4 d5 *\n\n";

/// The annotated games and the puzzles.
fn outputs(input: &str) -> [String; 2] {
    let settings = Settings { nodes: 200, threads: 1, puzzles: true, player: None, syzygy: None };
    let [mut games, mut puzzles] = [String::new(), String::new()];
    for outcome in review_in_turn(input.as_bytes(), &settings, |_| |_| ()).unwrap() {
        match outcome {
            Outcome::Reviewed { reviewed, .. } => {
                games += &reviewed.pgn();
                puzzles += &reviewed.puzzles_pgn();
            }
            Outcome::PassedOver(_, text) | Outcome::Text(text) => games += &text,
            _ => panic!("{input} cannot be read"),
        }
    }
    [games, puzzles]
}

fn reviewed(input: &str) -> String {
    let [games, _] = outputs(input);
    games
}

fn is_safe(old: &str, input: &str) -> bool {
    loss_of_games(old.as_bytes(), input.as_bytes()) == Loss::None
}

#[test]
fn a_review_of_bare_games_gives_way_to_any_other() {
    let once = reviewed(&[GAME, "[White \"Absent\"]\n\n0-1\n\n"].concat());
    assert!(once.contains("[%rokade") && is_safe(&once, OTHER));
    assert_eq!(reviewed(&once), once);
    assert_eq!(loss_of_games(GAME.as_bytes(), GAME.as_bytes()), Loss::All);
}

#[test]
fn whatever_is_added_to_a_review_protects_it_through_every_later_one() {
    let first = reviewed(GAME);
    let inserts =
        ["{Zeitnot}", "{?!}", "$14", "{[%cal Ge2e4]}", "{[%emt 9]}", "(2. Nf3)", "; mine\n"];
    let additions = [
        OTHER,
        "[Variant \"Crazyhouse\"]\n\n1. c4 c5 *\n",
        "[White \"Cy\"]\n\n1-0\n",
        "[White \"Cy\"]\n\n1. c4 (1. d4 c5 *\n",
        "[White \"Cy\"]\n\n1. Ke4 *\n",
        "Buy milk.\n",
        "👍\n",
    ];
    let edits = (inserts.iter().map(|note| first.replace("2. Qh5", &format!("2. Qh5 {note}"))))
        .chain(additions.iter().map(|text| format!("{first}{text}")))
        .chain([
            format!("{OTHER}{first}"),
            first.replace("[White ", "[Annotator \"Me\"]\n[White "),
            first.replace("\"Ann\"", "\"Ann Lee\""),
            first.replace("Blunder.", "Blunder, says Tom."),
        ]);
    for edited in edits {
        assert_ne!(edited, first);
        let second = reviewed(&edited);
        let third = reviewed(&second);
        for old in [&edited, &second, &third] {
            assert!(!is_safe(old, GAME) && !is_safe(old, &first), "{old}");
        }
        assert!(is_safe(&second, &edited) && is_safe(&third, &second), "{second}");
    }
    assert!(!is_safe(&first.replace("2. Qh5", "\n% mine\n2. Qh5"), GAME));
}

#[test]
fn a_game_is_not_found_in_pieces_of_other_games() {
    let game = |white: &str, black: &str, rest: &str| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n{rest} 1-0\n\n")
    };
    let old = reviewed(GAME);
    for rest in ["", "[Variant \"Atomic\"] 1. e4 e5"] {
        let added = game("Ann", "Cy", rest);
        let others = [game("Ann", "Bo", rest), game("Bo", "Cy", rest), game("Ann", "Cy", "1. e4")];
        let edited = format!("{old}{added}");
        assert!(is_safe(&edited, &added) && !is_safe(&edited, &others.concat()), "{added}");
    }
}

#[test]
fn notes_give_way_to_an_input_that_has_them_at_their_moves() {
    let noted = |notes: &str| format!("Round 1\n\n[White \"Bo\"]\n\n1. d4 {notes} *\n\n");
    let old = reviewed(&noted("$1 {a {good one} (1. c4 e5) d5"));
    assert!(is_safe(&old, &noted("$1 $14 {a {good} {one indeed} (1. c4 e5 2. g3) d5 2. c4")));
    for lacking in [
        "{a {good one} (1. c4 e5) d5",
        "$1 (1. c4 e5) d5 {a {good one}",
        "$1 {a {good one} (1. c4) d5",
    ] {
        assert_eq!(loss_of_games(old.as_bytes(), noted(lacking).as_bytes()), Loss::At(3));
    }
    assert!(!is_safe(&old.repeat(2), &noted("$1 {a {good one} (1. c4 e5) d5")));
}

#[test]
fn a_better_line_with_another_move_in_it_is_the_users() {
    let mut game =
        crate::record::PgnReader::new(&b"1. f3 (1. e4 e5) *"[..]).next().unwrap().unwrap();
    let [played, better] = game.children(crate::record::GameTree::ROOT).try_into().unwrap();
    let receipt = Receipt::new(&game, 0, Some(better), "");
    game.annotations_mut(played).comments.push(receipt.to_string());
    let written = game.to_string();
    assert!(!reviewed(&written).contains("1. e4 e5 )"));
    assert!(reviewed(&written.replace("e4 e5", "e4 h5")).contains("1. e4 h5 )"));
}

#[test]
fn the_reviews_of_earlier_releases_come_out_whole() {
    let input = include_str!("../../../../tests/stored/games.pgn");
    let [games, _] = outputs(input);
    let without_seals = |text: &str| {
        String::from_iter(text.split_inclusive('\n').filter(|line| !line.contains(seal::TAG)))
    };
    for (old, puzzles) in [
        (
            include_str!("../../../../tests/stored/review-1.pgn"),
            include_str!("../../../../tests/stored/puzzles-1.pgn"),
        ),
        (
            include_str!("../../../../tests/stored/review-2.pgn"),
            include_str!("../../../../tests/stored/puzzles-2.pgn"),
        ),
    ] {
        assert_eq!(without_seals(&reviewed(old)), without_seals(&games));
        assert!(is_safe(old, input) && !is_safe(old, OTHER));
        assert_eq!(loss_of_puzzles(puzzles.as_bytes()), Loss::None);
        let edited = puzzles.replacen(" }", " Mine. }", 2).replacen(" Mine.", "", 1);
        assert_ne!(loss_of_puzzles(edited.as_bytes()), Loss::None);
    }
}

#[test]
fn puzzles_give_way_only_as_they_were_written() {
    let [games, puzzles] = outputs("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. d3 *");
    assert_eq!(loss_of_puzzles(puzzles.as_bytes()), Loss::None);
    assert_eq!(loss_of_puzzles(games.as_bytes()), Loss::All);
    assert!(!is_safe(&puzzles, &puzzles));
    let end = puzzles.trim_end().lines().count();
    assert_eq!(loss_of_puzzles(format!("{puzzles}{{Mine}}").as_bytes()), Loss::At(end + 2));
}
