//! Finding the wanted cells in a list or a CSV file.

use std::fmt;

use super::number::{self, Mark};
use super::options::Options;

/// Stands for no delimiter: text does not contain it.
const WHOLE_LINES: u8 = 0xFF;

/// The text of a cell, and where it is.
pub struct Cell {
    pub line: usize,
    pub text: String,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {:?}", self.line, format!("{:.60}", self.text))
    }
}

/// The cells below a heading, if there is one.
pub struct Column {
    pub heading: Option<String>,
    pub cells: Vec<Cell>,
    pub delimiter: u8,
}

struct Row {
    line: usize,
    cells: Vec<String>,
    /// A cell whose quote is not closed, and which has therefore swallowed the lines below it.
    unclosed: Option<Cell>,
}

impl Row {
    /// The number of cells, up to the last that is filled.
    fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    fn cell(&self, index: usize) -> Cell {
        Cell { line: self.line, text: self.cells.get(index).cloned().unwrap_or_default() }
    }

    fn whole(&self, delimiter: u8) -> Cell {
        Cell { line: self.line, text: self.cells.join(&char::from(delimiter).to_string()) }
    }
}

/// The CSV crate forgives a quote that is not closed. A cell of several lines must stand in the text as it would be written.
fn unclosed_cell(record: &csv::StringRecord, text: &str, mut line: usize) -> Option<Cell> {
    for cell in record.iter().filter(|cell| cell.contains('\n')) {
        if !text.contains(&format!("\"{}\"", cell.replace('"', "\"\""))) {
            return Some(Cell { line, text: cell.lines().next().unwrap_or_default().to_owned() });
        }
        line += cell.matches('\n').count();
    }
    None
}

/// The rows that are not blank. Every line of the text must end in a line feed alone.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).delimiter(delimiter);
    let records = format.from_reader(text.as_bytes()).into_records();
    let rows = records.map(|record| {
        let record = record.expect("text in memory can be read, and rows may have any length");
        // A record's position is before any empty lines that lead up to it.
        let start = record.position().expect("a record that was read has a position");
        let rest = &text[start.byte() as usize..];
        let line = start.line() as usize + rest.bytes().take_while(|&b| b == b'\n').count();
        let cells = record.iter().map(|cell| cell.trim().to_owned()).collect();
        Row { line, cells, unclosed: unclosed_cell(&record, rest, line) }
    });
    rows.filter(|row| row.width() > 0 || row.unclosed.is_some())
}

/// The first of tab, semicolon and comma that splits at least half of the rows.
fn delimiter(text: &str, mark: Option<Mark>) -> u8 {
    const SAMPLE: usize = 100;
    let splits = |&delimiter: &u8| {
        let is_split = |row: &Row| {
            let is_one_number = delimiter == b','
                && mark.is_some_and(|mark| number::parse(&row.whole(b',').text, mark).is_some());
            row.cells.len() > 1 && !is_one_number
        };
        let sample = Vec::from_iter(rows(text, delimiter).take(SAMPLE));
        2 * sample.iter().filter(|row| is_split(row)).count() >= sample.len()
    };
    [b'\t', b';', b','].into_iter().find(splits).unwrap_or(WHOLE_LINES)
}

/// Whether a first cell is a word, and so cannot be a mistyped or infinite number.
fn is_heading(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.parse::<f64>().is_err()
}

/// Whether the first of some rows heads the column. Where a number there may be a heading, this does not guess.
fn starts_with_heading(rows: &[Row], column: usize) -> Result<bool, String> {
    let (first, cell) = (&rows[0], rows[0].cell(column));
    let year = |text: &str| text.parse::<u16>().ok().filter(|year| (1800..2200).contains(year));
    let is_number = |text: &str| {
        [Mark::Point, Mark::Comma].into_iter().any(|mark| number::parse(text, mark).is_some())
    };
    let has_year = |row: &Row, at: usize| year(&row.cell(at).text).is_some();
    let heads_others = |at: usize| has_year(first, at) && rows.iter().any(|row| !has_year(row, at));
    let numbers =
        |row: &Row| Vec::from_iter(row.cells.iter().filter_map(|cell| cell.parse::<i64>().ok()));
    let counts_up = |row: &Row, least: usize| {
        let numbers = numbers(row);
        numbers.len() >= least && numbers.windows(2).all(|pair| pair[1].abs_diff(pair[0]) == 1)
    };
    let is_year = year(&cell.text).is_some();
    let stands_out =
        |least| counts_up(first, least) && rows.get(1).is_some_and(|next| !counts_up(next, least));
    if is_heading(&cell.text) || is_year && stands_out(2) {
        return Ok(true);
    }
    let labels_numbers = |at: usize| {
        !is_number(&first.cell(at).text)
            && rows.get(1).is_some_and(|next| is_number(&next.cell(at).text))
    };
    let is_doubtful = is_year && (0..first.width()).any(heads_others)
        || stands_out(3)
        || (0..first.width()).any(labels_numbers);
    if is_doubtful && is_number(&cell.text) && rows.len() > 1 {
        return Err(format!("{cell} could be a heading; add --heading yes or --heading no"));
    }
    Ok(false)
}

