//! Repairs text so that `vampirc-uci` can parse it. Text goes in, and text comes out.
//!
//! The crate panics on a trailing space and on a number that is too large for its type, takes only
//! plain digits, and ends an option's name at any word that starts with "value".

/// The largest `depth`, `mate` or `movestogo` that the crate can hold.
pub const BYTE: &str = "255";
/// The largest time or node count that the crate's grammar allows.
pub const TWELVE_DIGITS: &str = "999999999999";

/// A `setoption` line. Each word of the name gets a mark, so that none starts with "value".
pub fn set_option(name: &str, value: &str) -> String {
    let marked: String = name.split_whitespace().map(|word| format!(" _{word}")).collect();
    match value.trim() {
        "" => format!("setoption name{marked}"),
        value => format!("setoption name{marked} value {value}"),
    }
}

/// Removes the marks that [`set_option`] put in a name.
pub fn unmark(name: &str) -> String {
    name.strip_prefix('_').unwrap_or(name).replace(" _", " ")
}

/// Respells the value of `parameter` as plain digits, from `0` to `largest`.
pub fn number(parameter: &str, word: Option<&str>, largest: &str) -> Result<String, String> {
    let word = word.ok_or_else(|| format!("{parameter} needs a number"))?;
    let digits = match word.strip_prefix(['+', '-']).unwrap_or(word).to_ascii_lowercase().as_str() {
        "inf" | "infinity" => largest.into(),
        unsigned => whole_part(unsigned)
            .ok_or_else(|| format!("{parameter} needs a number, not \"{word}\""))?,
    };
    Ok(match digits.trim_start_matches('0') {
        digits if digits.is_empty() || word.starts_with('-') => "0".into(),
        digits if (digits.len(), digits) > (largest.len(), largest) => largest.into(),
        digits => digits.into(),
    })
}

/// The digits before the decimal point, once an exponent has moved it: `1.5e3` becomes `1500`.
fn whole_part(text: &str) -> Option<String> {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    // Twelve added zeroes are enough to pass every limit.
    let padded = digits.chars().chain(std::iter::repeat_n('0', TWELVE_DIGITS.len()));
    Some(padded.take(whole.len().saturating_add_signed(exponent.parse().ok()?)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_spelling_of_a_number_becomes_digits_in_range() {
        for (digits, words) in [
            ("0", &["0", "000", "-7", "-inf", ".9", "5e-1", "0e999999999"][..]),
            ("25", &["25", "+25", "0025", "25.", "25.9", "2.5E1", "2500e-2", ".025e+3"]),
            ("255", &["255", "256", "1000", "1e999999999", "Infinity"]),
        ] {
            for word in words {
                assert_eq!(number("depth", Some(word), BYTE).as_deref(), Ok(digits), "{word}");
            }
        }
        assert_eq!(number("nodes", Some("1e30"), TWELVE_DIGITS).as_deref(), Ok(TWELVE_DIGITS));
    }

    #[test]
    fn other_words_are_no_numbers() {
        for word in ["", "-", ".", "--1", "e5", "1e", "1.2.3", "0x10", "NaN", "٣"] {
            assert!(number("depth", Some(word), BYTE).is_err(), "{word}");
        }
    }
}
