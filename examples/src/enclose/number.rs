//! Reading cells as numbers, with a decimal point or a decimal comma.

use super::table::{Cell, Column};

/// What separates a number's whole part from its fraction.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Point,
    Comma,
}

/// The nearest double, if the text is a finite number. Digits may be grouped in threes.
pub fn parse(text: &str, mark: Mark) -> Option<f64> {
    let (mark, other_mark) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
    // Spreadsheets write a negative amount in brackets.
    let text = match text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        Some(amount) => format!("-{amount}"),
        None => text.replace('−', "-"),
    };
    let (whole, fraction) = text.split_once(mark).unwrap_or((&text, ""));
    let groups = Vec::from_iter(whole.split([other_mark, ' ', '\u{A0}', '\u{202F}', '\'', '’']));
    if let [first, rest @ ..] = &groups[..]
        && !rest.is_empty()
    {
        let first = first.trim_start_matches(['+', '-']);
        let is_leading_group = (1..=3).contains(&first.len()) && !first.starts_with('0');
        let only_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
        if !is_leading_group || !rest.iter().all(|group| group.len() == 3 && only_digits(group)) {
            return None;
        }
    }
    let point = if text.contains(mark) { "." } else { "" };
    let number: f64 = format!("{}{point}{fraction}", groups.concat()).parse().ok()?;
    number.is_finite().then_some(number)
}

/// Reads a whole column with one decimal mark: the given one, or the only one that makes sense.
pub fn parse_all(column: &Column, mark: Option<Mark>) -> Result<Vec<f64>, String> {
    let cells = &column.cells;
    let read = |mark| -> Result<Vec<f64>, usize> {
        cells.iter().enumerate().map(|(index, cell)| parse(&cell.text, mark).ok_or(index)).collect()
    };
    let refuse = |index: usize| refusal(&cells[index], index == 0 && column.heading.is_none());
    if let Some(mark) = mark {
        return read(mark).map_err(refuse);
    }
    match (read(Mark::Point), read(Mark::Comma)) {
        (Ok(with_point), Ok(with_comma)) => {
            // Only where semicolons suggest decimal commas might a point be grouping thousands.
            let in_doubt = |&index: &usize| {
                with_point[index] != with_comma[index]
                    && (column.delimiter == b';' || cells[index].text.contains(','))
            };
            let Some(index) = (0..cells.len()).find(in_doubt) else { return Ok(with_point) };
            Err(format!(
                "{} could be {} or {}; add --decimal point or --decimal comma",
                cells[index], with_point[index], with_comma[index]
            ))
        }
        (Ok(numbers), Err(_)) | (Err(_), Ok(numbers)) => Ok(numbers),
        // The mark that lasted longer is the file's.
        (Err(with_point), Err(with_comma)) => Err(refuse(with_point.max(with_comma))),
    }
}

fn refusal(cell: &Cell, may_be_heading: bool) -> String {
    let text = &cell.text;
    let problem = if text.is_empty() {
        "is no number; fill the cell in or remove the row"
    } else if [Mark::Point, Mark::Comma].into_iter().any(|mark| parse(text, mark).is_some()) {
        "has the other decimal mark; use either points or commas, and match --decimal to them"
    } else if text.parse::<f64>().is_ok() {
        "is no number that a double can hold"
    } else if may_be_heading && text.starts_with(char::is_alphabetic) {
        "is no number; if it is a heading, give it to --column"
    } else {
        "is no number"
    };
    format!("{cell} {problem}")
}
