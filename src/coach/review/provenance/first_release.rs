//! Knowing the comments of the first release by their wording, since it wrote no checksums.

use super::receipt::{ends_sentence, sentence};
use crate::record::{Annotations, GameTree};

const GRADES: [&str; 3] = ["Inaccuracy.", "Mistake.", "Blunder."];
/// How its sentences begin, each as often as one comment can have it. `_` is a move.
const OPENINGS: [&[&str]; 12] = [
    &["This allows", "This leaves", "This loses", "This misses", "This gives up", "This lets"],
    &["It wins", "It takes the", "The line is"],
    &["It wins", "It takes the", "The line is"],
    &["It also"],
    &["Here _"],
    &["Here _"],
    &["Here _"],
    &["Here _"],
    &["Then the game is", "Then White is", "Then Black is"],
    &["After _", "It is stalemate,", "It ends the game"],
    &["Better was _"],
    &["_ holds out longer,"],
];
/// All its other words, apart from moves, squares and numbers.
const WORDS: &str = "a after against allows and attack away back back-rank better bishop \
    Black by castle chase checks clearly discovered draw ends for fork from game go hanging in \
    insufficient is it king knight leaves level line loses lures mate material misses new of on \
    pawn pin promotes queen recapture right rook shielding skewer slightly stalemate still take \
    the though three to too trapped two up use when which White win winning";

/// Takes the sentences of one comment out of `words`.
pub fn strike(words: &mut Vec<&str>) {
    let is_grade = |word: &&str| GRADES.contains(word);
    let grade = words.iter().rposition(is_grade).inspect(|&index| _ = words.remove(index));
    for openings in OPENINGS {
        let found = (grade.unwrap_or(0)..words.len()).find_map(|start| {
            let sentence = sentence(&words[start..]);
            let is_ours = openings.iter().any(|opening| is_sentence(sentence, opening));
            is_ours.then_some(start..start + sentence.len())
        });
        words.drain(found.unwrap_or_default());
    }
}

/// Whether `sentence` begins with `opening`, and goes on in the words of that release alone.
fn is_sentence(sentence: &[&str], opening: &str) -> bool {
    let is_notation = |word: &str| {
        (word.contains(|letter: char| letter.is_ascii_digit()) || word.starts_with("O-O"))
            && word.chars().all(|letter| "0123456789abcdefghxKQRBNO=+#-.,:()".contains(letter))
    };
    let is_known = |word: &str| {
        let word = word.trim_matches(['.', ',', ':', '(', ')']);
        let mut known = WORDS.split(' ');
        is_notation(word)
            || known.any(|known| word == known || word.strip_suffix('s') == Some(known))
    };
    let mut words = sentence.iter();
    let opens = opening.split(' ').all(|wanted| {
        words.next().is_some_and(|&word| word == wanted || wanted == "_" && is_notation(word))
    });
    opens
        && words.all(|word| is_known(word))
        && sentence.last().is_some_and(|last| ends_sentence(last))
}

/// Whether `game` is one of its puzzles, with nothing added.
pub fn is_puzzle(game: &GameTree) -> bool {
    let says = |node, is_right: &dyn Fn(&[&str]) -> bool| {
        let Annotations { comments, glyphs, .. } = game.annotations(node);
        let text = comments.join(" ");
        let is_bare = glyphs.is_empty() && game.children(node).len() <= 1;
        is_bare && is_right(&Vec::from_iter(text.split_whitespace()))
    };
    let is_task = |words: &[&str]| {
        matches!(words, ["The", "game", "went", _, _, "Find", "the", "one", "good", "move."])
    };
    let is_idea = |words: &[&str]| {
        let mut sentences = words.split_inclusive(|word| ends_sentence(word));
        sentences.all(|words| {
            ["The idea is"].iter().chain(OPENINGS[1]).any(|opening| is_sentence(words, opening))
        })
    };
    says(GameTree::ROOT, &is_task) && game.main_line().all(|node| says(node, &is_idea))
}
