use std::fs;

use tempfile::TempDir;

use super::*;
use crate::chess::testing::{position, random_game};
use crate::chess::{Color, Position};
use crate::sparring::{Clocks, Ending, Odds, Start, TimeControl};

const SAVED: &str = "[Event \"Casual game\"]\n[White \"Rokade\"]\n[Black \"Bjørn\"]\n[Result \"*\"]\n\
                     [WhiteElo \"800\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *\n";
const FINISHED: &str = "[Event \"Old\"]\n[Result \"1-0\"]\n\n1. d4 {Å!} d5 (1... f5) 1-0\n\n";

/// A file in a folder of its own.
struct Sample {
    path: PathBuf,
    folder: TempDir,
}

impl Sample {
    fn new(bytes: impl AsRef<[u8]>) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("games.pgn");
        fs::write(&path, bytes).unwrap();
        Self { path, folder }
    }

    fn open(&self) -> (Archive, Option<CasualGame>) {
        Archive::open(&self.path, &Wanted::default()).unwrap()
    }

    fn resume(&self) -> (Archive, CasualGame) {
        let (archive, game) = self.open();
        (archive, game.unwrap())
    }

    /// Resumes the game, plays `text` and saves.
    fn play(&self, text: &str) {
        let (mut archive, mut game) = self.resume();
        game.play(game.position().parse_move(text).unwrap());
        assert_eq!(archive.save(&game).unwrap(), Saved::InPlace);
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }
}

fn from_start(moves: &str) -> CasualGame {
    CasualGame::with_moves(Position::start(), moves)
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|letter| letter as u8).collect()
}

