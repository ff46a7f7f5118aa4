//! Which games of a file go on, and what is said of the others.

use super::*;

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
        Archive::open(&sample.path, &Wanted::new(Start::from(other), None)).unwrap().1.is_none()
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
fn a_game_with_a_null_move_or_other_rules_is_passed_over() {
    for text in ["1. e4 -- 2. d4 *", "1. e4 f5 2. Qh5+ Z0 *", "[Variant \"Atomic960\"] 1. e4 *"] {
        assert!(Sample::new(text).open().1.is_none(), "{text}");
    }
    let sample = Sample::new(format!("{SAVED}\n1. e4 0000 *"));
    let (archive, game) = sample.resume();
    assert!(archive.warnings[0].contains("line 9: 0000 is a null move"));
    assert_eq!(game.plies().len(), 7);
}
