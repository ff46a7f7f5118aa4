//! Magic bitboards: the index of a slider's attacks by one multiplication.
//!
//! Multiplying the blockers by a square's factor gathers them in the top bits, which index a
//! table. The factors came from a random search. `build.rs` includes this file to write the table,
//! because constant evaluation would add many seconds to every compilation.

/// A bishop's steps, in files and ranks.
pub const DIAGONALS: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
/// A rook's steps.
pub const STRAIGHTS: [(i8, i8); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

const FILE_A: u64 = 0x0101_0101_0101_0101;
const RANK_1: u64 = 0xFF;

const BISHOP_ENTRIES: u32 = 5248;
/// A power of two above the entries in use, so that a mask replaces the bounds check.
pub const TABLE_SIZE: usize = 1 << 17;
/// The same kind of bound on the number of distinct sets of attacked squares.
pub const SETS: usize = 1 << 13;

/// How one square's part of the table is indexed.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Magic {
    /// The squares on which a piece can shorten a ray.
    pub blockers: u64,
    factor: u64,
    shift: u32,
    start: u32,
}

impl Magic {
    /// Where the attacks with these pieces on the board are kept.
    #[inline(always)]
    pub const fn index(&self, occupied: u64) -> usize {
        let hash = (occupied & self.blockers).wrapping_mul(self.factor) >> (self.shift & 63);
        (self.start as usize + hash as usize) % TABLE_SIZE
    }
}

/// The bishops' part of the table.
pub static BISHOPS: [Magic; 64] = magics(&BISHOP_FACTORS, &DIAGONALS, 0);
/// The rooks' part.
pub static ROOKS: [Magic; 64] = magics(&ROOK_FACTORS, &STRAIGHTS, BISHOP_ENTRIES);

/// The squares reached by repeating each of `steps` until a piece or the edge is met.
pub const fn slide(square: usize, steps: &[(i8, i8)], occupied: u64) -> u64 {
    let (mut reached, mut index) = (0, 0);
    while index < steps.len() {
        let (files, ranks) = steps[index];
        let (mut file, mut rank) = (square as i8 % 8 + files, square as i8 / 8 + ranks);
        while (file | rank) & !7 == 0 {
            let bit = 1 << (8 * rank + file);
            reached |= bit;
            if occupied & bit != 0 {
                break;
            }
            (file, rank) = (file + files, rank + ranks);
        }
        index += 1;
    }
    reached
}

const fn magics(factors: &[u64; 64], steps: &[(i8, i8)], mut start: u32) -> [Magic; 64] {
    let mut magics = [Magic { blockers: 0, factor: 0, shift: 0, start: 0 }; 64];
    let mut index = 0;
    while index < 64 {
        let (file, rank) = (FILE_A << (index % 8), RANK_1 << (index / 8 * 8));
        let edges = (FILE_A | FILE_A << 7) & !file | (RANK_1 | RANK_1 << 56) & !rank;
        let blockers = slide(index, steps, 0) & !edges;
        let shift = 64 - blockers.count_ones();
        magics[index] = Magic { blockers, factor: factors[index], shift, start };
        start += 1 << blockers.count_ones();
        index += 1;
    }
    magics
}

#[rustfmt::skip]
const BISHOP_FACTORS: [u64; 64] = [
    0x1120414401004202, 0x0088080080821020, 0x0204110401100180, 0x8004410420109000,
    0x1441104010204000, 0x0202018421080022, 0x0804010442201500, 0x0004440051082028,
    0x0018200250520080, 0x0000442108020488, 0x2200040112220000, 0x42000804810A0000,
    0x0018161610042000, 0x0080310442403042, 0x0000044108884000, 0x1020988208010400,
    0x0111000810010804, 0x0A08210202840400, 0x0010040101020010, 0x8020800802014413,
    0x2B04004280A08400, 0x4002800100600204, 0x8003020441501004, 0xA202000842220100,
    0x840211100850B000, 0x0001A00008020400, 0x0000220890140840, 0x0210040140401020,
    0x0801001009004002, 0x0142008101B01004, 0x0041204882081400, 0x04008200409A008A,
    0x1010042010040810, 0x0004010400200480, 0x0224593000480090, 0x000B010800090040,
    0x2840002020A20080, 0x0041100080610040, 0x2204810200140890, 0x00011520A0010408,
    0x4002482240003801, 0x0106280402080400, 0x00A1241048001000, 0x0000006128000401,
    0x0802140104002A10, 0x0020200266800040, 0x0021044404810240, 0x3508084080801024,
    0x4041011821240800, 0x0800440404020013, 0x0144108048480400, 0x004800A420882000,
    0x0680404010410044, 0x0901200802482000, 0x40204C4D42141002, 0x00080101020A0188,
    0x4005010046206400, 0x000000CA180B1802, 0x0008003044040404, 0x0401900001040900,
    0x0010004040884840, 0x380C000404480200, 0x00C010200101460C, 0x0040184100420240,
];

#[rustfmt::skip]
const ROOK_FACTORS: [u64; 64] = [
    0x0080002080104000, 0x0080200080400010, 0x0100084011002002, 0x1280100254080080,
    0x1200020108208410, 0x0500050028040002, 0x82000811020006C4, 0x0100018100004832,
    0x8004800440008020, 0x048A002880420100, 0x4300802000801000, 0x1021000900201002,
    0x4202803800140080, 0x1906000200100418, 0x2880800100020080, 0x0C00800100126580,
    0x0000848000400620, 0x0090004020004010, 0x4440820020104602, 0x0080090023001000,
    0x0045010010080004, 0x0080808002000400, 0x0E5C840028500201, 0x0000020018510884,
    0x50C0004080208000, 0x0020200180400080, 0x02A0410100102000, 0x8000100280080080,
    0x5004000480800800, 0x1080020080800400, 0x0012010400183032, 0x0080912200004484,
    0x0400400022800280, 0x3000400081802000, 0x0241002005004210, 0x4019214012000A00,
    0x0002804010022100, 0x0000800400800200, 0x0122011004000802, 0x04A8040082000041,
    0x1000288840008000, 0x2408201000444001, 0x4A20008010008028, 0x0B10040008004040,
    0x2801004800050012, 0xC202201040880104, 0x0800010890040002, 0x0000089851120004,
    0x0150208001004100, 0x2900400088200880, 0x0000200100401900, 0x0400080010008280,
    0x0820080080040080, 0x0801800400120180, 0x0401010830222400, 0x0020208041040200,
    0x0004208410420502, 0x0081004000822013, 0x2080100900200341, 0x0001010410006089,
    0x1880080045007511, 0x0241000208040001, 0x0400409810010204, 0x2080004021008412,
];