#[test]
fn a_game_resumes_however_it_is_written() {
    let with_moves = |moves| SAVED.replace("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *\n", moves);
    for text in [
        SAVED.into(),
        SAVED.replace('\n', "\r"),
        SAVED.replace('\n', " \n\n"),
        SAVED.replace('\n', " "),
        SAVED.replace(' ', "\u{a0}"),
        SAVED.replace(" \"", " “").replace("\"]", "”]"),
        SAVED.replace("Bjørn", r#"B "the \"]rook" C:\"#),
        format!("My games (2024)\n====\n\n{FINISHED}\u{feff}{SAVED}\u{1a}"),
        format!("% export\n; by hand\n{SAVED}\n{FINISHED}"),
        with_moves("1.e4 e5 2.Sf3 Sc6 3.Lc4 Lc5 4.0-0"),
        with_moves("1 e2-e4 e7e5 2 ♘f3 2…♞c6 3 bc4 3 ... Bf8-c5 4 o-o 4... *"),
        with_moves("1. e4! $1 e5?! +- 2. Nf3± Nc6$2 3. Bc4 N Bc5 4. O-O* {after}"),
        with_moves(
            "{a\n\n[b] (} 1. e4 (1. d4 {)} (1. c4 --) 1-0) e5 ; 2. a3 {\n\n2. Nf3 Nc6 3. Bc4 Bc5 4. O-O ; c",
        ),
    ] {
        let sample = Sample::new(&text);
        let game = sample.resume().1;
        assert_eq!(game.position(), from_start("e4 e5 Nf3 Nc6 Bc4 Bc5 O-O").position(), "{text}");
        assert_eq!((game.player, game.elo), (Color::Black, 800), "{text}");
        sample.play("Nf6");
        assert_eq!(sample.resume().1.plies().len(), 8, "{text}");
    }
}

#[test]
fn a_save_keeps_every_other_byte_in_any_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        latin1,
        |text| [b"\xEF\xBB\xBF".into(), latin1(text)].concat(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let before = format!("{FINISHED}{}{FINISHED}", SAVED.replace("O-O", "O-O  {trygt på g1}"));
    for encode in encodings {
        let sample = Sample::new(encode(&before));
        sample.play("Nf6");
        assert_eq!(
            fs::read(&sample.path).unwrap(),
            encode(&before.replace("g1} *", "g1} 4... Nf6 *"))
        );
    }
}

#[test]
fn random_games_are_saved_move_by_move_and_resumed() {
    for seed in 0..4 {
        let (sample, plies) = (Sample::new(FINISHED.trim_end()), random_game(seed));
        let (mut archive, mut game) =
            (sample.open().0, CasualGame::new(plies[0].0, Color::Black, 2000));
        for &(_, mv) in plies.iter().take(40) {
            game.play(mv);
            archive.save(&game).unwrap();
        }
        game.take_back();
        archive.save(&game).unwrap();
        assert_eq!(sample.resume().1.plies(), game.plies());
        let text = sample.text();
        assert!(
            text.starts_with(FINISHED)
                && text
                    .lines()
                    .skip_while(|line| !line.starts_with("1. "))
                    .all(|line| line.len() < 80 || line.starts_with('['))
        );
        assert_eq!(text.contains("[Variant \"Chess960\"]"), seed % 2 == 1);
    }
}

#[test]
fn a_number_before_the_tags_is_not_where_the_moves_go() {
    let tags = "1.[Event \"a\"]\n[White \"Rokade\"]\n[Result \"*\"]";
    let sample = Sample::new(format!("{tags}\n"));
    sample.play("e4");
    assert_eq!(sample.text(), format!("{tags}\n\n1. e4 *\n"));
}

#[test]
fn the_result_follows_the_game() {
    let sample = Sample::new(SAVED);
    let (mut archive, mut game) = sample.resume();
    game.decision = Some(Ending::Agreement);
    archive.save(&game).unwrap();
    assert_eq!(sample.text(), SAVED.replace('*', "1/2-1/2"));
    assert!(sample.open().1.is_none());
    game.decision = None;
    game.take_back();
    archive.save(&game).unwrap();
    assert_eq!(sample.text(), SAVED.replace("Bc5 4. O-O ", ""));
}

#[test]
fn taking_back_an_annotated_move_leaves_its_game_alone() {
    for note in ["Bc5!", "Bc5 {sharp}", "Bc5 (3... Nf6)", "Bc5 $1"] {
        let before = SAVED.replace("Bc5", note);
        let sample = Sample::new(&before);
        let (mut archive, mut game) = sample.resume();
        game.take_back();
        assert_eq!(archive.save(&game).unwrap(), Saved::AsCopy);
        assert!(sample.text().starts_with(&before));
        assert_eq!(sample.resume().1.plies().len(), 5);
    }
}

#[test]
fn what_another_program_writes_meanwhile_is_kept() {
    let sample = Sample::new(SAVED);
    let (mut archive, mut game) = sample.resume();
    fs::write(&sample.path, format!("{FINISHED}{SAVED}")).unwrap();
    game.play(game.position().parse_move("d6").unwrap());
    archive.save(&game).unwrap();
    assert_eq!(sample.text(), format!("{FINISHED}{}", SAVED.replace("O-O", "O-O d6")));

    let edited = sample.text().replace("d6", "a6");
    fs::write(&sample.path, &edited).unwrap();
    assert_eq!(archive.save(&game).unwrap(), Saved::AsCopy);
    assert!(sample.text().starts_with(&edited));
}

#[test]
fn only_a_game_that_can_go_on_is_resumed() {
    for text in [
        "",
        "1. f3 e5 2. g4 Qh4# *",
        "1. e4 ½–½",
        "1. e4 1 - 0",
        "1. e4 Black resigns",
        "[Variant \"Atomic\"] 1. e4 *",
    ] {
        assert!(Sample::new(text).open().1.is_none(), "{text}");
    }
    let sample = Sample::new(SAVED);
    let other = position("4k3/8/8/8/8/8/8/4K2R w");
    assert!(
        Archive::open(&sample.path, &Wanted::new(Start { array: Some(other), odds: None }, None))
            .unwrap()
            .1
            .is_none()
    );
    let (mut archive, game) = sample.resume();
    archive.close_game(&game).unwrap();
    assert_eq!(sample.text(), SAVED.replace("[WhiteElo", "[Termination \"abandoned\"]\n[WhiteElo"));
    assert!(sample.open().1.is_none());
}

#[test]
fn an_unreadable_file_is_named_with_its_line() {
    for (text, message) in [
        ("[A \"b\"]\r\n\r\n1. e4 e5\r\n2. Ke3 *", "line 4: Ke3 is not legal for White"),
        ("1. e4\r{open", "line 2: a comment has no closing }"),
        ("1. e4\n(1. d4 *\n\n[A \"b\"] )", "line 2: a variation has no closing )"),
        ("\n[Event \"cut\n", "line 2: a tag should look like [Name \"value\"]"),
        (
            "[FEN \"8/8/8/8/8/8/8/8 w\"] *",
            "line 1: the FEN is wrong: White has 0 kings and needs one",
        ),
        ("1. e4\nsurely *", "line 2: \"surely\" is not a move"),
        ("Shopping\nmilk\n", "line 1: \"Shopping\" is not a move"),
        ("\n12\n13\n", "line 2: this is not PGN"),
    ] {
        let sample = Sample::new(text);
        let error = Archive::open(&sample.path, &Wanted::default()).unwrap_err();
        assert_eq!(error.to_string(), format!("{}, {message}", sample.path.display()));
        assert_eq!(sample.text(), text);
    }
}

#[test]
fn a_damaged_file_is_refused_or_saved_so_that_it_resumes() {
    let mut random = fastrand::Rng::with_seed(5);
    let letters = Vec::from_iter("{}()[]\"\\;%*$.1-0/ \r\n½…é".chars());
    for _ in 0..300 {
        let mut text = Vec::from_iter(FINISHED.chars().chain(SAVED.chars()));
        for _ in 0..2 {
            let at = random.usize(..text.len());
            text.splice(at..at + random.usize(..2), random.choice(letters.iter().copied()));
        }
        let text = String::from_iter(text);
        let sample = Sample::new(&text);
        let Ok((mut archive, game)) = Archive::open(&sample.path, &Wanted::default()) else {
            continue;
        };
        let mut game = game.unwrap_or(from_start(""));
        game.play(game.position().legal_moves()[0]);
        archive.save(&game).unwrap();
        assert_eq!(sample.resume().1.plies(), game.plies(), "{text}");
    }
}

#[test]
fn a_file_that_cannot_be_saved_in_is_refused_at_once() {
    let cause = |path: &Path| Archive::open(path, &Wanted::default()).unwrap_err().cause;
    let sample = Sample::new(SAVED);
    assert!(cause(sample.folder.path()).contains("not a file"));
    assert!(cause(&sample.folder.path().join("no/games.pgn")).contains("folder does not exist"));
    let large = Sample::new("");
    fs::File::create(&large.path).unwrap().set_len(17 << 20).unwrap();
    assert!(cause(&large.path).contains("up to 16 MiB"));
    let mut permissions = fs::metadata(&sample.path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&sample.path, permissions).unwrap();
    assert!(cause(&sample.path).contains("read-only"));
}

#[test]
fn what_would_fill_the_memory_is_refused() {
    let cause = |text: String| {
        Archive::open(&Sample::new(&text).path, &Wanted::default()).unwrap_err().cause
    };
    assert_eq!(cause("e4* ".repeat(200_001)), "there are over 200000 games");
    assert_eq!(cause("Nf3 Nf6 Ng1 Ng8 ".repeat(5001)), "the game has over 20000 plies");
    assert_eq!(cause("1.".repeat(1 << 20)), "this is not PGN");
}

#[cfg(unix)]
#[test]
fn a_save_follows_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sample = Sample::new("");
    fs::set_permissions(&sample.path, fs::Permissions::from_mode(0o640)).unwrap();
    for target in ["games.pgn", "unmade.pgn"] {
        let link = sample.folder.path().join(format!("to-{target}"));
        symlink(target, &link).unwrap();
        Archive::open(&link, &Wanted::default()).unwrap().0.save(&from_start("e4")).unwrap();
        assert!(link.is_symlink());
        assert!(
            fs::read_to_string(sample.folder.path().join(target)).unwrap().ends_with("1. e4 *\n")
        );
    }
    assert_eq!(fs::metadata(&sample.path).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(sample.folder.path()).unwrap().count(), 4, "no draft is left");
}

