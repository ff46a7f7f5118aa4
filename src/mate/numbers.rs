//! Proof and disproof numbers: estimates of the work that is left to prove a mate, or to prove that
//! there is none.

/// The largest proof or disproof number. It fits in three bytes.
pub const LIMIT: u32 = (1 << 24) - 1;

/// What is known of a mate from one position within some number of plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The attacker mates in at most this many plies.
    Mate(u8),
    /// There is no mate within those plies.
    NoMate,
    /// Neither has been shown.
    Open(ProofNumbers),
}

/// The proof and disproof numbers of an unsolved node, or the thresholds at which the search leaves
/// it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofNumbers {
    pub proof: u32,
    pub disproof: u32,
}

impl ProofNumbers {
    /// Thresholds that are never reached.
    pub const ENDLESS: Self = Self { proof: u32::MAX, disproof: u32::MAX };

    /// The mover's number and then the opponent's. The attacker's is the proof number.
    #[inline(always)]
    pub fn for_mover(self, attacks: bool) -> (u32, u32) {
        if attacks { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }

    /// The inverse of [`ProofNumbers::for_mover`].
    #[inline(always)]
    pub fn from_mover(attacks: bool, own: u32, other: u32) -> Self {
        let (proof, disproof) = if attacks { (own, other) } else { (other, own) };
        Self { proof, disproof }
    }
}
