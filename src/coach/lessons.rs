//! The rules of chess, the opening and the first tactics, for a beginner.

/// Each paragraph starts with its topic and a colon.
const RULES: &str = include_str!("lessons.txt");

/// The paragraphs on `topic`, or all of them if it is empty.
pub fn paragraphs(topic: &str) -> Vec<String> {
    // Only five letters are compared, so that "castle" finds "castling".
    let stem: String = topic.to_lowercase().trim_end_matches('s').chars().take(5).collect();
    let text = RULES.replace('\r', "");
    let found = text.trim_end().split("\n\n").filter(|&paragraph| name(paragraph).contains(&stem));
    found.map(String::from).collect()
}

/// The name of each topic.
pub fn topics() -> Vec<String> {
    paragraphs("").iter().map(|paragraph| name(paragraph).replace("tactics, the ", "")).collect()
}

fn name(paragraph: &str) -> String {
    paragraph.split(':').next().unwrap_or_default().to_lowercase()
}