#[test]
fn a_broken_game_is_named_and_kept_while_the_others_are_served() {
    for (broken, warning) in [
        ("[Event \"a\"]\n[draft]\n\n1. e4 1-0\n\n", "line 2: a tag should look like"),
        ("[Event \"a\"]\n\n1. e4 {open e5 1-0\n\n", "line 3: a comment has no closing }"),
        ("[Event \"a\"]\n\n1. e4 (1. d4 e5 1-0\n\n", "line 3: a variation has no closing )"),
    ] {
        let sound = SAVED.replace("e5", "e5 {fine}");
        let sample = Sample::new(format!("{broken}{sound}\n{broken}"));
        let warnings = sample.open().0.warnings;
        assert!(warnings.len() == 2 && warnings[0].contains(warning), "{warnings:?}");
        sample.play("d6");
        assert_eq!(sample.text(), format!("{broken}{}\n{broken}", sound.replace("O-O", "O-O d6")));
    }
}

#[test]
fn a_game_with_a_blemish_is_resumed_and_the_blemish_named() {
    let before = SAVED.replace("Nc6", "Nc6)").replace("Bc4", "B c4");
    let sample = Sample::new(&before);
    assert!(
        sample.open().0.warnings[0]
            .ends_with("a ) closes no variation. The game is resumed all the same.")
    );
    sample.play("d6");
    assert_eq!(sample.text(), before.replace("O-O", "O-O d6"));
}

