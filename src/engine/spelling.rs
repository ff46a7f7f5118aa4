//! The ways in which people and GUIs write an option's name and value.

use std::path::PathBuf;

use super::OptionError;

/// Compares names without their case, spaces and punctuation.
pub fn is_same_name(first: &str, second: &str) -> bool {
    let letters =
        |name: &str| name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    letters(first) == letters(second)
}

/// The value without the quotes that Windows puts around a copied path.
pub fn unquoted(value: &str) -> &str {
    let value = value.trim();
    value.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(value)
}

/// Whether the option `name` is turned on.
pub fn switch(name: &'static str, value: &str) -> Result<bool, OptionError> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Ok(true),
        "false" | "off" | "no" | "0" => Ok(false),
        _ => Err(OptionError::Invalid {
            name,
            expected: "true or false".into(),
            value: value.into(),
        }),
    }
}

/// The path, unless the value is empty.
pub fn path(value: &str) -> Option<PathBuf> {
    (!value.is_empty() && !value.eq_ignore_ascii_case("<empty>")).then(|| value.into())
}
