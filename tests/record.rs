//! Reading and writing games through the public `record` module.

use std::io::{self, BufReader};

use rokade::chess::{Color, Position};
use rokade::record::{Error, GameResult, GameTree, PgnReader};

const ANNOTATED: &str = r#"[Event "Café \"Central\""]
[Site "C:\\games"]
[Date "????.??.??"]
[Round "?"]
[White "Bjørn"]
[Black "Zoë"]
[Result "1-0"]
[Annotator "?"]
[ECO "C20"]

{ An old trap. } 1. e4 e5 2. Qh5 $6 { Too early. } ( { Better is } 2. Nf3 Nc6 (
2... d6 ) 3. Bb5 ) ( 2. f4 -- 3. fxe5 ) 2... Nc6 3. Bc4 Nf6 $4 $18 4. Qxf7# 1-0
"#;

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<GameTree, Error>> {
    PgnReader::new(bytes.as_ref()).collect()
}

fn game(bytes: impl AsRef<[u8]>) -> GameTree {
    let [game] = read(bytes).try_into().unwrap();
    game.unwrap()
}

fn movetext(game: &GameTree) -> String {
    game.to_string().split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

#[test]
fn a_game_is_read_as_a_tree_and_written_back() {
    let game = game(ANNOTATED);
    assert_eq!(game.to_string(), ANNOTATED);
    assert_eq!(game.tag("event"), Some("Café \"Central\""));
    assert_eq!(game.result(), GameResult::Win(Color::White));
    let line = Vec::from_iter(game.main_line());
    assert!(line.len() == 7 && game.position(line[6]).is_checkmate());
    let &[played, better, gambit] = game.children(line[1]) else { panic!("not three moves") };
    assert_eq!(game.annotations(played).glyphs, [6]);
    assert_eq!(game.annotations(played).comments, ["Too early."]);
    assert_eq!(game.annotations(better).comments_before, ["Better is"]);
    assert_eq!(game.last_move(game.children(gambit)[0]), None);
}

#[test]
fn a_game_reads_the_same_however_it_is_saved_or_typed() {
    let marked = format!("\u{feff}{ANNOTATED}");
    let (tags, _) = ANNOTATED.split_once("\n\n").unwrap();
    let typed = "; An old trap.\n1.E4 e7-e5 2 Dh5?! {Too\r\n early.}({Better is}2.♘f3 sc6(2…d6)3.Lb5)\n\
                 % skipped\n(2.f4 Z0 3.fe5)b8c6 3.bc4 Nf6?? +- 4.Qxf7 # 1 - 0";
    for bytes in [
        ANNOTATED.replace('\n', "\r\n").into(),
        ANNOTATED.replace('\n', "\r").into(),
        ANNOTATED.replace('\n', " ").into(),
        ANNOTATED.replace('\n', " \t\n\n").into(),
        ANNOTATED.replace("[White", "[ WHITE ").replace("[Result \"1-0\"]\n", "").into(),
        format!("My games (2024)\n[draft]\n\n{ANNOTATED}\u{1a}").into(),
        format!("{tags}\n{typed}").into(),
        ANNOTATED.chars().map(|letter| letter as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        Vec::from(marked),
    ] {
        assert_eq!(game(bytes).to_string(), ANNOTATED);
    }
}

#[test]
fn a_move_in_capitals_is_english_unless_that_leaves_a_doubt() {
    let fen = "[FEN \"4k3/8/8/4p3/3P4/2p5/1P1BQ3/4K3 w\"]";
    assert_eq!(movetext(&game(format!("{fen} DXE5 *"))), "1. dxe5 *");
    assert_eq!(movetext(&game(format!("{fen} Dxe5 *"))), "1. Qxe5+ *");
    let error = read(format!("{fen} BXC3 *")).remove(0).unwrap_err();
    assert_eq!(error.to_string(), "line 1: BXC3 could be bxc3 or Bxc3");
}

#[test]
fn an_unreadable_game_is_named_with_its_line_and_the_next_is_read() {
    for (broken, message) in [
        ("[Event \"a\"]\n1. e4 e5\n2. Ke3 1-0", "line 17: Ke3 is not legal for White"),
        ("[Event \"a\"]\n1. e4 {open e5 1-0", "line 16: a comment has no closing }"),
        ("[Event \"a\"]\n1. e4 f5 2. Qh5+ -- *", "line 16: -- is not legal for Black"),
        ("[Variant \"Atomic\"] *", "line 15: the variant \"Atomic\" is not chess or Chess960"),
    ] {
        let games = read(format!("{ANNOTATED}\n\n{broken}\n\n{ANNOTATED}"));
        let [Ok(_), Err(error), Ok(last)] = &games[..] else { panic!("{broken}") };
        assert_eq!(error.to_string(), message);
        assert!(matches!(error, Error::Unreadable { text, .. } if text == broken));
        assert_eq!(last.to_string(), ANNOTATED);
    }
}

#[test]
fn what_cannot_be_played_in_a_variation_is_kept_as_a_comment() {
    assert_eq!(
        movetext(&game("(1. a3) 1. e4 (1. d4 Ke3 (c5) 2. c4) (see below) e5 * {adjourned}")),
        "{ (1. a3) } 1. e4 { see below } ( 1. d4 { Ke3 (c5) 2. c4 } ) 1... e5 { adjourned } *"
    );
}

#[test]
fn a_game_can_be_built_and_any_text_in_it_stays_text() {
    let start = Position::from_fen("1r3kr1/8/8/8/8/8/8/1R3KR1 b GBgb - 0 9").unwrap();
    let mut built = GameTree::new(start);
    let [first, second] = ["Rb2", "O-O-O"]
        .map(|text| built.add_move(GameTree::ROOT, start.parse_move(text).unwrap()).unwrap());
    assert!(built.add_move(first, start.parse_move("Rg7").unwrap()).is_err());
    built.remove(first);
    built.annotations_mut(second).comments.push("a} 1-0 {b".into());
    built.set_tag("my tag", "\"]\n[White \"x");
    let again = game(built.to_string());
    assert_eq!(movetext(&again), "9... O-O-O { a) 1-0 (b } *");
    assert_eq!(again.tag("my_tag"), Some("\"] [White \"x"));
    let names = Vec::from_iter(again.tags().skip(7).map(|(name, _)| name));
    assert_eq!(names, ["FEN", "SetUp", "Variant", "my_tag"]);
}

#[test]
fn a_long_file_is_read_game_by_game() {
    let text = format!("{ANNOTATED}\n").repeat(1000);
    let mut reader = PgnReader::new(text.as_bytes());
    for number in 0..1000 {
        assert_eq!(reader.next().unwrap().unwrap().to_string(), ANNOTATED);
        assert_eq!(reader.line(), 1 + 13 * number);
    }
    assert!(reader.next().is_none());
}

#[test]
fn variations_may_be_nested_to_any_depth() {
    let nested = |inner: &str| format!("1. e4 {}{} *", inner.repeat(50_000), ")".repeat(50_000));
    assert_eq!(game(nested("(")).main_line().count(), 1);
    assert_eq!(movetext(&game(nested("(-- -- "))).matches('(').count(), 50_000);
}

#[test]
fn what_would_fill_the_memory_is_refused() {
    let error = read("-- ".repeat(250_001)).remove(0).unwrap_err();
    assert_eq!(error.to_string(), "line 1: the game has over 250000 moves");
    let mut endless = PgnReader::new(BufReader::new(io::repeat(b'x')));
    let error = endless.next().unwrap().unwrap_err();
    assert_eq!(error.to_string(), "line 1: the game has over 4 MiB of text");
}
