use super::*;

/// Every operation, on lanes that are random or at the edges of their range.
struct EveryOperation {
    seed: u64,
}

impl Work for EveryOperation {
    type Output = (Vec<Block>, u16);

    fn run<T: Tier>(self, tier: T) -> Self::Output {
        let mut random = fastrand::Rng::with_seed(self.seed);
        let mut lane = || [0, 0, -1, i16::MIN, i16::MAX, random.i16(..)][random.usize(..6)];
        let [a, b, c]: [Block; 3] = bytemuck::cast([(); 96].map(|()| lane()));
        let inputs = bytemuck::cast(bytemuck::cast::<_, [u8; 64]>(b).map(|byte| byte & 127));
        let blocks = vec![
            tier.splat_i16(random.i16(..)),
            tier.splat_i32(random.i32(..)),
            tier.widen_i8(&bytemuck::cast::<_, [HalfBlock; 2]>(c)[0]),
            tier.add_i16(a, b),
            tier.sub_i16(a, b),
            tier.mul_i16(a, b),
            tier.min_i16(a, b),
            tier.max_i16(a, b),
            tier.shift_left_u16(a, random.u8(..16)),
            tier.shift_right_u16(a, random.u8(..16)),
            tier.add_i32(a, b),
            tier.dot_i8(a, inputs, c),
            tier.dot_i16(a, b, c),
        ];
        (blocks, tier.positive_i32(a))
    }
}

#[test]
fn every_tier_computes_what_the_portable_one_does() {
    for processor in Processor::available() {
        for seed in 0..500 {
            let expected = EveryOperation { seed }.run(Portable);
            assert_eq!(processor.run(EveryOperation { seed }), expected, "{processor:?}, {seed}");
        }
    }
}

#[test]
fn a_tier_is_chosen_by_name_and_an_unknown_name_gives_the_fastest() {
    let available = Processor::available();
    for &processor in &available {
        assert_eq!(Processor::choose(&format!(" {} ", processor.name().to_uppercase())), processor);
    }
    assert_eq!(Some(&Processor::choose("abacus")), available.last());
}
