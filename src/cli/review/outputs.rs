//! Where a review is written.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::input::Input;
use super::kinds::Kind;
use super::{Error, Options};
use crate::coach::report::Report;
use crate::coach::review::Reviewed;
use crate::coach::review::provenance::Loss;
use crate::io::{Packer, Packing, Replacement};

/// The files of a review. Dropping it leaves every one as it was.
///
/// If the games have no file, they go to standard output.
pub struct Outputs<'a> {
    files: Vec<Output>,
    has_games: bool,
    /// What the old files are compared with, unless they are replaced by force.
    input: Option<&'a Input>,
}

struct Output {
    kind: Kind,
    name: String,
    draft: Replacement,
    packer: Packer,
}

/// Whether any output goes to a file.
pub fn has_files(options: &Options) -> bool {
    paths(options).next().is_some()
}

fn paths(options: &Options) -> impl Iterator<Item = (Kind, &Path)> {
    Kind::ALL.into_iter().filter_map(|kind| Some((kind, kind.path(options)?)))
}

impl<'a> Outputs<'a> {
    /// Fails at once if a file cannot be written, or if writing it would destroy the input, another
    /// output or anything but an earlier review.
    pub fn create(options: &Options, input: &'a Input) -> Result<Self, Error> {
        let files = paths(options).map(|(kind, path)| Output::create(kind, path));
        let mut files = files.collect::<Result<Vec<_>, _>>()?;
        check_distinct(options, &files)?;
        let input = Some(input).filter(|_| !options.force);
        for file in &mut files {
            file.check_old_contents(input)?;
            file.write(file.kind.frame()[0])?;
        }
        Ok(Self { files, has_games: false, input })
    }

    /// Adds the input's game with this `number` to each output.
    pub fn add(&mut self, number: usize, reviewed: &Reviewed) -> Result<(), Error> {
        self.add_to_games(&Kind::Games.text(number, reviewed))?;
        let is_later = std::mem::replace(&mut self.has_games, true);
        let mut others = self.files.iter_mut().filter(|file| file.kind != Kind::Games);
        others.try_for_each(|file| {
            file.write(if is_later { file.kind.frame()[1] } else { "" })?;
            file.write(&file.kind.text(number, reviewed))
        })
    }

    /// Adds text to the annotated games alone.
    pub fn add_to_games(&mut self, text: &str) -> Result<(), Error> {
        match self.files.iter_mut().find(|file| file.kind == Kind::Games) {
            Some(file) => file.write(text),
            None => io::stdout()
                .write_all(text.as_bytes())
                .map_err(|error| Error::File("standard output".into(), error)),
        }
    }

    /// Puts all the files in place, or none, as after a `failure` of the input. In that case each
    /// finished one is kept under another name. An empty file does not take the place of earlier
    /// puzzles.
    pub fn commit(
        mut self,
        has_puzzles: bool,
        report: Option<&Report>,
        mut failure: Option<Error>,
    ) -> Result<(), Error> {
        self.files.retain(|file| has_puzzles || file.kind != Kind::Puzzles);
        self.files.retain_mut(|file| {
            file.finish(report).map_err(|error| _ = failure.get_or_insert(error)).is_ok()
        });
        let Some(failure) = failure.or_else(|| self.replace_files().err()) else { return Ok(()) };
        let kept = self.files.into_iter().filter_map(|Output { name, draft, .. }| {
            Some(format!(" The new {name} is kept as {}.", draft.keep_aside().ok()?.display()))
        });
        Err(Error::NotReplaced(Box::new(failure), kept.collect()))
    }

    /// Whether the games have a file in which something would be replaced.
    pub fn would_replace_games(&self) -> bool {
        let is_filled =
            |file: &Output| file.draft.target().metadata().is_ok_and(|about| about.len() > 0);
        self.files.iter().any(|file| file.kind == Kind::Games && is_filled(file))
    }

    /// Puts only the games in place.
    pub fn commit_games(mut self) -> Result<(), Error> {
        self.files.retain(|file| file.kind == Kind::Games);
        self.commit(false, None, None)
    }

