//! The chart of the player's rating.

/// The chart shows at most so many of the latest games.
const COLUMNS: usize = 70;
const ROWS: i32 = 8;

/// A column for each of the `ratings`, oldest first.
pub fn chart(ratings: &[i32]) -> Option<String> {
    let shown = &ratings[ratings.len().saturating_sub(COLUMNS)..];
    let (lowest, highest) = (shown.iter().min()?, shown.iter().max()?);
    let step = ((highest - lowest) / (10 * ROWS) + 1) * 10;
    let row_of = |rating: &i32| (rating + step / 2).div_euclid(step);
    let rows = (row_of(lowest)..=row_of(highest)).rev().map(|row| {
        let marks = shown.iter().map(|rating| if row_of(rating) == row { '*' } else { ' ' });
        format!("{:>5} |{}", row * step, String::from_iter(marks).trim_end())
    });
    Some(Vec::from_iter(rows).join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_has_a_mark_in_the_nearest_row() {
        assert_eq!(chart(&[1196, 1221, 1204]).unwrap(), " 1220 | *\n 1210 |\n 1200 |* *");
        assert_eq!(chart(&[]), None);
        let long = chart(&Vec::from_iter(0..3000)).unwrap();
        assert!(long.lines().count() <= 9 && long.lines().all(|line| line.len() < 80));
    }
}
