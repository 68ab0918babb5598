//! The assignment's column in a system's export, and what the assignment is worth there.

use super::NoSuchColumn;
use crate::course::grade::class::System;
use crate::course::grade::marks::Marks;
use crate::course::grade::people::{is_number, one_line, squashed};
use crate::course::grade::points::Points;
use crate::course::grade::roster::Roster;
use crate::text::join_some;

#[derive(Clone, Debug)]
pub(super) struct Column {
    /// The assignment's name.
    pub name: String,
    /// As the import wants it.
    pub heading: String,
    pub out_of: Option<Points>,
    /// Where the export has it.
    pub place: Option<usize>,
}

impl Column {
    /// One that no export shows.
    pub fn new(system: System, title: &str) -> Self {
        let heading = if system == System::Brightspace { format!("{title} Points Grade") } else { title.into() };
        Self { name: title.into(), heading, out_of: None, place: None }
    }

    pub fn all_in(roster: &Roster) -> Vec<Self> {
        let column = |(place, heading): (usize, &String)| {
            let (name, worth) = match roster.system {
                // `Project One (555)`
                System::Canvas => {
                    let (name, _) = heading.trim().strip_suffix(')')?.rsplit_once('(').filter(|it| is_number(it.1))?;
                    let worth = roster.points_possible.as_ref().map_or("", |row| row.cell(place));
                    (name, Some(worth).filter(|worth| !worth.contains("read only"))?)
                }
                System::Moodle if squashed(heading) == "grade" => ("Grade", roster.first(&["maximumgrade"])),
                // `Project One Points Grade <Numeric MaxPoints:50 Weight:10>`
                System::Brightspace => {
                    let (name, rest) = heading.split_once(" Points Grade")?;
                    (name, rest.split_once("MaxPoints:").map_or("", |(_, rest)| first_word(rest)))
                }
                // `Project One [Total Pts: 50 Score] |664617`. A sum of other columns has `up to 50`.
                System::Blackboard => {
                    let (name, rest) = heading.split_once("[Total Pts:")?;
                    (name, Some(first_word(rest)).filter(|worth| *worth != "up")?)
                }
                _ => return None,
            };
            let out_of = Points::parse_rounding(worth).filter(|&worth| worth > Points::NONE);
            Some(Self { name: one_line(name), heading: heading.trim().into(), out_of, place: Some(place) })
        };
        roster.headings.0.iter().enumerate().filter_map(column).collect()
    }

    /// The one that has one of these titles, or else the only one.
    pub fn among<'c>(all: &'c [Self], titles: &[&str]) -> Option<&'c Self> {
        titles.iter().find_map(|title| Self::called(all, title)).or(all.first().filter(|_| all.len() == 1))
    }

    pub fn named(roster: &Roster, name: &str) -> Result<Self, NoSuchColumn> {
        let all = Self::all_in(roster);
        let known =
            || if all.is_empty() { "none".into() } else { join_some(all.iter().map(|it| format!("`{}`", it.heading))) };
        Self::called(&all, name).cloned().ok_or_else(|| NoSuchColumn(name.into(), known()))
    }

    fn called<'c>(all: &'c [Self], title: &str) -> Option<&'c Self> {
        let mut fitting =
            all.iter().filter(|it| [&it.name, &it.heading].map(|it| squashed(it)).contains(&squashed(title)));
        fitting.next().filter(|_| fitting.next().is_none())
    }

    pub fn score(&self, marks: &Marks) -> Option<Points> {
        marks.score.map(|score| score.scaled(marks.out_of, self.out_of.unwrap_or(marks.out_of)))
    }
}

fn first_word(text: &str) -> &str {
    text.trim_start().split([' ', '>', ']']).next().unwrap_or_default()
}