#[test]
fn a_game_in_dutch_letters_goes_on_as_a_copy() {
    let sample = Sample::new("1. e4 e5 2. Pf3 *\n");
    let (mut archive, mut game) = sample.resume();
    game.play(game.position().parse_move("Nc6").unwrap());
    assert_eq!(archive.save(&game).unwrap(), Saved::AsCopy);
    assert_eq!(sample.resume().1.plies(), from_start("e4 e5 Nf3 Nc6").plies());
}

#[test]
fn a_new_game_can_follow_whatever_ends_the_file() {
    let endings: [&[u8]; 7] = [
        b"\xff",
        b"\0\0",
        b")",
        b"{cut",
        b"[Event \"cut",
        b"[FEN \"8\"]",
        b"[Site \"a\"] 1. e4 (1. d",
    ];
    for ending in endings {
        let before = [FINISHED.trim_end().as_bytes(), ending].concat();
        let sample = Sample::new(&before);
        sample.open().0.save(&from_start("e4")).unwrap();
        assert!(fs::read(&sample.path).unwrap().starts_with(&before));
        assert_eq!(sample.resume().1.plies(), from_start("e4").plies());
    }
}

#[test]
fn a_game_with_a_null_move_or_other_rules_is_passed_over() {
    for text in ["1. e4 -- 2. d4 *", "1. e4 f5 2. Qh5+ Z0 *", "[Variant \"Atomic960\"] 1. e4 *"] {
        assert!(Sample::new(text).open().1.is_none(), "{text}");
    }
    let sample = Sample::new(format!("{SAVED}\n1. e4 0000 *"));
    let (archive, game) = sample.resume();
    assert!(archive.warnings[0].contains("line 9: 0000 is a null move"));
    assert_eq!(game.plies().len(), 7);
}

#[test]
fn the_names_follow_a_player_who_changes_sides() {
    let sample =
        Sample::new(SAVED.replace("Bjørn", "Player").replace("\n\n", "\n[ECO \"C50\"]\n\n"));
    let (mut archive, mut game) = sample.resume();
    (game.player, game.decision) = (Color::White, Some(Ending::Resignation(Color::White)));
    assert_eq!(archive.save(&game).unwrap(), Saved::InPlace);
    let tags = "[White \"Player\"]\n[Black \"Rokade\"]\n[Result \"0-1\"]\n[BlackElo \"800\"]\n[ECO \"C50\"]\n\n";
    assert!(sample.text().contains(tags), "{}", sample.text());
}

