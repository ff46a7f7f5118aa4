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
    aspiration_delta = 12 in 4..=40;
    aspiration_depth = 4 in 2..=8;
    aspiration_score_divisor = 14000 in 4000..=40000;
    aspiration_growth = 45 in 15..=100;

    // Thread voting.
    vote_base = 5 in 1..=40;

    // The static evaluation and correction history.
    material_base = 13500 in 8000..=18000;
    rule50_scale = 200 in 120..=400;
    pawn_correction = 54 in 0..=160;
    non_pawn_correction = 56 in 0..=160;
    continuation_correction = 50 in 0..=160;
    older_continuation_correction = 36 in 0..=160;
    correction_rate = 240 in 40..=400;

    // Pruning whole nodes: TT cutoffs, razoring, RFP, NMP and ProbCut.
    hindsight_deepen = 3 in 1..=8;
    hindsight_margin = 65 in 0..=400;
    tt_cutoff_depth = 5 in 0..=10;
    tt_cutoff_rule50 = 92 in 70..=100;
    razor_base = 200 in 100..=700;
    razor_slope = 135 in 80..=500;
    rfp_depth = 14 in 6..=20;
    rfp_slope = 38 in 20..=130;
    rfp_square = 3 in 0..=16;
    rfp_improving = 45 in 0..=130;
    rfp_no_threats = 25 in 0..=90;
    rfp_correction = 500 in 0..=1200;
    rfp_beta_blend = 32 in 0..=64;
    nmp_base = 130 in 0..=350;
    nmp_slope = 6 in 0..=30;
    nmp_reduction = 4900 in 3000..=7000;
    nmp_depth_reduction = 320 in 150..=500;
    nmp_surplus_divisor = 120 in 80..=500;
    nmp_surplus_limit = 4 in 0..=7;
    nmp_verification_depth = 14 in 10..=22;
    probcut_depth = 3 in 2..=8;
    probcut_reduction = 4 in 3..=6;
    probcut_margin = 135 in 90..=400;
    probcut_improving = 30 in 0..=90;
    tt_probcut_margin = 210 in 150..=700;

    // Pruning moves: LMP, futility pruning, history pruning and SEE pruning.
    // The two factors of LMP are in 64ths.
    lmp_base = 3 in 1..=8;
    lmp_square = 64 in 24..=128;
    lmp_not_improving = 32 in 16..=64;
    futility_depth = 11 in 5..=16;
    futility_base = 70 in 20..=260;
    futility_slope = 58 in 40..=180;
    history_depth_divisor = 4000 in 2500..=16000;
    history_pruning_slope = 4500 in 1500..=12000;
    quiet_see_slope = 17 in 5..=40;
    check_see_slope = 80 in 30..=200;
    noisy_futility_depth = 7 in 3..=12;
    noisy_futility_base = 170 in 60..=400;
    noisy_futility_slope = 150 in 60..=300;
    noisy_futility_history = 16 in 6..=48;
    noisy_see_slope = 80 in 30..=150;
    noisy_see_history = 64 in 24..=160;
    noisy_see_min_history = 2048 in 0..=8000;
    stand_pat_beta_blend = 32 in 0..=64;
    qsearch_moves = 2 in 1..=5;
    qsearch_futility = 135 in 60..=400;
    qsearch_see = 35 in 0..=120;

    // Singular extensions. Their reach is in 16ths of the root's depth.
    extension_reach = 32 in 20..=64;
    singular_depth = 6 in 3..=10;
    singular_tt_depth = 3 in 2..=5;
    singular_slope = 38 in 8..=100;
    singular_tt_pv = 36 in 0..=120;
    double_margin = 6 in -40..=60;
    double_pv_margin = 120 in 0..=300;
    double_noisy_margin = 0 in -60..=120;
    triple_margin = 48 in -20..=150;
    triple_pv_margin = 120 in 0..=400;
    extension_correction = 128 in 0..=800;
    double_extension_depth = 10 in 0..=20;
    negative_extension = 3 in 0..=5;
    cut_negative_extension = 3 in 0..=5;
    ldse_margin = 30 in 0..=150;

    // LMR and IIR.
    lmr_base = 800 in 0..=1600;
    lmr_slope = 440 in 250..=650;
    lmr_noisy = 950 in 0..=2000;
    lmr_cut_node = 1550 in 0..=3200;
    lmr_no_tt_move = 700 in 0..=1600;
    lmr_pv = 700 in 0..=1600;
    lmr_tt_pv = 600 in 0..=1800;
    lmr_tt_pv_depth = 700 in 0..=1600;
    lmr_tt_pv_score = 500 in 0..=1400;
    lmr_noisy_tt_move = 900 in 0..=1800;
    lmr_not_improving = 600 in 0..=1400;
    lmr_check = 850 in 0..=1800;
    lmr_cutoffs = 850 in 0..=1800;
    lmr_all_node_cutoffs = 400 in 0..=1200;
    many_cutoffs = 2 in 1..=5;
    first_move_reduction = 2800 in 1500..=6000;
    lmr_quiet_history = 105 in 30..=220;
    lmr_noisy_history = 110 in 30..=260;
    lmr_correction = 8 in 0..=14;
    lmr_shortfall = 4 in 0..=10;
    lmr_most_shortfall = 80 in 20..=200;
    lmr_most_surplus = 60 in 0..=150;
    iir_depth = 4 in 2..=8;
    alpha_raise_depth = 14 in 3..=20;
    deeper_margin = 26 in 10..=100;
    deeper_slope = 2 in 0..=6;
    shallower_margin = 5 in 0..=24;

    // Move ordering and history updates. The rates, the weights, and the offsets of bonus and
    // malus are in 64ths.
    bonus_slope = 215 in 60..=400;
    bonus_offset = 32 in 0..=63;
    bonus_limit = 2000 in 800..=3500;
    malus_slope = 300 in 80..=700;
    malus_offset = 32 in 0..=63;
    malus_limit = 1700 in 700..=3500;
    malus_fading = 5 in 0..=20;
    butterfly_rate = 64 in 16..=144;
    pawn_history_rate = 64 in 16..=144;
    noisy_history_rate = 64 in 16..=144;
    butterfly_weight = 64 in 0..=160;
    two_ply_weight = 64 in 0..=160;
    four_ply_weight = 32 in 0..=128;
    six_ply_weight = 16 in 0..=128;
    pawn_history_weight = 32 in 0..=128;
    tt_cutoff_bonus = 192 in 0..=400;
    research_malus = 128 in 0..=300;
    parent_malus = 128 in 0..=300;
    parent_malus_moves = 2 in 0..=5;
    pcm_bonus = 110 in 0..=300;
    pcm_noisy_limit = 700 in 100..=4500;
    butterfly_decay = 192 in 128..=256;
    pcm_depth = 5 in 2..=10;
    pcm_moves = 8 in 3..=20;
    pcm_margin = 80 in 20..=200;
    pcm_parent_margin = 70 in 20..=200;
    eval_change_weight = 12 in 0..=30;
    eval_change_offset = 40 in 0..=100;
    eval_change_floor = 110 in 40..=250;
    eval_change_ceiling = 130 in 40..=250;
    victim_weight = 20 in 8..=40;
    good_noisy_divisor = 90 in 30..=250;
    check_bonus = 9000 in 0..=24000;
    attack_bonus = 4000 in 0..=14000;
    threat_bonus = 8000 in 0..=20000;
    rook_threat_bonus = 12000 in 0..=28000;
    queen_threat_bonus = 16000 in 0..=32000;

    // Terms on trial. One that the tune leaves near 0 is deleted.
    tt_cutoff_beta_blend = 0 in 0..=64;
    optimism = 0 in -56..=84;
    razor_quiet_tt_move = 0 in -400..=600;
    rfp_base = 0 in -48..=72;
    rfp_improvement = 0 in -80..=120;
    rfp_worsening = 0 in -48..=72;
    rfp_cut_node = 0 in -48..=72;
    rfp_quiet_tt_move = 0 in -72..=108;
    rfp_parent_history = 0 in -80..=120;
    nmp_improving = 0 in -120..=180;
    nmp_tt_pv = 0 in -240..=360;
    nmp_cutoffs = 0 in -120..=180;
    nmp_threatened = 0 in -160..=240;
    probcut_all_node = 0 in -160..=240;
    lmp_history = 0 in -32..=48;
    lmp_tt_pv = 0 in -480..=720;
    lmp_improvement = 0 in -280..=420;
    futility_improving = 0 in -96..=144;
    futility_correction = 0 in -2000..=3000;
    quiet_see_linear = 0 in -96..=144;
    quiet_see_history = 0 in -240..=360;
    qsearch_correction = 0 in -2800..=4200;
    singular_exact = 0 in -64..=96;
    extension_check = 0 in -64..=96;
    extension_in_check = 0 in -64..=96;
    extension_cut_node = 0 in -40..=60;
    extension_far = 0 in -40..=60;
    lmr_move_number = 0 in -96..=144;
    lmr_depth = 0 in -800..=1200;
    lmr_alpha_raised = 0 in -2000..=3000;
    lmr_singular = 0 in -1600..=2400;
    lmr_bad_noisy = 0 in -2000..=3000;
    lmr_tt_fail_low = 0 in -1400..=2100;
    lmr_tt_shallow = 0 in -1200..=1800;
    lmr_parent_reduced = 0 in -1200..=1800;
    lmr_all_node = 0 in -1200..=1800;
    lmr_in_check = 0 in -2000..=3000;
    lmr_recapture = 0 in -2000..=3000;
    lmr_escape = 0 in -1600..=2400;
    lmr_pawn_move = 0 in -1200..=1800;
    lmr_improvement = 0 in -1000..=1500;
    bonus_failures = 0 in -16..=24;
    bonus_tt_move = 0 in -64..=96;
    bonus_wide_margin = 0 in -64..=96;
    bonus_cut_node = 0 in -56..=84;
}
