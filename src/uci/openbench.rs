//! The commands that OpenBench adds to UCI.

use std::iter::Peekable;
use std::path::PathBuf;
use std::str::SplitWhitespace;

/// What `genfens` asks for.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Genfens {
    pub count: u64,
    pub seed: u64,
    pub book: Option<PathBuf>,
    pub plies: Option<u32>,
}

impl Genfens {
    /// Reads `N [seed S] [book FILE] [plies P]`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut words = text.split_whitespace().peekable();
        let mut request =
            Self { count: number("the count of openings", words.next())?, ..Self::default() };
        while let Some(keyword) = words.next() {
            match keyword.to_ascii_lowercase().as_str() {
                "seed" => request.seed = number::<i128>("seed", words.next())? as u64,
                "plies" => {
                    request.plies = Some(number::<u8>("plies (0 to 255)", words.next())?.into())
                }
                "book" => request.book = file(&mut words)?,
                _ => return Err(format!("\"{keyword}\" is not seed, book or plies")),
            }
        }
        Ok(request)
    }
}

/// Reads a file's name, which is in quotes or runs up to the next keyword. The word `None` means no
/// file.
fn file(words: &mut Peekable<SplitWhitespace>) -> Result<Option<PathBuf>, String> {
    let mut name = words.next().ok_or("book needs a file, or None")?.to_owned();
    if name.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    let is_keyword = |word: &str| ["seed", "plies"].contains(&word.to_ascii_lowercase().as_str());
    while let Some(word) = words.next_if(|word| match name.starts_with('"') {
        true => !name.ends_with('"'),
        false => !is_keyword(word),
    }) {
        name.extend([" ", word]);
    }
    Ok(Some(name.trim_matches('"').into()))
}

fn number<T: std::str::FromStr>(name: &str, word: Option<&str>) -> Result<T, String> {
    let word = word.ok_or_else(|| format!("{name} needs a number"))?;
    word.parse().map_err(|_| format!("\"{word}\" is no number that {name} can be"))
}

/// The search parameters as an SPSA run takes them: name, type, value, minimum, maximum, `c_end`
/// and `r_end`.
#[cfg(feature = "tune")]
pub fn spsa_list() -> Result<String, &'static str> {
    let lines = crate::engine::parameters::ALL.iter().map(|parameter| {
        let (name, value) = (parameter.name, parameter.default);
        let (least, most) = (parameter.range.start(), parameter.range.end());
        // A step below one half would round to 0.
        let step = (f64::from(most - least) / 20.0).max(0.5);
        format!("{name}, int, {value}, {least}, {most}, {step}, 0.002")
    });
    Ok(Vec::from_iter(lines).join("\n"))
}

/// A plain build has no numbers to tune.
#[cfg(not(feature = "tune"))]
pub fn spsa_list() -> Result<String, &'static str> {
    Err("spsa needs a build with --features tune")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn genfens_as_openbench_writes_it() {
        let plain = Genfens { count: 8, seed: u64::MAX, book: None, plies: None };
        assert_eq!(Genfens::parse("8 seed 18446744073709551615 book None "), Ok(plain));
        let book = Some("Books/my book.epd".into());
        assert_eq!(
            Genfens::parse("2 BOOK Books/my book.epd plies 0 Seed -1"),
            Ok(Genfens { count: 2, seed: u64::MAX, book, plies: Some(0) })
        );
    }

    #[test]
    fn a_books_name_may_hold_keywords() {
        let book = |text| Genfens::parse(text).map(|request| (request.book.unwrap(), request.seed));
        assert_eq!(book("1 book my book 2.epd seed 3"), Ok(("my book 2.epd".into(), 3)));
        assert_eq!(book("1 book \"my seed 2.epd\" seed 3"), Ok(("my seed 2.epd".into(), 3)));
    }

    #[test]
    fn what_genfens_cannot_use_is_named() {
        for (text, cause) in [
            ("", "the count of openings needs a number"),
            ("-3", "\"-3\""),
            ("3 seed x", "\"x\""),
            ("3 book", "book needs"),
            ("3 book None depth 4", "\"depth\""),
        ] {
            assert!(Genfens::parse(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
