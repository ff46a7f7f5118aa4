//! The players' names, odds and clocks.

use super::*;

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
fn a_game_at_odds_is_resumed_only_if_rokade_is_the_one_that_gives_them() {
    let start = Start { odds: Some(Odds::Queen), ..Position::start().into() };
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
