//! A CSV file as spreadsheets save it: in any encoding, with any delimiter, and perhaps a title above the headings.

use super::people::squashed;
use crate::formats::Source;

/// The rows above the headings that are looked past.
const MOST_TITLE_ROWS: usize = 10;
/// Put after the text. It is a row of its own unless a quote swallows it.
const LAST_ROW: &str = "\u{1}";

#[derive(Debug, Default)]
pub(super) struct Table {
    pub headings: Headings,
    /// None is blank, and none repeats the headings.
    pub rows: Vec<Row>,
}

#[derive(Debug, Default)]
pub(super) struct Headings(pub Vec<String>);

#[derive(Debug)]
pub(super) struct Row {
    /// As a spreadsheet numbers it.
    pub number: usize,
    pub cells: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TableError {
    #[error("it is not a CSV file. Save it as one")]
    NotText,
    #[error("it has no column of names. Give one the heading `Student`")]
    NoHeadings,
    #[error("a quote in row {0} is never closed")]
    UnclosedQuote(usize),
}

impl Headings {
    /// The column with the first of these headings that is there. They are given in letters and digits alone.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.0.iter().position(|heading| squashed(heading) == *name))
    }
}

impl Row {
    pub fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.cells.get(column)).map_or("", |cell| cell.trim())
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.trim().is_empty())
    }
}

impl Table {
    /// `is_headings` tells the row of headings from those above it. An empty file is an empty table.
    pub fn read(bytes: &[u8], is_headings: impl Fn(&Headings) -> bool) -> Result<Self, TableError> {
        let text = Source::decode("table", bytes).map_err(|_| TableError::NotText)?.text;
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let text = format!("{text}\n{LAST_ROW}");
        let tables = [b'|', b'\t', b';', b','].into_iter().filter_map(|delimiter| {
            let mut rows = rows_of(&text, delimiter);
            let candidates = rows.by_ref().take(MOST_TITLE_ROWS);
            let headings = candidates.map(|row| Headings(row.cells)).find(&is_headings)?;
            Some((headings, rows))
        });
        let (headings, rows) = tables.max_by_key(|(headings, _)| headings.0.len()).ok_or(TableError::NoHeadings)?;
        let mut rows: Vec<Row> = rows.collect();
        match rows.pop() {
            Some(last) if last.cells == [LAST_ROW] => {}
            last => return Err(TableError::UnclosedQuote(last.map_or(1, |row| row.number))),
        }
        rows.retain(|row| !row.is_blank() && row.cells != headings.0);
        Ok(Self { headings, rows })
    }
}

fn rows_of(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true);
    let records = reader.from_reader(text.as_bytes()).into_records().filter_map(Result::ok);
    records.zip(1..).map(|(record, number)| Row { number, cells: record.iter().map(str::to_owned).collect() })
}

pub(super) const FORMULA_SIGNS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// A spreadsheet would run a cell that starts like a formula. After an apostrophe it stays text.
pub(super) fn write(rows: impl IntoIterator<Item = Vec<String>>, quoting: csv::QuoteStyle) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().quote_style(quoting).from_writer(Vec::new());
    let as_text = |cell: String| if cell.starts_with(FORMULA_SIGNS) && cell != "-" { format!("'{cell}") } else { cell };
    for row in rows {
        writer.write_record(row.into_iter().map(as_text)).expect("rows are of one length");
    }
    writer.into_inner().expect("memory can be written to")
}

/// A cell without the apostrophe that keeps it from being a formula.
pub(super) fn as_typed(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_SIGNS)).unwrap_or(cell)
}
