//! The review as one web page that needs no network.
//!
//! The page is [`HEAD`], an [`element`] for each game and for the report, and then [`FOOT`], so it
//! can be written while games are still being reviewed. The script shows their texts only as text.
//! It is the viewer of `web/page`, from which `scripts/web viewer` makes the script and the styles.

/// All that comes before the games.
pub const HEAD: &str = concat!(
    include_str!("head.html"),
    "<style>\n",
    include_str!("viewer.css"),
    "</style>\n<body>\n<noscript>This page needs JavaScript.</noscript>\n"
);
/// All that comes after them.
pub const FOOT: &str =
    concat!("<script type=\"module\">\n", include_str!("viewer.js"), "</script>\n</html>\n");

/// The element that holds `json`, of the class `game` or `report`.
pub fn element(class: &str, json: &str) -> String {
    // Without `<`, no name or comment can end the element.
    let json = json.replace('<', "\\u003c");
    format!("<script type=\"application/json\" class=\"{class}\">{json}</script>\n")
}
