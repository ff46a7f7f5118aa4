use super::{Part, Parts};

/// Each game's movetext and then its notes, a game that is passed over as its note, and other text.
fn read(text: &str) -> Vec<String> {
    let parts = Parts::new(text.as_bytes()).map(|part| match part.unwrap() {
        Part::Text(text) => vec![text],
        Part::CodePage(page) => vec![page.to_string()],
        Part::PassedOver(note, _) => vec![format!("passed over: {note}")],
        Part::Game(game) => {
            let written = game.tree.to_string();
            let movetext = written.split_once("\n\n").unwrap().1.trim_end().replace('\n', " ");
            let notes = game.blemishes.iter().chain(&game.stop).map(|note| note.cause.clone());
            [movetext].into_iter().chain(notes).collect()
        }
    });
    parts.flatten().collect()
}

#[test]
fn a_file_takes_every_spelling_of_the_prompt() {
    let clean = "1. e4 d5 2. exd5 Nf6 3. Nf3 c6 4. dxc6 g6 5. cxb7 Bg7 6. bxa8=Q O-O *";
    for text in [
        "1. e2 - e4 d7 – d5 2. e4 x d5 N f6 3. N f3 c7- c6 4. d x c6 g7 -g6 5. cx b7 B g7 6. b7 : a8 = Q 0 - 0",
        "1) e4 d5 2) exd5 ♞ f6 3) ♘ f3 c6 4.) dxc6 g6 5)cxb7 ♝g7 6) bxa8(Q) O - O",
        "1: e4, d5, 2: ed5, S f6, 3.Sg1 - f3,c6,4.dc6,g6 5. cb7 L g7 6. ba8 (D) o-o",
        "1. pawn e2 to e4 d7 to d5 2. pawn takes d5 knight f6 3. Knight from g1 to f3 pawn c6 \
         4. d5 takes pawn on c6 g6 5. cxb7 bishop g7 \
         6. pawn b7 to a8, taking a rook, becoming a queen castle short",
        "1. e4 d5 2. exd5 Nf6 3. Nf3 c6 4. dxc6 g6 5. cxb7 Bg7 6. bxa8 Q castles",
        "1. e4 d5 2. exd5 Pf6 3. Pf3 c6 4. dxc6 g6 5. cxb7 Lg7 6. bxa8D 0-0",
        "1. e4 d5 2. exd5 Cf6 3. Cf3 c6 4. dxc6 g6 5. cxb7 Fg7 6. bxa8=D O-O",
        "1. e4 d5 2. exd5 Jf6 3. Jf3 c6 4. dxc6 g6 5. cxb7 Sg7 6. bxa8D O-O",
        "1. Pe4 Pd5 2. Pxd5 Nf6 3. Nf3 Pc6 4. Pxc6 Pg6 5. Pxb7 Bg7 6. Pxa8=Q O-O",
    ] {
        for text in [text.into(), text.replace(' ', "\n")] {
            assert_eq!(read(&text)[0], clean, "{text}");
        }
    }
    let shouted = "1. E4 E5 2. N F3 N C6 3. BISHOP B5 G8 - F6 4. CASTLE";
    assert_eq!(read(shouted), ["1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 4. O-O *"]);
}

#[test]
fn two_moves_are_never_taken_for_one() {
    assert_eq!(read("1. e4 - e5 2. Nf3 +- Nc6")[0], "1. e4 { - } 1... e5 2. Nf3 $18 Nc6 *");
    assert_eq!(read("Nf3 Nc6 Nf3 d4"), ["1. Nf3 Nc6 { Nf3 d4 } *", "Nf3 is not legal for White"]);
}

#[test]
fn a_lone_n_is_a_novelty_or_a_knight_as_the_game_shows() {
    assert_eq!(read("1. e4 N e5 2. Nf3 N Nc6 N"), ["1. e4 $146 e5 2. Nf3 $146 Nc6 $146 *"]);
    assert_eq!(read("1. e4 e5 2. Nf3 N e7"), ["1. e4 e5 2. Nf3 Ne7 *"]);
    assert_eq!(read("1. e4 N f6 2. d4 Nxe4"), ["1. e4 Nf6 2. d4 Nxe4 *"]);
    assert_eq!(read("1. e4 N f6 2. d4 f5"), ["1. e4 $146 f6 2. d4 f5 *"]);
    assert_eq!(read("1. e4 N f6"), ["1. e4 { N f6 } *", "N f6 could be Nf6 or f6"]);
}

#[test]
fn foreign_letters_are_named_if_the_usual_ones_fit_too() {
    assert_eq!(
        read("1. e4 e5 2. Pf3"),
        ["1. e4 e5 2. Nf3 *", "the piece letters are taken to be Dutch"]
    );
    assert_eq!(read("1. e4 c5 2. d4 Cxd4"), ["1. e4 c5 2. d4 cxd4 *"]);
    assert_eq!(read("1. e4 e5 2. Re2"), ["1. e4 e5 { 2. Re2 } *", "Re2 is not legal for White"]);
}

#[test]
fn an_r_beside_a_t_is_the_king() {
    let ending = read("[FEN \"4k3/8/8/8/8/8/r7/4K2R w - - 0 1\"] 1. Rf1 Tb2 2. Rg1 Rd7");
    assert_eq!(ending[0], "1. Kf1 Rb2 2. Kg1 Kd7 *");
}