/// The index of the heading's row, if there is one, and of the column.
fn locate(
    rows: &[Row],
    wanted: &str,
    has_heading: Option<bool>,
) -> Result<(Option<usize>, usize), String> {
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    let number = wanted.parse::<usize>().ok();
    if let Some(number) = number.filter(|number| (1..=width).contains(number)) {
        // Above a heading, rows with a single cell are titles.
        let first = rows.iter().position(|row| row.width() >= width.min(2)).unwrap_or(0);
        let has_heading =
            has_heading.map_or_else(|| starts_with_heading(&rows[first..], number - 1), Ok)?;
        return Ok((has_heading.then_some(first), number - 1));
    }
    // A year can be a heading, but the same number further down is data.
    let searched = if number.is_some() { &rows[..1] } else { rows };
    let lowercase = wanted.to_lowercase();
    for (index, row) in searched.iter().enumerate() {
        let matches = (0..row.width()).filter(|&at| row.cells[at].to_lowercase() == lowercase);
        match Vec::from_iter(matches)[..] {
            [] => {}
            [column] => return Ok((Some(index), column)),
            [first, second, ..] => {
                let (cell, first, second) = (row.cell(first), first + 1, second + 1);
                return Err(format!("{cell} heads columns {first} and {second}; give its number"));
            }
        }
    }
    let headings = rows.iter().find(|row| row.width() == width).unwrap_or(&rows[0]);
    Err(format!(
        "there is no column {wanted:?}; give a number from 1 to {width}, or a heading \
         (line {} has {:?})",
        headings.line, headings.cells
    ))
}

/// The label of a row that sums up others. A label that every row has is none.
fn total_label(data: &[Row]) -> Option<Cell> {
    const TOTALS: [&str; 4] = ["total", "totals", "subtotal", "subtotals"];
    const WHOLE_LABELS: [&str; 3] = ["sum", "average", "mean"];
    let is_total = |at: usize, text: &String| {
        let lowercase = text.to_lowercase();
        let words = Vec::from_iter(
            lowercase
                .split(|letter: char| !letter.is_alphanumeric())
                .filter(|word| !word.is_empty()),
        );
        let is_label = match words[..] {
            [only] if WHOLE_LABELS.contains(&only) => true,
            _ => [words.first(), words.last()]
                .into_iter()
                .flatten()
                .any(|word| TOTALS.contains(word)),
        };
        is_label && data.iter().any(|row| row.cells.get(at) != Some(text))
    };
    let label = |row: &Row| {
        Some(row.cell(row.cells.iter().enumerate().position(|(at, text)| is_total(at, text))?))
    };
    data.iter().filter(|row| row.width() > 1).find_map(label)
}

/// Picks out the column that the options ask for, or the only one.
pub fn column(text: &str, options: &Options) -> Result<Column, String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
    let delimiter = delimiter(&text, options.mark);
    let rows = Vec::from_iter(rows(&text, delimiter));
    if let Some(cell) = rows.iter().find_map(|row| row.unclosed.as_ref()) {
        return Err(format!("{cell} follows a quote that is not closed; close it, or remove it"));
    }
    let (heading_row, index) = match &options.column {
        Some(wanted) if !rows.is_empty() => locate(&rows, wanted, options.has_heading)?,
        _ => (options.has_heading.filter(|&has| has && !rows.is_empty()).map(|_| 0), 0),
    };
    let heading = heading_row.map(|row| rows[row].cell(index).text);
    let data = &rows[heading_row.map_or(0, |row| row + 1)..];
    if data.is_empty() {
        return Err("there are no numbers in the input".to_owned());
    }

    // Extra cells may be the halves of a number that was split at its comma.
    let first_row = &rows[heading_row.unwrap_or(0)];
    let width = if options.column.is_some() { first_row.cells.len() } else { 1 };
    if let Some(row) = data.iter().find(|row| row.width() > width) {
        let problem = match options.column {
            Some(_) => "has more cells than the first row; quote any that holds the delimiter",
            None => "is not one number; choose a column with --column",
        };
        let other_fix = ", or for commas inside a number add --decimal comma or --decimal point";
        let other_fix = if delimiter == b',' && width == 1 { other_fix } else { "" };
        return Err(format!("{} {problem}{other_fix}", row.whole(delimiter)));
    }
    if let Some(label) = total_label(data).filter(|_| !options.counts_totals) {
        return Err(format!(
            "{label} seems to label a total; remove the row, or count it with --every-row"
        ));
    }
    Ok(Column { heading, cells: data.iter().map(|row| row.cell(index)).collect(), delimiter })
}
