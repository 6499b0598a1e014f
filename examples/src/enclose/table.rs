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

/// The rows that are not blank. Every line of the text must end in a line feed alone.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).delimiter(delimiter);
    let records = format.from_reader(text.as_bytes()).into_records();
    let rows = records.map(|record| {
        let record = record.expect("text in memory can be read, and rows may have any length");
        // A record's position is before any empty lines that lead up to it.
        let start = record.position().expect("a record that was read has a position");
        let empty_lines = text[start.byte() as usize..].bytes().take_while(|&b| b == b'\n');
        let cells = record.iter().map(|cell| cell.trim().to_owned()).collect();
        Row { line: start.line() as usize + empty_lines.count(), cells }
    });
    rows.filter(|row| row.width() > 0)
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

/// The index of the heading's row, if there is one, and of the column.
fn locate(rows: &[Row], wanted: &str) -> Result<(Option<usize>, usize), String> {
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    let number = wanted.parse::<usize>().ok();
    if let Some(number) = number.filter(|number| (1..=width).contains(number)) {
        // Above a heading, rows with a single cell are titles.
        let first = rows.iter().position(|row| row.width() >= width.min(2)).unwrap_or(0);
        let first = if is_heading(&rows[first].cell(number - 1).text) { Some(first) } else { None };
        return Ok((first, number - 1));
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

/// The label of a last row that sums up the others.
fn total_label(data: &[Row]) -> Option<Cell> {
    const LABELS: [&str; 6] = ["total", "totals", "grand total", "subtotal", "sum", "average"];
    let (last, others) = data.split_last().filter(|(last, _)| last.width() > 1)?;
    let index = last.cells.iter().position(|cell| !cell.is_empty())?;
    let label = last.cell(index);
    let is_category = others.iter().any(|row| row.cells.get(index) == Some(&label.text));
    let is_total = LABELS.contains(&label.text.to_lowercase().trim_end_matches(':'));
    (is_total && !is_category && !others.is_empty()).then_some(label)
}

/// Picks out the column that the options ask for, or the only one.
pub fn column(text: &str, options: &Options) -> Result<Column, String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let delimiter = delimiter(&text, options.mark);
    let rows = Vec::from_iter(rows(&text, delimiter));
    let (heading_row, index) = match &options.column {
        Some(wanted) if !rows.is_empty() => locate(&rows, wanted)?,
        _ => (None, 0),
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
    if let Some(label) = total_label(data) {
        return Err(format!(
            "{label} seems to label a total; remove the row, or rename it to count it"
        ));
    }
    Ok(Column { heading, cells: data.iter().map(|row| row.cell(index)).collect(), delimiter })
}
