//! `rokade play` with moves piped in.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rokade::chess::{Color, Position};
use tempfile::TempDir;

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
const PROMOTION: &str = "8/4P3/8/8/8/k7/p7/K7 w - - 0 1";
const CHESS960: &str = "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1";

fn start(flags: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rokade"));
    command.arg("play").args(flags).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The output of a session that ends well.
fn play(flags: &[&str], input: impl AsRef<[u8]>) -> String {
    let mut child = start(flags);
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn refusal(flags: &[&str]) -> String {
    let output = start(flags).wait_with_output().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// Asserts that `parts` come in this order, however the lines are wrapped.
#[track_caller]
fn assert_says(output: &str, parts: &[&str]) {
    let joined = Vec::from_iter(output.split_whitespace()).join(" ");
    let mut rest = joined.as_str();
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in:\n{output}")).1;
    }
}

fn last_fen(output: &str) -> Position {
    output.lines().rev().find_map(|line| Position::from_fen(line).ok()).unwrap()
}

fn games_file(folder: &TempDir) -> String {
    folder.path().join("games.pgn").to_str().unwrap().into()
}

#[test]
fn piped_moves_get_plain_answers() {
    let input =
        [b"\xEF\xBB\xBF G1 - F3 \r\n\r\n\xFF\x1b\n", &[b'x'; 5000][..], b"\nO-O\nUNDO"].concat();
    let output = play(&["--notation", "no"], input);
    let parts = [
        "You play 1. Sf3",
        "Rokade plays 1...",
        "no move or command",
        "you cannot castle",
        "take back 1. Sf3",
    ];
    assert_says(&output, &parts);
    assert_eq!(output.matches("no move or command").count(), 2);
    assert!(!output.contains('\x1b'));
}

#[test]
fn black_sees_the_board_from_that_side_and_cannot_undo_rokades_move() {
    let output = play(&["--side", "Black"], "undo\nflip\n");
    assert_says(
        &output,
        &["Rokade plays 1. ", "h g f e d c b a", "no move to take back", "a b c d e f g h"],
    );
}

#[test]
fn a_finished_game_can_be_undone_or_started_anew() {
    let output = play(&["--fen", BACK_RANK], "Ta8\nKe2\nresign\nundo\nresign\nnew\nmoves king\n");
    assert_says(&output, &["Checkmate. You win! 1-0", "is over", "is over", "take back 1. Ra8#"]);
    assert_says(
        &output,
        &["White resigns. Rokade wins. 0-1", "king: Kd1 Kd2 Ke2 Kf1 Kf2 Your move"],
    );
    assert_says(
        &play(&["--fen", "7k/5Q2/6K1/8/8/8/8/8 b"], "review\n"),
        &["stalemate", "no moves to review"],
    );
}

#[test]
fn a_promotion_without_its_piece_asks_for_one() {
    for (answer, played) in
        [("", "e8=Q"), ("q", "e8=Q"), ("Rook", "e8=R"), ("s", "e8=N"), ("e8=B", "e8=B")]
    {
        assert_says(
            &play(&["--fen", PROMOTION], format!("e8\n{answer}\n")),
            &["Promote to>", "You play 1.", played],
        );
    }
    assert!(!play(&["--fen", PROMOTION], "e8\nboard\n\n").contains("You play 1."));
}

#[test]
fn a_draw_is_taken_only_when_it_suits_rokade() {
    assert_says(&play(&["--fen", BACK_RANK], "draw\n"), &["Draw by agreement. 1/2-1/2"]);
    assert_says(&play(&["--fen", "3qk3/8/8/8/8/8/P7/4K3 w"], "draw\n"), &["declines"]);
}

#[test]
fn the_review_names_the_blunder_with_a_better_move() {
    let fen = "6k1/5ppp/8/3n4/8/8/1r3PPP/3R2K1 w - - 0 20";
    let output = play(&["--fen", fen, "--elo", "2000"], "Rb1\nreview\n");
    let comment = "20. Rb1?? Blunder. This allows a back-rank mate in 1: 20... Rxb1#. Better was";
    assert_says(&output, &["Rxb1#", "-8 ##", ". [R] . [.] . . K", comment, "You: accuracy"]);
}

#[test]
fn a_hint_gives_the_idea_then_the_piece_then_the_move() {
    let fen = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/2R3K1 w - - 0 20";
    let output = play(&["--fen", fen], "hint\nhint\nhint\n");
    assert_says(
        &output,
        &["Look for a fork.", "knight on d5", "Try Nc7+", "fork of king and rook"],
    );
    assert!(output.find("Nc7") > output.find("Move your"));
}

#[test]
fn a_move_is_explained_without_being_played() {
    let output = play(&["--fen", "2q1k3/5ppp/8/8/8/3B4/5PPP/3Q2K1 w"], "why Bc4\nwhy Bd4\nfen\n");
    assert_says(&output, &["1. Bc4 would be a", "the bishop on c4 hanging", "Illegal move"]);
    assert_eq!(last_fen(&output).fullmove_number(), 1);
    assert_says(&play(&[], "why Nf3\n"), &["1. Nf3 would be no error.", "develops the knight"]);
}

#[test]
fn rokade_explains_its_move_and_its_threat() {
    let fen = "6k1/1r3ppp/8/8/8/N7/5PPP/6K1 w - - 0 20";
    let output = play(&["--fen", fen, "--elo", "3000"], "why\nNc4\nwhy\n");
    assert_says(&output, &["has not moved yet", "Rokade played 20... Rb1#", "back-rank mate in 1"]);
    let output = play(&["--fen", "1r4k1/5ppp/8/8/8/8/N4PPP/6K1 w"], "threats\n");
    assert_says(&output, &["Rokade threatens a back-rank mate in 2: 1... Rb1+"]);
    assert_says(&play(&[], "threats\n"), &["no threat"]);
}

#[test]
fn undo_counts_moves_and_no_argument_is_ignored() {
    let input = "a3\nh3\nRa2\nundo x\nundo 0\nundo 4\nresign now\nundo 3\nfen\n";
    let output = play(&["--elo", "600"], input);
    let parts =
        ["a number of moves", "a number of moves", "only 3", "Nothing may follow \"resign\""];
    assert_says(&output, &parts);
    assert_says(&output, &["You take back 1. a3, 2. h3, 3. Ra2."]);
    assert_eq!(last_fen(&output), Position::start());
}

#[test]
fn a_saved_game_resumes_with_its_side_and_level() {
    let folder = TempDir::new().unwrap();
    let file = games_file(&folder);
    let first = play(&["--pgn", &file, "--side", "black"], "level 700\nNf6\nfen\n");
    let saved = fs::read(&file).unwrap();
    let second = play(&["--pgn", &file], "fen\n");
    assert_says(&second, &["goes on after 2. ", "You play Black against Rokade at level 700"]);
    assert_eq!(last_fen(&first), last_fen(&second));
    assert_eq!(fs::read(&file).unwrap(), saved);
}

#[test]
fn moves_in_words_are_played() {
    let output = play(&[], "pawn a2 to a3\nknight f3\nh2 to h3\n");
    assert_says(&output, &["You play 1. a3", "You play 2. Nf3", "You play 3. h3"]);
}

#[test]
fn a_game_at_odds_gets_no_early_draw_and_follows_the_side() {
    let output = play(&["--odds", "knight", "--elo", "2000"], "fen\ndraw\nnew black\nfen\n");
    assert_says(&output, &["r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", "it is too early"]);
    assert_eq!(last_fen(&output).by_color(Color::White).count(), 15);
    assert_says(&refusal(&["--odds", "king"]), &["pawn, knight, bishop, rook, queen"]);
}

#[test]
fn chess960_starts_by_number_and_a_random_one_resumes() {
    let output = play(&["--chess960", "0"], "fen\n");
    assert_says(&output, &["Chess960 position 0"]);
    assert_eq!(last_fen(&output), Position::chess960(0, 0));
    let folder = TempDir::new().unwrap();
    let flags = ["--chess960", "--pgn", &games_file(&folder)];
    assert_eq!(last_fen(&play(&flags, "e4\nfen\n")), last_fen(&play(&flags, "fen\n")));
    assert_says(&refusal(&["--chess960", "961"]), &["from 0 to 959"]);
}

#[test]
fn clocks_are_shown_saved_and_resumed() {
    let folder = TempDir::new().unwrap();
    let file = games_file(&folder);
    let output = play(&["--clock", "30+3600", "--pgn", &file], "e4\n");
    assert_says(&output, &["30+3600", "You 30:00", "You play 1. e4", "You 1:"]);
    assert_says(&fs::read_to_string(&file).unwrap(), &["[TimeControl \"1800+3600\"]"]);
    assert_says(&play(&["--pgn", &file], "new\n"), &["30+3600", "You 1:", "You 30:00"]);
    assert_says(&refusal(&["--clock", "ten"]), &["as in 10+5"]);
}

#[test]
fn a_fallen_flag_ends_the_game_until_it_is_taken_back() {
    let folder = TempDir::new().unwrap();
    let file = games_file(&folder);
    let tags = "[White \"Player\"]\n[Black \"Rokade\"]\n[Result \"*\"]\n[TimeControl \"60+0\"]\n\
                [WhiteClock \"0:00:00\"]\n[BlackClock \"0:01:00\"]\n\n1. e4 e5 *\n";
    let mut saved = ["Nf3\n", "Nf3\nundo\nNf3\n"].into_iter().map(|input| {
        fs::write(&file, tags).unwrap();
        assert_says(&play(&["--pgn", &file], input), &["White has run out of time. Rokade wins."]);
        fs::read_to_string(&file).unwrap()
    });
    assert_says(&saved.next().unwrap(), &["time forfeit", "1. e4 e5 0-1"]);
    let reopened = saved.next().unwrap();
    assert!(
        reopened.contains("2. Nf3") && !reopened.contains("Clock") && !reopened.contains("forfeit")
    );
    let output = play(&["--fen", "4k3/8/8/8/8/8/8/R3K3 w", "--clock", "1e-10"], "Ra7\n");
    assert_says(&output, &["but Black could never mate. 1/2-1/2"]);
}

#[test]
fn rokade_resigns_once_and_offers_a_draw_in_a_dead_game() {
    let folder = TempDir::new().unwrap();
    let file = games_file(&folder);
    fs::write(&file, "1. e4 e5 2. Nf3 Qh4 3. Nxh4 Nc6 4. Nf3 Nf6 5. Nc3 Bc5 *").unwrap();
    let output = play(&["--pgn", &file, "--elo", "1500"], "Bc4\nundo\n");
    assert_says(&output, &["Black resigns. You win!", "goes on", "Rokade plays 6..."]);
    let dead = "8/4k3/4b3/1p1p1p2/1P1P1P2/4B3/4K3/8 w - - 20 60";
    let output = play(&["--fen", dead, "--elo", "1800"], "Kd2\ndraw\n");
    assert_says(&output, &["Rokade offers a draw", "Draw by agreement"]);
}

#[test]
fn a_closed_output_ends_the_game_quietly() {
    let mut child = start(&[]);
    drop(child.stdout.take());
    // The program may be gone before the move is written.
    let _ = child.stdin.take().unwrap().write_all(b"e4\n");
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn bad_flags_and_files_are_named() {
    assert_says(&refusal(&["--elo", "100"]), &["from 600 to 3000"]);
    assert_says(&refusal(&["--fen", "8/8/8", "w"]), &["--fen: a FEN starts with 8 ranks"]);
    let folder = TempDir::new().unwrap();
    let file = games_file(&folder);
    fs::write(&file, "1. e4 e5\n2. Ke3").unwrap();
    assert_says(&refusal(&["--pgn", &file]), &["games.pgn, line 2: Ke3 is not legal"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), "1. e4 e5\n2. Ke3");
}

fn output_of(command: &mut Command, file: &Path) -> String {
    let output = command.arg(file).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs python-chess and pgn-extract"]
fn other_programs_read_saved_games_and_rokade_resumes_what_they_write() {
    let rewrite = "import sys, chess.pgn
file = open(sys.argv[1])
while game := chess.pgn.read_game(file):
    assert not game.errors
    game.headers['Final'] = game.end().board().fen()
    print(game, end='\\n\\n')";
    let folder = TempDir::new().unwrap();
    let file = games_file(&folder);
    play(&["--pgn", &file], "e4\nnew black\nNf6\nresign\n");
    play(&["--pgn", &file, "--fen", BACK_RANK], "Ra8\n");
    play(&["--pgn", &file, "--fen", "4k3/4p3/8/8/8/8/4P3/4K3 b - - 3 40"], "e5\nresign\n");
    let expected = last_fen(&play(&["--pgn", &file, "--fen", CHESS960], "O-O-O\nKb1\nfen\n"));
    for text in [
        output_of(Command::new("python3").args(["-c", rewrite]), file.as_ref()),
        output_of(
            Command::new("pgn-extract").args(["--quiet", "-s", "--fencomments"]),
            file.as_ref(),
        ),
    ] {
        assert_eq!(text.matches("[Event ").count(), 5, "{text}");
        assert!(text.contains(expected.fen().split(' ').next().unwrap()), "{text}");
        let copy = folder.path().join("copy.pgn");
        fs::write(&copy, text).unwrap();
        assert_eq!(last_fen(&play(&["--pgn", copy.to_str().unwrap()], "fen\n")), expected);
    }
}

#[cfg(unix)]
#[test]
fn a_game_that_was_never_saved_is_printed_and_fails_the_run() {
    let folder = TempDir::new().unwrap();
    let file = games_file(&folder);
    // A limit on the size of files stands in for a full disk.
    let script = r#"ulimit -f 0; printf 'Ra8\nnew\nquit\n' | "$0" play --pgn "$1" --fen "$2""#;
    let arguments = ["-c", script, env!("CARGO_BIN_EXE_rokade"), &file, BACK_RANK];
    let output = Command::new("sh").args(arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let [said, error] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_says(&said, &["The last game was not saved", "quit 1. Ra8#"]);
    assert!(error.contains("games.pgn: ") && !error.contains(".rokade-"), "{error}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_flag_is_called_and_saved_while_no_line_comes_and_a_signal_still_ends_the_program() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;

    let folder = TempDir::new().unwrap();
    let file = games_file(&folder);
    let game = "[Black \"Rokade\"]\n[TimeControl \"60+0\"]\n[WhiteClock \"0:00:01\"]\n\
                [BlackClock \"0:01:00\"]\n\n1. e4 e5 *\n";
    fs::write(&file, game).unwrap();
    let mut child = start(&["--pgn", &file]);
    let _open_input = child.stdin.take();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("White has run out of time")));
    assert_says(&fs::read_to_string(&file).unwrap(), &["time forfeit", "1. e4 e5 0-1"]);
    Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(15));
}

#[test]
fn a_resumed_game_keeps_its_style() {
    let folder = TempDir::new().unwrap();
    let file = games_file(&folder);
    play(&["--style", "solid", "--pgn", &file], "e4\n");
    assert!(fs::read_to_string(&file).unwrap().contains("[RokadeStyle \"Solid\"]"));
    let output = play(&["--pgn", &file], "style wild\nstyle normal\n");
    assert_says(&output, &["in the style Solid", "one of Normal, Attacking", "is now Normal"]);
    assert!(!fs::read_to_string(&file).unwrap().contains("Style"));
    assert_says(&refusal(&["--style", "wild"]), &["one of Normal, Attacking"]);
}

#[test]
fn an_opening_is_played_on_and_resumed_by_its_name() {
    let folder = TempDir::new().unwrap();
    let file = games_file(&folder);
    let output = play(&["--opening", "ruy lopez", "--pgn", &file], "a6\n");
    assert_says(&output, &["Ruy Lopez (C60): 1. e4 e5 2. Nf3 Nc6 3. Bb5", "You play 3... a6"]);
    let output = play(&["--opening", "french defence", "--pgn", &file], "");
    assert_says(&output, &["French Defense (C00): 1. e4 e6", "You play White"]);
    assert_says(&play(&["--opening", "C60", "--pgn", &file], ""), &["goes on after 4."]);
    assert_says(&refusal(&["--opening", "ruy lopes"]), &["The nearest are: Ruy Lopez"]);
}

#[test]
fn the_rating_counts_the_files_finished_games_without_help() {
    let folder = TempDir::new().unwrap();
    let file = games_file(&folder);
    for help in ["hint", "threats", "why", "why d4", "review", "undo\ne4", "level 900"] {
        let output = play(&["--pgn", &file], format!("e4\n{help}\n"));
        assert!(!output.contains("Your rating"));
        assert_says(&play(&["--pgn", &file], "resign\nrating\n"), &["You have no rating yet"]);
    }
    let output = play(&["--pgn", &file, "--elo", "auto"], "e4\nresign\nreview\nnew\n");
    assert_says(&output, &["level 1400", "Your rating against Rokade's levels", "level 1040"]);
    let output = play(&["--pgn", &file, "--elo", "auto"], "rating\n");
    assert_says(&output, &["level 1040", "after one game", "1050 |*"]);
}
