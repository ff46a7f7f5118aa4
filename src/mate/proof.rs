//! Depth-first proof-number search (df-pn): always expand the node that looks closest to being
//! solved.

use super::checks::add_likely_checks;
use super::heuristic::History;
use super::node::Node;
use super::numbers::{Finding, LIMIT, ProofNumbers};
use super::store::{Memory, Store};
use crate::chess::{ALL, Game, Move, MoveList, Position};
use crate::cpu::Tier;

/// One move of a node on the present path.
#[derive(Clone, Copy)]
pub struct Child {
    pub mv: Move,
    key: u64,
    pub finding: Finding,
}

/// The search for one game's mate, compiled for one tier.
pub struct Prover<T, M> {
    tier: T,
    pub store: Store<M>,
    /// The keys of positions that have occurred twice in the game, so that reaching one is a draw.
    /// No other repetition matters, since a shortest mate never repeats a position.
    drawn: Vec<u64>,
    /// The moves that the root may play. The root is recognised as the only node with `root_plies`
    /// left.
    pub root_moves: Vec<Move>,
    pub root_plies: u8,
    history: History,
    /// The children of all nodes on the path.
    pub children: Vec<Child>,
    /// The positions made so far.
    pub nodes: u64,
    /// The search unwinds when `nodes` reaches this.
    pub pause_at: u64,
}

impl<T: Tier, M: Memory> Prover<T, M> {
    /// A search for a mate within `plies` that begins with one of `moves`.
    pub fn new(tier: T, store: Store<M>, game: &Game, moves: Vec<Move>, plies: u8) -> Self {
        let earlier = game.earlier_keys();
        // Nothing further back than 100 plies matters, since the fifty-move rule would have drawn
        // the game.
        let mut stood = earlier[earlier.len().saturating_sub(100)..].to_vec();
        stood.push(game.position().key());
        stood.sort_unstable();
        Self {
            tier,
            store,
            drawn: stood.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect(),
            root_moves: moves,
            root_plies: plies,
            history: History::new(),
            children: Vec::new(),
            nodes: 0,
            pause_at: 0,
        }
    }

    /// Searches `node` until it is solved, one of its numbers reaches its threshold, or it is time
    /// to pause.
    pub fn examine(&mut self, node: Node, thresholds: ProofNumbers) -> Finding {
        self.tier.enter(
            #[inline(always)]
            || {
                let (first, nodes_before) = (self.children.len(), self.nodes);
                let finding = match self.settle_at_once(node) {
                    Some(finding) => finding,
                    None => {
                        self.expand(node);
                        self.descend(node, first, thresholds)
                    }
                };
                self.children.truncate(first);
                self.store.put(node.key(), node.plies, finding, self.nodes - nodes_before);
                finding
            },
        )
    }

    /// Solves a node directly if it is a mate in one, or if only the defender's last move is left.
    #[inline(always)]
    fn settle_at_once(&mut self, node: Node) -> Option<Finding> {
        if node.plies == 2 {
            return Some(self.last_defence(node));
        }
        let is_plain = node.attacker_to_move() && node.plies != self.root_plies;
        (is_plain && self.mates_in_one(node.position)).then_some(Finding::Mate(1))
    }

    /// Whether every reply allows a mate in one.
    #[inline(always)]
    fn last_defence(&mut self, node: Node) -> Finding {
        let mut replies = MoveList::new();
        node.position.generate::<ALL>(&mut replies);
        self.history.put_best_defence_first(node, &mut replies);
        for &reply in &replies {
            let child = self.play(node.position, reply);
            if self.is_drawn(&child) || !self.mates_in_one(&child) {
                self.history.update(node, reply, Finding::NoMate);
                return Finding::NoMate;
            }
        }
        Finding::Mate(2)
    }

    #[inline(always)]
    fn mates_in_one(&mut self, position: &Position) -> bool {
        let mut checks = MoveList::new();
        add_likely_checks(position, &mut checks);
        for &mv in &checks {
            let child = self.play(position, mv);
            if child.in_check() && child.count_legal_moves() == 0 {
                return true;
            }
        }
        false
    }

