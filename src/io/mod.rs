//! Files and text: opening a file, replacing one atomically, decoding bytes and wrapping lines.

mod chunks;
#[cfg(any(test, feature = "fuzz"))]
pub mod damage;
mod decode;
mod lines;
#[cfg(feature = "cli")]
mod pack;
#[cfg(feature = "native")]
mod replace;
mod text;
mod unpack;
mod wrap;

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

pub use chunks::Chunks;
pub use decode::{CodePage, Decoded};
pub use lines::{Conversation, Lines, conversation, lines};
#[cfg(feature = "cli")]
pub use pack::{Packer, Packing};
#[cfg(feature = "native")]
pub use replace::{Replacement, check_writable, lock_folder, replace};
pub use text::{Edit, Text};
pub use unpack::refuse_archive;
pub use wrap::{LINE_WIDTH, wrap};

/// Opens a regular file. A pipe or a device is refused, since it might block or never end.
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
