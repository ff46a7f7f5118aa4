//! The one place where bytes become text.

use std::collections::HashSet;
use std::fmt;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read, Take};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::unpack::Unpacked;

/// A text with fewer different bytes beyond ASCII cannot show its code page. It is taken for
/// Latin-1, which PGN's standard and Cute Chess both use.
const TELLING_BYTES: usize = 4;
/// This much of a file, from where it stops being plain ASCII, decides its encoding.
const SAMPLE_BYTES: usize = 1 << 20;

/// The text of a line that stands alone.
pub fn decode(bytes: &[u8]) -> String {
    // With its end, a line cannot pass for UTF-8 that was cut inside a letter.
    detect(&[bytes, b"\n"].concat()).decode(bytes).0.into_owned()
}

/// The encoding of a file: UTF-8 if it is valid as that, and otherwise the likeliest code page. The
/// file may have been cut inside a letter.
pub fn detect(bytes: &[u8]) -> &'static Encoding {
    let ascii = Encoding::ascii_valid_up_to(bytes);
    let sample = &bytes[..bytes.len().min(ascii + SAMPLE_BYTES)];
    if str::from_utf8(sample).err().and_then(|fault| fault.error_len()).is_none() {
        return UTF_8;
    }
    if HashSet::<_>::from_iter(sample.iter().filter(|byte| !byte.is_ascii())).len() < TELLING_BYTES
    {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(None, Utf8Detection::Deny)
}

/// The code page that a file is read in, because it is not UTF-8. `Display` says so to the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CodePage {
    /// Its name, such as `windows-1252`.
    pub name: &'static str,
    /// The first line that is not UTF-8, counted from 1.
    pub line: usize,
}

impl CodePage {
    /// What to say if `bytes` are read in `encoding`. They follow the `lines` that have been counted.
    pub(super) fn of(
        encoding: &'static Encoding,
        bytes: &[u8],
        mut lines: LineCount,
    ) -> Option<Self> {
        (encoding != UTF_8 && Encoding::for_bom(bytes).is_none()).then(|| {
            lines.add(&bytes[..Encoding::utf8_valid_up_to(bytes)]);
            Self { name: encoding.name(), line: lines.ends + 1 }
        })
    }
}

impl fmt::Display for CodePage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, line } = self;
        write!(
            f,
            "line {line} is not UTF-8, so all of the text is read as {name}. If letters look wrong, \
             mend that line or save the file as UTF-8"
        )
    }
}

/// The lines that have ended so far, whether in LF, CRLF or CR.
#[derive(Clone, Copy, Default)]
pub(super) struct LineCount {
    ends: usize,
    last: u8,
}

impl LineCount {
    fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.ends += usize::from(byte == b'\r' || byte == b'\n' && self.last != b'\r');
            self.last = byte;
        }
    }
}

/// A file as UTF-8, whatever its one encoding is, and unpacked if it is compressed.
pub struct Decoded<R> {
    /// The input for as long as it is ASCII. The second layer names the tar in a `.tar.gz`.
    ascii: Option<Contents<R>>,
    lines: LineCount,
    rest: Option<Transcoder<Contents<R>>>,
    /// An error that waits until the text before it has been read.
    failure: Option<io::Error>,
    code_page: Option<CodePage>,
}

type Contents<R> = BufReader<Unpacked<BufReader<Unpacked<R>>>>;
type Transcoder<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, Take<R>>, Vec<u8>>;

impl<R: BufRead> Decoded<R> {
    /// It reads nothing yet.
    pub fn new(input: R) -> Self {
        let ascii = Some(BufReader::new(Unpacked::new(BufReader::new(Unpacked::new(input)))));
        Self { ascii, lines: LineCount::default(), rest: None, failure: None, code_page: None }
    }

    /// The code page, if the file has just turned out to need one.
    pub fn take_code_page(&mut self) -> Option<CodePage> {
        self.code_page.take()
    }

    fn choose_encoding(&mut self, mut input: Contents<R>) {
        let (wanted, mut sample) = (input.capacity() + SAMPLE_BYTES, Vec::new());
        self.failure = input.by_ref().take(wanted as u64).read_to_end(&mut sample).err();
        let encoding = detect(&sample);
        self.code_page = CodePage::of(encoding, &sample, self.lines);
        let rest = input.take(if self.failure.is_some() { 0 } else { u64::MAX });
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(Some(encoding)).bom_override(true);
        self.rest = Some(builder.build(Cursor::new(sample).chain(rest)));
    }
}

impl<R: BufRead> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(input) = &mut self.ascii
            && input.fill_buf()?.is_ascii()
        {
            return input.read(buffer).inspect(|&length| self.lines.add(&buffer[..length]));
        }
        if let Some(input) = self.ascii.take() {
            self.choose_encoding(input);
        }
        match self.rest.as_mut().map_or(Ok(0), |rest| rest.read(buffer))? {
            0 => self.failure.take().map_or(Ok(0), Err),
            length => Ok(length),
        }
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
    fn a_code_page_is_named_with_the_first_line_that_is_not_utf8() {
        let code_page = |bytes: &[u8]| {
            let mut decoded = Decoded::new(bytes);
            io::copy(&mut decoded, &mut io::sink()).unwrap();
            let found = decoded.take_code_page();
            assert_eq!(crate::io::Text::new(bytes.into()).code_page(), found);
            found
        };
        for end in ["\n", "\r\n", "\r"] {
            let sound = ["1. e4 *", end].concat().repeat(5000) + "{Müller}" + end;
            let stray = code_page(&[sound.as_bytes(), b"{Sj\xf6berg}"].concat());
            assert_eq!(stray, Some(CodePage { name: "windows-1252", line: 5002 }));
            assert_eq!(code_page(sound.as_bytes()), None);
        }
        let russian = code_page(&WINDOWS_1251.encode("\n{Белые выигрывают фигуру}").0);
        assert_eq!(russian, Some(CodePage { name: "windows-1251", line: 2 }));
        assert_eq!(code_page(b"\xff\xfe\xf8\0\n\0"), None);
    }

    #[test]
    fn a_file_that_is_cut_inside_a_letter_is_still_utf8() {
        assert_eq!(detect(b"[White \"H\xc3\xbcbner\"]\n[Black \"M\xc3"), UTF_8);
    }

    #[test]
    fn a_letter_may_lie_across_the_end_of_the_sample() {
        let text = "♞".repeat(SAMPLE_BYTES / 2);
        assert!(io::read_to_string(Decoded::new(text.as_bytes())).unwrap() == text);
    }
}
