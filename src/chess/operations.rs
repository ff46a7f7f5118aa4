//! Splitting the operations that follow the position in an EPD line.

/// Each operation's opcode, and the text of its operands. A `;` inside quotes ends no operation.
pub fn operations(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let (mut in_quotes, mut is_escaped) = (false, false);
    let ends_operation = move |letter| {
        in_quotes ^= letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        letter == ';' && !in_quotes
    };
    text.split(ends_operation).map(str::trim).map(|operation| {
        let (opcode, operands) =
            operation.split_once(char::is_whitespace).unwrap_or((operation, ""));
        (opcode, operands.trim())
    })
}
