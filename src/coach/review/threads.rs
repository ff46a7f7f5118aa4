//! Reviewing the games of a file side by side, with only a few of them in memory. Analysts that have
//! no game of their own help with the others.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::batch::{Outcome, Settings, games_to_review, outcome_of};
use crate::coach::crew::Crew;
use crate::record::pgn::ReadGame;

/// Starts to review the games of `input` in the background. Each game's outcome arrives through a
/// channel of its own, and the channels arrive in the order of the file.
///
/// `progress` is told of each few plies that have been searched.
pub fn start(
    input: impl BufRead + Send + 'static,
    settings: Settings,
    progress: impl Fn(usize) + Send + Sync + 'static,
) -> io::Result<Receiver<Receiver<Outcome>>> {
    // Room for a few finished games lets the others go on while a long one holds up the output.
    let (outcomes, receiver) = mpsc::sync_channel(4 * settings.threads);
    let crew = Crew::new(settings.threads, settings.syzygy.clone());
    let shared = Arc::new(Shared { settings, crew, progress: Box::new(progress) });
    thread::Builder::new().spawn(move || distribute(input, &shared, &outcomes))?;
    Ok(receiver)
}

struct Shared {
    settings: Settings,
    crew: Crew,
    progress: Box<dyn Fn(usize) + Send + Sync>,
}

type Job = (Box<ReadGame>, SyncSender<Outcome>);

/// Hands each game to a worker. There is a new worker for each of the first games.
fn distribute(input: impl BufRead, shared: &Arc<Shared>, outcomes: &SyncSender<Receiver<Outcome>>) {
    let (jobs, queue) = mpsc::sync_channel::<Job>(0);
    let (queue, mut workers) = (Arc::new(Mutex::new(queue)), 0);
    for game in games_to_review(input) {
        let (sender, receiver) = mpsc::sync_channel(1);
        let game = game.and_then(|game| {
            if workers < shared.settings.threads {
                workers += 1;
                start_worker(Arc::clone(shared), Arc::clone(&queue)).map_err(Outcome::Failed)?;
            }
            Ok(game)
        });
        let is_wanted = outcomes.send(receiver).is_ok()
            && match game {
                Ok(game) => jobs.send((game, sender)).is_ok(),
                Err(outcome) => sender.send(outcome).is_ok(),
            };
        if !is_wanted {
            return;
        }
    }
}

fn start_worker(shared: Arc<Shared>, queue: Arc<Mutex<Receiver<Job>>>) -> io::Result<()> {
    let next = move || queue.lock().ok()?.recv().ok();
    let work = move || {
        while let Some((game, sender)) = next() {
            let Shared { settings, crew, progress } = &*shared;
            let outcome =
                crew.with_one(|analyst| outcome_of(*game, analyst, crew, settings, progress));
            // Nobody listens any more if the batch has been given up.
            let _ = sender.send(outcome.unwrap_or_else(Outcome::Failed));
        }
    };
    thread::Builder::new().spawn(work).map(drop)
}
