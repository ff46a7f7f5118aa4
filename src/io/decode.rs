//! The one place where bytes become text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector takes a country's domain as its hint. PGN's standard and Cute Chess both use
/// Latin-1, so a Western country should win when a line is too short to tell.
const WESTERN_DOMAIN: &[u8] = b"no";

/// The text of `bytes`, without a byte order mark.
pub fn decode(bytes: &[u8]) -> String {
    detect(bytes).decode(bytes).0.into_owned()
}

/// The encoding of `bytes`: UTF-8 if they are valid as that, and otherwise the likeliest code page.
pub fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{UTF_8, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn western_names_survive_in_paths_tags_and_comments() {
        let names = "Bjørn Åse Sæbø Zoë José Müller Größe Ñandú François Þórður João Città Hämäläinen \
                     blåbærsyltetøy Ærø å é Ø ½ Éloïse Niccolò Ståhlberg Guðmundur Conceição";
        for name in names.split_whitespace() {
            for line in [
                name.into(),
                format!("setoption name BookFile value C:\\Users\\{name}\\{name}.bin"),
                format!("[White \"{name}\"]"),
                format!("1. e4 {{{name}}} e5"),
            ] {
                for encoding in [UTF_8, WINDOWS_1252] {
                    assert_eq!(decode(&encoding.encode(&line).0), line);
                }
            }
        }
    }

    #[test]
    fn another_code_page_is_recognised() {
        let line = "{Белые выигрывают фигуру}";
        assert_eq!(decode(&WINDOWS_1251.encode(line).0), line);
    }
}
