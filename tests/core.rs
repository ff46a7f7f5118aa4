//! What the library does with any features, and so with none.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};

use rokade::uci::Conversation;

struct Lines(Sender<String>);

impl Write for Lines {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(String::from_utf8_lossy(bytes).into()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A conversation, as a function from commands to their answers.
fn conversation() -> impl FnMut(&str) -> String {
    let (sender, receiver) = mpsc::channel();
    let mut conversation = Conversation::new(Lines(sender)).unwrap();
    move |lines| {
        assert_eq!(conversation.send(lines), lines != "quit");
        receiver.try_iter().collect()
    }
}

#[test]
fn a_conversation_needs_no_thread_of_its_own() {
    let mut ask = conversation();
    assert!(ask("uci\nisready").ends_with("uciok\nreadyok\n"));
    assert_eq!(ask("setoption name Hash value 2\nposition fen 6k1/5ppp/8/8/8/8/8/R3K3 w"), "");
    for go in ["go depth 5", "go mate 1", "go movetime 50", "go infinite"] {
        let answer = ask(go);
        assert!(answer.contains("score mate 1") && answer.ends_with("bestmove a1a8\n"), "{answer}");
    }
    let level = ask("setoption name Skill Level value 5\nposition startpos\ngo");
    assert_eq!(level.matches("bestmove").count(), 1);
    assert_eq!(ask("quit"), "");
}

#[test]
fn only_the_options_that_work_are_offered() {
    let options = conversation()("uci");
    assert!(options.contains("name Hash type") && options.contains("name UCI_ShowWDL type"));
    for name in ["Save Hash", "BookFile", "SyzygyPath", "EvalFile", "Ponder"] {
        let is_offered = options.contains(&format!("name {name} type"));
        assert_eq!(is_offered, cfg!(feature = "native"), "{name}");
    }
}

#[test]
fn one_thread_can_be_asked_for_in_every_build() {
    let mut ask = conversation();
    let most = if cfg!(feature = "native") { 1024 } else { 1 };
    assert!(ask("uci").contains(&format!("name Threads type spin default 1 min 1 max {most}\n")));
    assert_eq!(ask("setoption name Threads value 1"), "");
}
