use std::iter::zip;

use super::*;
use crate::nnue::tests::random_weights;

fn fault(bytes: &[u8]) -> NetworkError {
    Weights::from_bytes(bytes).err().unwrap()
}

fn starter() -> Vec<u8> {
    Weights::starter().unwrap().to_bytes().unwrap()
}

/// A file of version 2, which is small because nearly all of its weights are zero.
fn compressed() -> Vec<u8> {
    let mut weights =
        Weights::zeroed(Shape { width: 128, king_map: [0; 32], relation_width: 128 }).unwrap();
    weights.relation_rows[1000] = -3;
    weights.to_bytes().unwrap()
}

/// The file with `patch` written at `offset`, and the checksum made right again.
fn with_patch(mut bytes: Vec<u8>, offset: usize, patch: &[u8]) -> Vec<u8> {
    bytes[offset..][..patch.len()].copy_from_slice(patch);
    bytes.truncate(bytes.len() - CHECKSUM_BYTES);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn patched(offset: usize, patch: &[u8]) -> Vec<u8> {
    with_patch(starter(), offset, patch)
}

#[test]
fn every_weight_survives_the_file() {
    for (relation_width, version) in [(0, 1), (128, 2)] {
        let mut weights = random_weights(1, 128, relation_width);
        zip(&mut *weights.piece_rows, i16::MIN..=i16::MAX).for_each(|(row, value)| *row = value);
        zip(&mut *weights.relation_rows, i8::MIN..=i8::MAX).for_each(|(row, value)| *row = value);
        let bytes = weights.to_bytes().unwrap();
        assert!(bytes[8] == version && Weights::from_bytes(&bytes).unwrap() == weights);
    }
}

#[test]
fn a_compressed_body_must_fit_its_header() {
    assert!(compressed().len() < 2000);
    // These change the number of king buckets, and the first frame's magic number.
    for (offset, patch) in [(20, [1, 1]), (MAX_HEADER_BYTES, [0, 0])] {
        let bytes = with_patch(compressed(), offset, &patch);
        assert!(matches!(fault(&bytes), NetworkError::Length), "{offset}");
    }
    for relation_width in [0_u16, 64, 256] {
        let bytes = with_patch(compressed(), MAX_HEADER_BYTES - 2, &relation_width.to_le_bytes());
        assert!(matches!(fault(&bytes), NetworkError::Shape), "{relation_width}");
    }
}

#[test]
fn a_file_without_its_compression_holds_the_same_network() {
    let stored = stored::uncompressed(&compressed()).unwrap();
    assert!(stored.len() > RELATION_ROWS * 128);
    assert!(Weights::from_bytes(&stored).unwrap() == Weights::from_bytes(&compressed()).unwrap());
    assert_eq!(stored::uncompressed(&starter()), None);
    assert_eq!(stored::uncompressed(&compressed()[..100]), None);
}

#[test]
fn version_1_keeps_its_bytes() {
    let bytes = starter();
    assert_eq!(bytes[..20], *b"RokadeNN\x01\0\0\0\x80\0\x08\0\x10\0\x20\0");
    assert_eq!((bytes.len(), bytes.last_chunk()), (133_468, Some(&[22, 17, 141, 79])));
}

#[test]
fn a_file_cut_anywhere_is_called_cut() {
    for bytes in [starter(), compressed()] {
        for length in (0..100).chain([bytes.len() / 2]).chain(bytes.len() - 8..bytes.len()) {
            assert!(matches!(fault(&bytes[..length]), NetworkError::Cut), "{length}");
        }
    }
}

#[test]
fn a_wrong_header_is_named() {
    assert!(matches!(fault(b"PK"), NetworkError::Foreign));
    assert!(matches!(fault(&patched(7, b"X")), NetworkError::Foreign));
    assert!(matches!(fault(&patched(8, &[3])), NetworkError::Newer(3)));
    for (offset, patch) in
        [(12, [0, 0]), (12, [130, 0]), (12, [0, 64]), (14, [4, 0]), (20, [32, 0])]
    {
        assert!(matches!(fault(&patched(offset, &patch)), NetworkError::Shape), "{offset}");
    }
    assert!(matches!(fault(&patched(12, &[0, 8])), NetworkError::Length));
    assert!(matches!(fault(&patched(52, &[255; 4])), NetworkError::Length));
}

#[test]
fn a_damaged_body_is_named() {
    let mut bytes = starter();
    bytes.push(0);
    assert!(matches!(fault(&bytes), NetworkError::Length));
    bytes[1000] ^= 1;
    assert!(matches!(fault(&bytes), NetworkError::Checksum));
    assert!(matches!(fault(&patched(1000, &[0x80])), NetworkError::Length));
}

#[test]
fn only_a_regular_file_is_loaded() {
    let load = |name| Weights::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join(name));
    assert!(load("networks/rokade.nnue").is_ok());
    let cause = |path| load(path).err().unwrap().to_string();
    assert_eq!(cause("networks/absent.nnue"), "there is no such file");
    assert_eq!(cause("networks"), "it is not a regular file");
    assert!(matches!(load("LICENSE"), Err(NetworkError::Foreign)));
}
