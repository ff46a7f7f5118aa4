//! Damaging a sound file as a fuzzer directs.

/// A fuzzer cannot guess a large valid file, so its bytes are also used as changes to one. Each
/// change is three bytes for the place, which counts from the end if negative, and one for the value.
pub fn changed(sound: &[u8], changes: &[u8]) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for &[low, middle, high, value] in changes.as_chunks().0 {
        let place = i32::from_le_bytes([0, low, middle, high]) >> 8;
        bytes[place.rem_euclid(sound.len() as i32) as usize] = value;
    }
    bytes
}

/// The same for a file that ends in a checksum, which is made right again.
pub fn changed_with_checksum(sound: &[u8], changes: &[u8]) -> Vec<u8> {
    let mut bytes = changed(&sound[..sound.len() - 4], changes);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}
