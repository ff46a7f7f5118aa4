//! Why a game or a position could not be read from a file.

use std::io;

/// Why a reader has no game or position to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// One game or position cannot be read. The reader goes on with the next.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Unreadable {
        /// The line of the fault, counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
        /// The text that was passed over.
        text: String,
    },
    /// The input failed or passed a limit. The reader gives nothing more.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    pub(super) fn too_long(line: usize) -> Self {
        io::Error::new(io::ErrorKind::InvalidData, format!("line {line}: it is too long")).into()
    }
}