    fn replace_files(&self) -> Result<(), Error> {
        // A review may take hours, in which somebody may have saved something under one of the names.
        self.files.iter().try_for_each(|file| file.check_old_contents(self.input))?;
        let drafts = Vec::from_iter(self.files.iter().map(|file| &file.draft));
        Replacement::commit_all(&drafts).map_err(|(index, error)| self.files[index].error(error))
    }
}

impl Output {
    fn create(kind: Kind, path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        if path == Path::new("-") {
            return refuse(&name, "name a file; without --out, the games go to standard output");
        }
        match Packing::of(path).and_then(|packing| Ok((packing, Replacement::new(path)?))) {
            Ok((packing, draft)) => Ok(Self { kind, name, draft, packer: Packer::new(packing) }),
            Err(error) => Err(Error::File(name, error)),
        }
    }

    fn check_old_contents(&self, input: Option<&Input>) -> Result<(), Error> {
        let path = self.draft.target();
        let Some(input) = input.filter(|_| path.is_file()) else { return Ok(()) };
        let cause = match self.kind.loss(path, input.peek()?).map_err(|error| self.error(error))? {
            Loss::None => return Ok(()),
            Loss::All => format!("it holds something other than {}", self.kind.contents()),
            Loss::At(line) => {
                format!("the part that starts on line {line} is not a review's alone")
            }
        };
        refuse(&self.name, &format!("{cause}; only --force replaces it"))
    }

    fn write(&mut self, text: &str) -> Result<(), Error> {
        self.packer.write(text.as_bytes(), &mut self.draft).map_err(|error| self.error(error))
    }

    fn finish(&mut self, report: Option<&Report>) -> Result<(), Error> {
        self.write(&self.kind.foot(report))?;
        self.packer
            .finish(&mut self.draft)
            .and_then(|()| self.draft.finish())
            .map_err(|error| self.error(error))
    }

    fn error(&self, error: io::Error) -> Error {
        Error::File(self.name.clone(), error)
    }
}

fn refuse<T>(name: &str, cause: &str) -> Result<T, Error> {
    Err(Error::File(name.into(), io::Error::other(cause)))
}

/// What tells one file from another, however its path is spelled.
#[derive(PartialEq)]
enum Identity {
    Existing(Handle),
    Future(PathBuf),
}

fn check_distinct(options: &Options, files: &[Output]) -> Result<(), Error> {
    let input = regular(options.input().map_or_else(Handle::stdin, Handle::from_path));
    let stdout = ("standard output", regular(Handle::stdout()));
    let files = files.iter().map(|file| (file.name.as_str(), Some(identify(file.draft.target()))));
    let mut taken: Vec<(&str, Identity)> = Vec::new();
    for (name, identity) in [stdout].into_iter().chain(files) {
        let Some(identity) = identity else { continue };
        if input.as_ref() == Some(&identity) {
            return refuse(name, "it is the input, which a review never changes");
        } else if let Some((other, _)) = taken.iter().find(|other| other.1 == identity) {
            return refuse(
                name,
                &format!("it is the same file as {other}; each output needs its own"),
            );
        }
        taken.push((name, identity));
    }
    Ok(())
}

/// A terminal may well be both the input and the output, so only files are compared.
fn regular(handle: io::Result<Handle>) -> Option<Identity> {
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|about| about.is_file());
    handle.ok().filter(is_file).map(Identity::Existing)
}

fn identify(path: &Path) -> Identity {
    let in_folder = || {
        let folder = Path::new(".").join(path.parent()?).canonicalize().ok()?;
        // The usual file systems of Windows and macOS ignore the case of letters.
        let ignores_case = matches!(std::env::consts::OS, "windows" | "macos");
        let name = path.file_name()?.to_string_lossy();
        Some(folder.join(if ignores_case { name.to_lowercase() } else { name.into() }))
    };
    regular(Handle::from_path(path))
        .unwrap_or_else(|| Identity::Future(in_folder().unwrap_or_else(|| path.into())))
}
