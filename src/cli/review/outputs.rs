//! Where a review is written.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{Error, Options};
use crate::coach::review::{Reviewed, annotate, page};
use crate::io::Replacement;

/// The annotated games, the page and the puzzles. Dropping it leaves every file as it was.
pub struct Outputs {
    /// Without it, the games go to standard output.
    games: Option<Output>,
    page: Option<Output>,
    puzzles: Option<Output>,
}

struct Output {
    name: String,
    file: Replacement,
}

/// Whether any output goes to a file.
pub fn has_files(options: &Options) -> bool {
    paths(options).iter().any(Option::is_some)
}

fn paths(options: &Options) -> [Option<&Path>; 3] {
    [&options.out, &options.html, &options.puzzles].map(Option::as_deref)
}

impl Outputs {
    /// Fails at once if a file cannot be written, or would destroy the input or another output.
    pub fn create(options: &Options) -> Result<Self, Error> {
        check_distinct(options)?;
        let [games, page, puzzles] =
            paths(options).map(|path| path.map(Output::create).transpose());
        let mut outputs = Self { games: games?, page: page?, puzzles: puzzles? };
        write(&mut outputs.page, || page::HEAD.into())?;
        Ok(outputs)
    }

    /// Adds a game to each output.
    pub fn add(&mut self, reviewed: &Reviewed) -> Result<(), Error> {
        let mut game = reviewed.game.clone();
        annotate(&mut game, &reviewed.review);
        if self.games.is_none() {
            let on_stdout = |error| Error::File("standard output".into(), error);
            io::stdout().write_all(format!("{game}\n").as_bytes()).map_err(on_stdout)?;
        }
        write(&mut self.games, || format!("{game}\n"))?;
        write(&mut self.page, || page::game(reviewed))?;
        write(&mut self.puzzles, || {
            reviewed.puzzles.iter().map(|game| format!("{game}\n")).collect()
        })
    }

    /// Puts the files in place. An empty file does not take the place of earlier puzzles.
    pub fn commit(mut self, has_puzzles: bool) -> Result<(), Error> {
        write(&mut self.page, || page::FOOT.into())?;
        let all = [self.games, self.page, self.puzzles.filter(|_| has_puzzles)];
        all.into_iter().flatten().try_for_each(|Output { name, file }| {
            file.commit().map_err(|error| Error::File(name, error))
        })
    }
}

impl Output {
    fn create(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        match Replacement::new(path) {
            Ok(file) => Ok(Self { name, file }),
            Err(error) => Err(Error::File(name, error)),
        }
    }
}

fn write(output: &mut Option<Output>, text: impl FnOnce() -> String) -> Result<(), Error> {
    let Some(Output { name, file }) = output else { return Ok(()) };
    file.write_all(text().as_bytes()).map_err(|error| Error::File(name.clone(), error))
}

fn check_distinct(options: &Options) -> Result<(), Error> {
    let refuse = |name: String, cause: &str| Err(Error::File(name, io::Error::other(cause)));
    let input = regular(options.input().map_or_else(Handle::stdin, Handle::from_path));
    if input.is_some() && input == regular(Handle::stdout()) {
        return refuse("standard output".into(), "it is the input, which a review never changes");
    }
    let mut taken = Vec::new();
    for path in paths(options).into_iter().flatten() {
        let name = path.display().to_string();
        if input.is_some() && path.is_file() && input == regular(Handle::from_path(path)) {
            return refuse(name, "it is the input, which a review never changes");
        } else if path == Path::new("-") {
            return refuse(name, "name a file; without --out, the games go to standard output");
        } else if taken.contains(&resolve(path)) {
            return refuse(name, "two outputs cannot go to the same file");
        }
        taken.push(resolve(path));
    }
    Ok(())
}

/// A terminal may well be both the input and the output, so only files are compared.
fn regular(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|about| about.is_file()))
}

/// One spelling of the path of a file that need not exist yet.
fn resolve(path: &Path) -> PathBuf {
    let in_folder = || {
        let folder = Path::new(".").join(path.parent()?).canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.into())
}
