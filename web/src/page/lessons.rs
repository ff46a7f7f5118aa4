//! The rules of chess, a lesson at a time.

use rokade::coach::lessons::{paragraphs, topics};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Lesson {
    topic: String,
    title: String,
    text: String,
    /// Whether `rules` in the terminal gives it for the topic that was asked for.
    is_wanted: bool,
}

pub fn all(wanted: &str) -> Vec<Lesson> {
    let wanted = paragraphs(wanted);
    let lesson = |(topic, paragraph): (String, String)| {
        let (title, text) = paragraph.split_once(':').expect("a lesson starts with its title");
        let is_wanted = wanted.contains(&paragraph);
        Lesson { topic, title: title.into(), text: text.trim().into(), is_wanted }
    };
    topics().into_iter().zip(paragraphs("")).map(lesson).collect()
}