#[test]
fn a_forfeit_without_moves_or_an_event_is_a_game_of_its_own() {
    let text = "[White \"A\"]\n[Black \"B\"]\n\n[White \"C\"]\n[Black \"D\"]\n\n1. d4 d5 0-1";
    assert_eq!(read(text), ["*", "1. d4 d5 0-1"]);
}

#[test]
fn a_first_move_starts_another_game() {
    for gap in ["\n\n", "\n", " "] {
        assert_eq!(read(&format!("1. e4 e5{gap}1) d4 d5")), ["1. e4 e5 *", "1. d4 d5 *"]);
    }
    assert_eq!(read("1. e4\n\n1. d4"), ["1. e4 *", "1. d4 *"]);
    for text in ["1. e4 1. e5", "1. e2 - e4\n\n1... e5", "1. e4\n\n1. ... e5"] {
        assert_eq!(read(text), ["1. e4 e5 *"]);
    }
}

#[test]
fn a_semicolon_parts_moves_only_if_the_game_then_goes_further() {
    let typed = read("1. e4, e5; 2. Nf3; Nc6;\n3. Bb5, a6; 1-0");
    assert_eq!(typed[0], "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0");
    assert!(typed[1].starts_with("a ; is taken to part the moves"));
    assert_eq!(read("1. e4 e5 ; 2. f4\n2. Nf3"), ["1. e4 e5 { 2. f4 } 2. Nf3 *"]);
    assert_eq!(read("1. e4 ; e5 is next"), ["1. e4 { e5 is next } *"]);
    assert!(read("1. e4 e5; 2. Nf3 Nc6 and so forth")[1].starts_with("a ; starts a comment"));
}

#[test]
fn a_result_may_be_spaced_joined_or_said_in_words() {
    for (ending, read_as) in [
        (" 1 – 0", "1-0"),
        (" 0 : 1", "0-1"),
        (" ½ – ½", "1/2-1/2"),
        (" 0,5:0,5", "1/2-1/2"),
        ("1-0", "1-0"),
        ("1/2-1/2", "1/2-1/2"),
        ("0 - 1", "0-1"),
        (" Black resigns.", "{ Black resigns. } 1-0"),
        (", and White resigned", "{ and White resigned } 0-1"),
        (" resigns", "{ resigns } 1-0"),
        (" Draw agreed", "{ Draw agreed } 1/2-1/2"),
    ] {
        assert_eq!(
            read(&format!("1. e4 e5 2. Ke2 d5 3. Ke1{ending}"))[0],
            format!("1. e4 e5 2. Ke2 d5 3. Ke1 {read_as}")
        );
    }
    assert_eq!(read("1. f3 e5 2. g4 Qh4 mate"), ["1. f3 e5 2. g4 Qh4# { mate } 0-1"]);
}

#[test]
fn a_blemish_is_named_and_the_game_served() {
    let bad_tag = "a tag should look like [Name \"value\"]";
    for (text, cause) in [
        ("1. e4 e5 2. Nf3+1-0", "the result is joined to the last move"),
        ("1. e4) e5 2. Nf3 1-0", "a ) closes no variation"),
        ("1. e4 e5} 2. Nf3 1-0", "a } closes nothing"),
        ("1. e4 e5 3. Nf3 1-0", "White's move 2 has the number 3"),
        ("[Site \"Oslo] [Result \"1-0\"] 1. e4 e5 2. Nf3", bad_tag),
        ("[Result \"1-0\n[Site \"Oslo\"]\n1. e4 e5 2. Nf3", bad_tag),
        ("[Result \"1-0\"\n1. e4 e5 2. Nf3", bad_tag),
        ("[Site \"Oslo\"]\n[Result 1-0]\n1. e4 e5 2. Nf3", bad_tag),
    ] {
        assert_eq!(read(text), ["1. e4 e5 2. Nf3 1-0", cause], "{text}");
    }
}

#[test]
fn the_moves_before_an_illegal_one_are_served() {
    assert_eq!(
        read("1. e4 e5 2. Ke4 {a} (2. d4) Ke5 1-0 {b}"),
        ["1. e4 e5 { 2. Ke4 (a) (2. d4) Ke5 } { b } 1-0", "Ke4 is not legal for White"]
    );
}

#[test]
fn a_game_past_a_limit_is_named_and_handed_on_whole() {
    for (words, cause) in [
        (300 << 10, "line 3: a comment has over 1 MiB"),
        (900 << 10, "line 1: the game has over 4 MiB of text"),
        (3 << 20, "line 1: the game has over 4 MiB of text"),
    ] {
        let long = format!("[Event \"a\"]\n\n1. e4 {{{}}} *\n\n", "ø 1.".repeat(words));
        for next in ["[Event \"b\"]\n1. d4 *", "1. d4 *"] {
            let parts = read(&format!("{long}{next}"));
            assert_eq!(parts[0], format!("passed over: {cause}"));
            assert_eq!(parts.last().unwrap(), "1. d4 *");
        }
        let copied = Parts::new(long.as_bytes()).map(|part| match part.unwrap() {
            Part::PassedOver(_, text) | Part::Text(text) => text,
            _ => panic!("it is too long"),
        });
        assert!(String::from_iter(copied) == long);
    }
}
