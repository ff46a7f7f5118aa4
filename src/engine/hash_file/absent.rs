//! A build without `native` has no hash files.

use super::{Engine, OptionError};

const CAUSE: &str = "this build has no hash files";

impl Engine {
    pub(super) fn save_hash(&mut self) -> Result<(), OptionError> {
        Err(OptionError::HashNotSaved(CAUSE.into()))
    }

    pub(super) fn load_hash(&mut self) -> Result<(), OptionError> {
        Err(OptionError::HashNotLoaded(CAUSE.into()))
    }
}
