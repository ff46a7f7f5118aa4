//! What `solve` and `suite` share: their engine, and going through a list of positions.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::time::Duration;

use crate::engine::{Engine, Setting};
use crate::record::{self, Epd, EpdReader};

/// Why a position has no result.
pub enum Fault {
    /// The position cannot be used, but the next one can.
    Record(String),
    /// The result cannot be printed.
    Output(io::Error),
}

/// An engine with these options, given by their UCI names.
pub fn engine(options: &[(&str, usize)]) -> io::Result<Engine> {
    let mut engine = Engine::new()?;
    engine.set(Setting::MoveOverhead(Duration::ZERO)).map_err(io::Error::other)?;
    for (name, value) in options {
        let setting = Setting::parse(name, &value.to_string());
        setting.and_then(|setting| engine.set(setting)).map_err(io::Error::other)?;
    }
    Ok(engine)
}

/// Hands each record of a list to `take`, with its `id` or else its line. The path `-` is standard
/// input. A record that cannot be used is named and passed over, and the result counts those.
pub fn for_each(
    path: &Path,
    mut take: impl FnMut(&str, &Epd) -> Result<(), Fault>,
) -> io::Result<usize> {
    let failure = |cause: &dyn ToString| {
        io::Error::other(format!("{}: {}", path.display(), cause.to_string()))
    };
    let mut reader = EpdReader::new(open(path).map_err(|error| failure(&error))?);
    let (mut records, mut passed_over) = (0, 0);
    while let Some(record) = reader.next() {
        records += 1;
        if let Some(code_page) = reader.take_code_page() {
            let _ = writeln!(io::stderr(), "{}, {code_page}.", path.display());
        }
        let result = match record {
            Ok(epd) => take(&name(&epd, reader.line()), &epd),
            Err(record::Error::Unreadable { cause, .. }) => Err(Fault::Record(cause)),
            Err(error) => return Err(failure(&error)),
        };
        match result {
            Ok(()) => {}
            Err(Fault::Output(error)) => return Err(error),
            Err(Fault::Record(cause)) => {
                passed_over += 1;
                let (path, line) = (path.display(), reader.line());
                let _ = writeln!(io::stderr(), "{path}, line {line} is passed over: {cause}");
            }
        }
    }
    if passed_over == records {
        return Err(failure(&"it holds no position that can be used"));
    }
    Ok(passed_over)
}

fn open(path: &Path) -> io::Result<Box<dyn BufRead>> {
    if path == "-" {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(BufReader::new(File::open(path)?)))
}

fn name(epd: &Epd, line: usize) -> String {
    match epd.operands("id") {
        [] => format!("line {line}"),
        id => id.join(" ").replace(char::is_control, " "),
    }
}
