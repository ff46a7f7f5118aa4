//! The Universal Chess Interface (UCI): text in, text out.
//!
//! A [`Conversation`] serves it on its caller's thread.

// The inbox reads lines and does nothing slow. It passes them through the command queue to the
// session, which carries them out in order and waits for each search. On standard input each has a
// thread of its own, and in a `Conversation` they take turns.

mod arguments;
mod command;
mod console;
mod conversation;
#[cfg(any(all(test, feature = "cli"), feature = "fuzz"))]
pub(crate) mod fuzz;
#[doc(hidden)]
pub mod hosted;
mod inbox;
mod openbench;
mod options;
mod output;
mod parser;
mod position;
mod queue;
mod reader;
mod request;
mod session;
mod standard;
#[cfg(feature = "native")]
pub(crate) mod stdio;
mod words;

#[doc(hidden)]
pub use self::arguments::script;
pub use self::conversation::Conversation;
