//! Positions without labels, made in the background for as long as they are taken.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use fastrand::Rng;

use super::openings::Openings;
use super::record::record;
use super::trees::{Explorer, Trees};
use super::{DataError, Games, search_threads};
use crate::cpu::{Processor, Tier, Work};
use crate::nnue::Network;
use crate::train::fit::Record;

/// How many rounds each thread may be ahead, so that it plays on while a checkpoint is written.
const ROUNDS_AHEAD: usize = 64;

/// The positions of some whole games.
type Round = Result<Vec<Record>, DataError>;

/// The rounds of all threads. Once it is dropped, each thread ends with the round that it is in.
pub struct Stream(Receiver<Round>);

impl Stream {
    /// Starts to play on so many `threads`.
    pub fn start(
        games: &Games,
        trees: Trees,
        threads: usize,
        seed: u64,
    ) -> Result<Self, DataError> {
        let (network, openings) = (games.network()?, Openings::load(&games.book)?);
        let (rounds, receiver) = sync_channel(ROUNDS_AHEAD * threads);
        search_threads(threads)?.spawn_broadcast(move |thread| {
            let random = Rng::with_seed(seed ^ thread.index() as u64).fork();
            let network = Arc::clone(&network);
            let producer =
                Producer { network, openings: &openings, trees, random, rounds: &rounds };
            if let Err(error) = Processor::best().run(producer) {
                let _ = rounds.send(Err(error));
            }
        });
        Ok(Self(receiver))
    }

    /// Waits for the next round.
    pub fn wait(&self) -> Round {
        self.0.recv().unwrap_or(Err(DataError::Exhausted))
    }

    /// The rounds that are finished.
    pub fn ready(&self) -> impl Iterator<Item = Round> {
        self.0.try_iter()
    }
}

struct Producer<'a> {
    network: Arc<Network>,
    openings: &'a Openings,
    trees: Trees,
    random: Rng,
    rounds: &'a SyncSender<Round>,
}

impl Work for Producer<'_> {
    type Output = Result<(), DataError>;

    fn run<T: Tier>(mut self, tier: T) -> Self::Output {
        let mut explorer = Explorer::new(self.network, self.trees, 0)?;
        loop {
            let (_, positions) = explorer.play(tier, self.openings, &mut self.random)?;
            let records = positions.iter().map(|position| record(position, 0, None)).collect();
            if self.rounds.send(Ok(records)).is_err() {
                return Ok(());
            }
        }
    }
}