    /// Appends the node's children, each with its stored result or else its initial numbers.
    #[inline(always)]
    pub fn expand(&mut self, node: Node) {
        let (first, mut moves) = (self.children.len(), MoveList::new());
        if node.plies == self.root_plies {
            moves.extend(self.root_moves.iter().copied());
        } else {
            node.position.generate::<ALL>(&mut moves);
        }
        for &mv in &moves {
            let position = self.play(node.position, mv);
            let (key, replies) = (node.after(mv, &position).key(), position.count_legal_moves());
            self.store.prefetch(key);
            let finding = if replies == 0 && position.in_check() && node.attacker_to_move() {
                Finding::Mate(0)
            } else if replies == 0 || node.plies == 1 || self.is_drawn(&position) {
                Finding::NoMate
            } else {
                Finding::Open(self.history.guess(node, mv, &position, replies))
            };
            self.children.push(Child { mv, key, finding });
        }
        for child in &mut self.children[first..] {
            if let Finding::Open(guess) = child.finding {
                child.finding = self.store.get(child.key, node.plies - 1, guess);
            }
        }
    }

    /// Repeatedly searches the most-proving child. The node's children start at index `first`.
    #[inline(always)]
    pub fn descend(&mut self, node: Node, first: usize, thresholds: ProofNumbers) -> Finding {
        let attacks = node.attacker_to_move();
        let (own_limit, other_limit) = thresholds.for_mover(attacks);
        loop {
            let survey = match Survey::of(&self.children[first..], attacks) {
                Ok(survey) => survey,
                Err(finding) => return finding,
            };
            if survey.own >= own_limit || survey.other >= other_limit || self.nodes >= self.pause_at
            {
                return Finding::Open(ProofNumbers::from_mover(attacks, survey.own, survey.other));
            }
            // The 1 + epsilon trick: stay with this child until it is half again as costly as the
            // second best. That saves many visits to the same nodes.
            let own = own_limit.min(survey.runner_up + survey.runner_up / 2 + 1);
            let other = other_limit - survey.other.saturating_sub(survey.best_other);
            let mv = self.children[first + survey.best].mv;
            let position = self.play(node.position, mv);
            let finding = self
                .examine(node.after(mv, &position), ProofNumbers::from_mover(attacks, own, other));
            self.history.update(node, mv, finding);
            self.children[first + survey.best].finding = finding;
        }
    }

    #[inline(always)]
    fn play(&mut self, position: &Position, mv: Move) -> Position {
        self.nodes += 1;
        let mut child = *position;
        child.apply(mv);
        child
    }

    /// Whether a position that is not mate ends the game, other than by stalemate.
    #[inline(always)]
    fn is_drawn(&self, position: &Position) -> bool {
        position.halfmove_clock() >= 100
            || position.has_insufficient_material()
            || !self.drawn.is_empty() && self.drawn.contains(&position.key())
    }
}

/// The numbers of an unsolved node, gathered from its children. The mover needs one child to
/// succeed, and the opponent needs all of them.
struct Survey {
    /// The smallest of the mover's numbers. `runner_up` is the second smallest.
    own: u32,
    runner_up: u32,
    /// The sum of the opponent's numbers.
    other: u32,
    /// The index of the child with the smallest number. `best_other` is that child's part of the
    /// sum.
    best: usize,
    best_other: u32,
}

impl Survey {
    /// Gathers the numbers, or returns the node's result if its children already decide it.
    #[inline(always)]
    fn of(children: &[Child], attacks: bool) -> Result<Self, Finding> {
        let mut survey =
            Self { own: LIMIT + 1, runner_up: LIMIT + 1, other: 0, best: 0, best_other: 0 };
        let mut longest = 0;
        for (index, child) in children.iter().enumerate() {
            match child.finding {
                Finding::Mate(length) if attacks => return Err(Finding::Mate(length + 1)),
                Finding::Mate(length) => longest = longest.max(length),
                Finding::NoMate if attacks => {}
                Finding::NoMate => return Err(Finding::NoMate),
                Finding::Open(numbers) => survey.add(index, numbers.for_mover(attacks)),
            }
        }
        match (survey.other, attacks) {
            (0, true) => Err(Finding::NoMate),
            (0, false) => Err(Finding::Mate(longest + 1)),
            _ => Ok(survey),
        }
    }

    #[inline(always)]
    fn add(&mut self, index: usize, (own, other): (u32, u32)) {
        self.other = (self.other + other).min(LIMIT);
        self.runner_up = self.runner_up.min(own.max(self.own));
        if own < self.own {
            (self.own, self.best, self.best_other) = (own, index, other);
        }
    }
}
