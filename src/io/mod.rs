//! Opening and replacing files, in ways that neither hang nor leave half of one.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

/// Opens a regular file. Anything else might never open, or never end.
pub fn open(path: &Path) -> io::Result<File> {
    match path.metadata() {
        Ok(metadata) if metadata.is_file() => File::open(path),
        Ok(_) => Err(io::Error::other("it is not a regular file")),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(io::Error::new(ErrorKind::NotFound, "there is no such file"))
        }
        Err(error) => Err(error),
    }
}

/// Writes a file so that a crash at any moment leaves either the old one or the new one.
#[cfg(feature = "train")]
pub fn replace(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    use std::io::Write;

    let draft = path.with_added_extension("part");
    let mut file = File::create(&draft)?;
    let written =
        parts.iter().try_for_each(|part| file.write_all(part)).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| std::fs::rename(&draft, path)).inspect_err(|_| {
        // Most likely the disk is full, and the piece that was written is of no use.
        let _ = std::fs::remove_file(&draft);
    })
}
