//! Every tunable number of the search.
//!
//! Margins are in the network's units, exchange thresholds in hundredths of a pawn, and reductions
//! in 1024ths of a ply. A beta blend is how many 64ths of the way a score is pulled towards beta.
//! With the feature `tune` each number is a UCI option of the same name.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A number that a tuner may change.
#[cfg(feature = "tune")]
#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub default: i32,
    pub range: std::ops::RangeInclusive<i32>,
    pub value: AtomicI32,
}

macro_rules! parameters {
    ($($name:ident = $value:literal in $range:expr;)*) => {
        $(
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return ALL[Index::$name as usize].value.load(Relaxed);
                #[cfg(not(feature = "tune"))]
                $value
            }
        )*

        #[cfg(feature = "tune")]
        #[expect(non_camel_case_types, reason = "the variants are the functions' names")]
        enum Index { $($name),* }

        /// Every parameter.
        #[cfg(feature = "tune")]
        pub static ALL: [Parameter; [$($value),*].len()] = [$(
            Parameter { name: stringify!($name), default: $value, range: $range, value: AtomicI32::new($value) }
        ),*];
    };
}

parameters! {
    // Time management, in thousandths.
    time_first_share = 12 in 0..=40;
    time_added_share = 48 in 0..=90;
    time_increment = 840 in 300..=1000;
    time_hard_factor = 8333 in 2500..=20000;
    time_period_factor = 5000 in 2500..=8000;
    time_period_share = 750 in 500..=1000;

    // The weights of the signs of a hard move, in thousandths. `scripts/timing` fits them.
    time_base = 636 in 0..=1500;
    time_other_moves = 614 in 0..=1500;
    time_changes = 1031 in 0..=2500;
    time_fail_lows = 490 in 0..=1500;
    time_failing_low = 541 in 0..=2000;

    // Aspiration windows.
    aspiration_delta = 15 in 4..=40;
    aspiration_depth = 4 in 2..=8;
    aspiration_score_divisor = 14000 in 4000..=40000;
    aspiration_growth = 44 in 15..=100;

    // Thread voting.
    vote_base = 5 in 1..=40;

    // The static evaluation and correction history.
    material_base = 13500 in 8000..=18000;
    rule50_scale = 200 in 120..=400;
    pawn_correction = 44 in 0..=160;
    non_pawn_correction = 55 in 0..=160;
    continuation_correction = 64 in 0..=160;
    older_continuation_correction = 45 in 0..=160;
    correction_rate = 243 in 40..=400;

    // Pruning whole nodes: TT cutoffs, razoring, RFP, NMP and ProbCut.
    hindsight_deepen = 3 in 1..=8;
    hindsight_margin = 87 in 0..=400;
    tt_cutoff_depth = 5 in 0..=10;
    tt_cutoff_rule50 = 92 in 70..=100;
    razor_base = 201 in 100..=700;
    razor_slope = 122 in 80..=500;
    rfp_depth = 14 in 6..=20;
    rfp_slope = 37 in 20..=130;
    rfp_square = 4 in 0..=16;
    rfp_improving = 41 in 0..=130;
    rfp_no_threats = 23 in 0..=90;
    rfp_correction = 515 in 0..=1200;
    rfp_beta_blend = 31 in 0..=64;
    nmp_base = 91 in 0..=350;
    nmp_slope = 7 in 0..=30;
    nmp_cutoffs = 20 in 0..=120;
    nmp_threatened = 28 in 0..=160;
    nmp_reduction = 4935 in 3000..=7000;
    nmp_depth_reduction = 331 in 150..=500;
    nmp_surplus_divisor = 127 in 80..=500;
    nmp_surplus_limit = 4 in 0..=7;
    nmp_verification_depth = 14 in 10..=22;
    probcut_depth = 3 in 2..=8;
    probcut_reduction = 4 in 3..=6;
    probcut_margin = 145 in 90..=400;
    probcut_improving = 30 in 0..=90;
    tt_probcut_margin = 168 in 150..=700;

    // Pruning moves: LMP, futility pruning, history pruning and SEE pruning.
    // The two factors of LMP are in 64ths.
    lmp_base = 3 in 1..=8;
    lmp_square = 60 in 24..=128;
    lmp_improvement = 33 in 0..=200;
    lmp_not_improving = 29 in 16..=64;
    futility_depth = 11 in 5..=16;
    futility_base = 48 in 20..=260;
    futility_slope = 52 in 40..=180;
    history_depth_divisor = 3735 in 2500..=16000;
    history_pruning_slope = 4231 in 1500..=12000;
    quiet_see_slope = 16 in 5..=40;
    quiet_see_history = 28 in 0..=240;
    check_see_slope = 81 in 30..=200;
    noisy_futility_depth = 7 in 3..=12;
    noisy_futility_base = 154 in 60..=400;
    noisy_futility_slope = 151 in 60..=300;
    noisy_futility_history = 18 in 6..=48;
    noisy_see_slope = 90 in 30..=150;
    noisy_see_history = 61 in 24..=160;
    noisy_see_min_history = 2048 in 0..=8000;
    stand_pat_beta_blend = 30 in 0..=64;
    qsearch_moves = 2 in 1..=5;
    qsearch_futility = 137 in 60..=400;
    qsearch_see = 32 in 0..=120;

    // Singular extensions. Their reach is in 16ths of the root's depth.
    extension_reach = 32 in 20..=64;
    singular_depth = 6 in 3..=10;
    singular_tt_depth = 3 in 2..=5;
    singular_slope = 41 in 8..=100;
    singular_tt_pv = 36 in 0..=120;
    double_margin = 7 in -40..=60;
    double_pv_margin = 104 in 0..=300;
    triple_margin = 45 in -20..=150;
    triple_pv_margin = 132 in 0..=400;
    extension_correction = 151 in 0..=800;
    extension_check = 6 in 0..=80;
    double_extension_depth = 10 in 0..=20;
    negative_extension = 3 in 0..=5;
    cut_negative_extension = 3 in 0..=5;
    ldse_margin = 24 in 0..=150;

    // LMR and IIR.
    lmr_base = 858 in 0..=1600;
    lmr_slope = 392 in 250..=650;
    lmr_move_number = 22 in 0..=100;
    lmr_noisy = 967 in 0..=2000;
    lmr_cut_node = 1442 in 0..=3200;
    lmr_no_tt_move = 691 in 0..=1600;
    lmr_pv = 622 in 0..=1600;
    lmr_tt_pv = 714 in 0..=1800;
    lmr_tt_pv_depth = 657 in 0..=1600;
    lmr_tt_pv_score = 633 in 0..=1400;
    lmr_noisy_tt_move = 912 in 0..=1800;
    lmr_not_improving = 558 in 0..=1400;
    lmr_improvement = 149 in 0..=1000;
    lmr_check = 866 in 0..=1800;
    lmr_in_check = 222 in 0..=1600;
    lmr_escape = 212 in 0..=1600;
    lmr_cutoffs = 865 in 0..=1800;
    lmr_all_node_cutoffs = 413 in 0..=1200;
    many_cutoffs = 2 in 1..=5;
    first_move_reduction = 2779 in 1500..=6000;
    lmr_quiet_history = 97 in 30..=220;
    lmr_noisy_history = 106 in 30..=260;
    lmr_correction = 8 in 0..=14;
    lmr_shortfall = 4 in 0..=10;
    lmr_most_shortfall = 81 in 20..=200;
    lmr_most_surplus = 60 in 0..=150;
    iir_depth = 4 in 2..=8;
    alpha_raise_depth = 14 in 3..=20;
    deeper_margin = 26 in 10..=100;
    deeper_slope = 2 in 0..=6;
    shallower_margin = 5 in 0..=24;

    // Move ordering and history updates. The rates, the weights, and the offsets of bonus and
    // malus are in 64ths.
    bonus_slope = 234 in 60..=400;
    bonus_offset = 31 in 0..=63;
    bonus_limit = 1917 in 800..=3500;
    bonus_wide_margin = 7 in 0..=64;
    malus_slope = 320 in 80..=700;
    malus_offset = 30 in 0..=63;
    malus_limit = 1514 in 700..=3500;
    malus_fading = 5 in 0..=20;
    butterfly_rate = 66 in 16..=144;
    pawn_history_rate = 70 in 16..=144;
    noisy_history_rate = 60 in 16..=144;
    butterfly_weight = 56 in 0..=160;
    two_ply_weight = 60 in 0..=160;
    four_ply_weight = 38 in 0..=128;
    six_ply_weight = 17 in 0..=128;
    pawn_history_weight = 30 in 0..=128;
    tt_cutoff_bonus = 196 in 0..=400;
    research_malus = 130 in 0..=300;
    parent_malus = 127 in 0..=300;
    parent_malus_moves = 2 in 0..=5;
    pcm_bonus = 123 in 0..=300;
    pcm_noisy_limit = 744 in 100..=4500;
    butterfly_decay = 197 in 128..=256;
    pcm_depth = 5 in 2..=10;
    pcm_moves = 8 in 3..=20;
    pcm_margin = 74 in 20..=200;
    pcm_parent_margin = 70 in 20..=200;
    eval_change_weight = 12 in 0..=30;
    eval_change_offset = 43 in 0..=100;
    eval_change_floor = 110 in 40..=250;
    eval_change_ceiling = 130 in 40..=250;
    victim_weight = 20 in 8..=40;
    good_noisy_divisor = 100 in 30..=250;
    check_bonus = 10084 in 0..=24000;
    attack_bonus = 3824 in 0..=14000;
    threat_bonus = 7674 in 0..=20000;
    rook_threat_bonus = 12000 in 0..=28000;
    queen_threat_bonus = 16000 in 0..=32000;
}