#[test]
fn no_move_is_saved_under_the_name_of_another_player() {
    for (white, black) in
        [("Anna", "Bjørn"), ("Rokade", "Bjørn"), ("?", "Bjørn"), ("Rokade", "Rokade")]
    {
        let before = format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 *\n\n");
        let sample = Sample::new(&before);
        let (mut archive, mut game) = sample.resume();
        game.player = Color::White;
        game.play(game.position().parse_move("e5").unwrap());
        assert_eq!(archive.save(&game).unwrap(), Saved::UnderNewNames);
        assert_eq!(archive.save(&game).unwrap(), Saved::InPlace);
        let text = sample.text();
        assert!(
            text.strip_prefix(&before).unwrap().contains("[White \"Player\"]\n[Black \"Rokade\"]")
        );
    }
}

#[test]
fn the_termination_follows_the_game() {
    let tagged = |reason| SAVED.replace("\n\n", &format!("\n[Termination \"{reason}\"]\n\n"));
    let sample = Sample::new(tagged("Unterminated"));
    let (mut archive, mut game) = sample.resume();
    game.decision = Some(Ending::Agreement);
    archive.save(&game).unwrap();
    assert_eq!(sample.text(), tagged("normal").replace('*', "1/2-1/2"));
    game.decision = None;
    archive.save(&game).unwrap();
    assert_eq!(sample.text(), tagged("unterminated"));
    archive.close_game(&game).unwrap();
    assert_eq!(sample.text(), tagged("abandoned"));
}

#[test]
fn a_game_that_could_not_be_saved_is_saved_later() {
    let sample = Sample::new("");
    let mut archive = sample.open().0;
    fs::remove_file(&sample.path).unwrap();
    fs::create_dir(&sample.path).unwrap();
    assert!(archive.save(&from_start("e4")).is_err());
    assert!(archive.close_game(&from_start("e4")).is_err());
    assert!(archive.catch_up(&from_start("")).is_err());
    fs::remove_dir(&sample.path).unwrap();
    archive.save(&from_start("d4")).unwrap();
    let text = sample.text();
    assert!(
        text.contains("\"abandoned\"]\n\n1. e4 *\n\n[Event") && text.ends_with("1. d4 *\n"),
        "{text}"
    );
}

#[test]
fn a_game_at_odds_is_resumed_only_if_rokade_is_the_one_that_gives_them() {
    let start = Start { array: Some(Position::start()), odds: Some(Odds::Queen) };
    let black_lacks_it = "[FEN \"rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\"]";
    for (tag, moves, side, is_resumed) in [
        ("[Black \"Rokade\"]", "1. e4 e5", None, true),
        ("[Black \"Rokade\"]", "1. e4 e5", Some(Color::White), true),
        ("[Black \"Rokade\"]", "1. e4 e5", Some(Color::Black), false),
        ("[White \"Rokade\"]", "1. e4 e5", None, false),
        ("[White \"Rokade\"]", "1. e4 e5", Some(Color::White), true),
        ("", "1. e4", None, false),
    ] {
        let sample = Sample::new(format!("{tag}\n{black_lacks_it}\n\n{moves} *\n"));
        let resumed = Archive::open(&sample.path, &Wanted::new(start, side)).unwrap().1;
        assert_eq!(resumed.is_some(), is_resumed, "{tag} {moves} {side:?}");
    }
}

#[test]
fn leaving_gives_no_time_back() {
    let (sample, mut game) = (Sample::new(""), from_start("e4 e5"));
    game.clocks = Some(Clocks::new(TimeControl::from_minutes("5").unwrap()));
    sample.open().0.save(&game).unwrap();
    let (mut archive, mut game) = sample.resume();
    game.spend(std::time::Duration::from_secs(100));
    archive.catch_up(&game).unwrap();
    assert_eq!(sample.resume().1.clocks.unwrap().shown(Color::White), "3:20");

    sample.play("Nf3");
    let further = sample.text();
    game.spend(std::time::Duration::from_secs(100));
    archive.catch_up(&game).unwrap();
    assert_eq!(sample.text(), further);
}
