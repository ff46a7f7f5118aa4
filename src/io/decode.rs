//! The one place where bytes become text.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::unpack::Unpacked;

/// A text with fewer different bytes beyond ASCII cannot show its code page. It is taken for
/// Latin-1, which PGN's standard and Cute Chess both use.
const TELLING_BYTES: usize = 4;
/// With fewer, a guess at another code page may still be wrong.
const SURE_BYTES: usize = 12;
/// This much of a file, from where it stops being plain ASCII, decides its encoding.
const SAMPLE_BYTES: usize = 1 << 20;

/// The text of a line that stands alone.
pub fn decode(bytes: &[u8]) -> String {
    // With its end, a line cannot pass for UTF-8 that was cut inside a letter.
    detect(&[bytes, b"\n"].concat()).encoding.decode(bytes).0.into_owned()
}

/// What a text's bytes show of its encoding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    pub encoding: &'static Encoding,
    /// Whether another code page is about as likely, and gives other letters.
    pub is_doubtful: bool,
}

/// The encoding of a file: UTF-8 if it is valid as that, and otherwise the likeliest code page. The
/// file may have been cut inside a letter.
pub fn detect(bytes: &[u8]) -> Guess {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    let likeliest = detector.guess(None, Utf8Detection::Allow);
    let distinct = || HashSet::<_>::from_iter(sample.iter().filter(|byte| !byte.is_ascii())).len();
    if likeliest == UTF_8 || distinct() >= SURE_BYTES {
        return Guess { encoding: likeliest, is_doubtful: false };
    }
    Guess {
        encoding: if distinct() < TELLING_BYTES { WINDOWS_1252 } else { likeliest },
        is_doubtful: likeliest.decode(sample).0 != WINDOWS_1252.decode(sample).0,
    }
}

/// A file as UTF-8, whatever its one encoding is, and unpacked if it is compressed.
pub struct Decoded<R> {
    /// The input for as long as it is ASCII. The second layer names the tar in a `.tar.gz`.
    ascii: Option<Contents<R>>,
    rest: Option<Transcoder<Contents<R>>>,
    doubtful: Option<&'static Encoding>,
}

type Contents<R> = BufReader<Unpacked<BufReader<Unpacked<R>>>>;
type Transcoder<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

impl<R: BufRead> Decoded<R> {
    /// It reads nothing yet.
    pub fn new(input: R) -> Self {
        let contents = BufReader::new(Unpacked::new(BufReader::new(Unpacked::new(input))));
        Self { ascii: Some(contents), rest: None, doubtful: None }
    }

    /// The name of the code page, if it has just been guessed from too few letters.
    pub fn take_doubt(&mut self) -> Option<&'static str> {
        self.doubtful.take().map(Encoding::name)
    }
}

impl<R: BufRead> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(input) = &mut self.ascii
            && input.fill_buf()?.is_ascii()
        {
            return input.read(buffer);
        }
        if let Some(mut input) = self.ascii.take() {
            let (wanted, mut sample) = (input.capacity() + SAMPLE_BYTES, Vec::new());
            input.by_ref().take(wanted as u64).read_to_end(&mut sample)?;
            let mut builder = DecodeReaderBytesBuilder::new();
            let Guess { encoding, is_doubtful } = detect(&sample);
            self.doubtful = is_doubtful.then_some(encoding);
            builder.encoding(Some(encoding)).bom_override(true);
            self.rest = Some(builder.build(Cursor::new(sample).chain(input)));
        }
        self.rest.as_mut().map_or(Ok(0), |rest| rest.read(buffer))
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251};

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
    fn a_line_in_another_alphabet_is_read_by_its_own_letters() {
        let line = "{Белые выигрывают фигуру}";
        assert_eq!(decode(&WINDOWS_1251.encode(line).0), line);
    }

    #[test]
    fn the_whole_file_decides_how_its_short_lines_are_read() {
        let russian = "[Event \"Первенство города по шахматам\"]\n{Мат}\n{Зевок}\n{с идеей}\n";
        let czech = "[Event \"Přebor města v šachu\"]\n[White \"Dvořáček, Jiří\"]\n{Čech}\n";
        for (encoding, text) in [
            (WINDOWS_1251, russian),
            (WINDOWS_1250, czech),
            (UTF_8, czech),
            (WINDOWS_1252, "[Site \"Tromsø\"]"),
        ] {
            let text = "1. e4 *\n".repeat(SAMPLE_BYTES / 4) + text;
            let decoded = io::read_to_string(Decoded::new(&*encoding.encode(&text).0));
            assert!(decoded.unwrap() == text, "{encoding:?}");
        }
    }

    #[test]
    fn a_file_with_few_accents_or_signs_is_western() {
        for text in ["2. Nf3 ± Nc6", "2. e4×d5 *", "{½–½} *", "\"Liège\" \"Hélène\"", "{Loïc £1}"]
        {
            let text = text.repeat(5);
            let decoded = io::read_to_string(Decoded::new(&*WINDOWS_1252.encode(&text).0));
            assert_eq!(decoded.unwrap(), text);
        }
    }

    #[test]
    fn a_file_that_is_cut_inside_a_letter_is_still_utf8() {
        assert_eq!(detect(b"[White \"H\xc3\xbcbner\"]\n[Black \"M\xc3").encoding, UTF_8);
    }

    #[test]
    fn a_letter_may_lie_across_the_end_of_the_sample() {
        let text = "♞".repeat(SAMPLE_BYTES / 2);
        assert!(io::read_to_string(Decoded::new(text.as_bytes())).unwrap() == text);
    }
}
