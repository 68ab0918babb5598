//! The class list. A download leaves out whoever handed in nothing, so only this can show them. A system's own export
//! also has what that system needs to take the grades back.

mod matching;

use rustc_hash::{FxHashMap, FxHashSet};

use super::caution::Caution;
use super::class::{Student, System};
use super::people::{id_key, is_number, one_line, squashed};
use super::table::{Headings, Row, Table, TableError};

pub(crate) struct Roster {
    listings: Vec<Listing>,
    pub(super) headings: Headings,
    /// Canvas's row of what each assignment is worth.
    pub(super) points_possible: Option<Row>,
    /// The system that exported it, and so whose ids it has.
    pub(super) system: System,
    /// Those of Canvas's Test Students.
    test_ids: Vec<String>,
    rows_left_out: Vec<usize>,
}

pub(super) struct Listing {
    name: String,
    pub id: String,
    group: String,
    /// Whatever else their work may be named after: a username, an address, another number.
    logins: Vec<String>,
    /// The name or the id of their work in the download, where the instructor has had to say it.
    handed_in_as: String,
    pub row: Row,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RosterError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("the name `{0}` is far too long, so a quote may be unclosed")]
    EndlessName(String),
    #[error("it lists no students")]
    Empty,
    #[error("it has no column of groups. Give one the heading `Group`")]
    NoGroups,
}

struct Columns {
    /// The given and the family name, or the whole name, or none.
    name: Vec<usize>,
    id: Option<usize>,
    group: Option<usize>,
    logins: Vec<usize>,
    system: System,
}

impl Columns {
    fn of(headings: &Headings, rows: &[Row]) -> Option<Self> {
        const LOGINS: [&str; 10] = [
            "githubusername",
            "username",
            "sisloginid",
            "loginid",
            "sisuserid",
            "studentid",
            "sid",
            "orgdefinedid",
            "email",
            "emailaddress",
        ];
        let find = |names: &[&str]| headings.find(names);
        let has = |names: &[&str]| find(names).is_some();
        let name = match (find(&["firstname", "givenname"]), find(&["lastname", "surname", "familyname"])) {
            (Some(given), Some(family)) => vec![given, family],
            _ => find(&["student", "fullname", "studentname", "name"]).into_iter().collect(),
        };
        let identifier = find(&["identifier"]);
        let participants = rows.iter().filter(|row| participant(row.cell(identifier)).is_some()).count();
        let is_worksheet = identifier.is_some()
            && 2 * participants >= rows.len()
            && (has(&["fullname", "grade", "status"]) || rows.iter().any(|it| it.cell(identifier).contains(' ')));
        let has_blackboard_column = headings.0.iter().any(|heading| heading.contains("[Total Pts"));
        let (system, id) = match () {
            () if has(&["githubusername"]) => (System::Classroom, find(&["githubusername"])),
            () if is_worksheet => (System::Moodle, identifier),
            () if has(&["canvasuserid"]) => (System::Canvas, find(&["canvasuserid"])),
            () if has(&["id"]) && has(&["section"]) && has(&["student", "sisloginid"]) => {
                (System::Canvas, find(&["id"]))
            }
            () if has(&["orgdefinedid", "endoflineindicator"]) => {
                (System::Brightspace, find(&["orgdefinedid", "username"]))
            }
            () if has(&["username"]) && (has_blackboard_column || has(&["lastaccess", "availability"])) => {
                (System::Blackboard, find(&["username"]))
            }
            () => (System::Plain, find(&["id", "studentid", "sid", "identifier", "username"])),
        };
        let logins = LOGINS.iter().filter_map(|login| find(&[login])).collect();
        let group = find(&["group", "groupname", "team", "teamname"]);
        (!name.is_empty() || (system != System::Plain && id.is_some())).then_some(Self {
            name,
            id,
            group,
            logins,
            system,
        })
    }

    fn listing(&self, row: Row, headings: &Headings) -> Listing {
        // Brightspace puts a `#` before each id, and a spreadsheet may have saved 12 as 12.0.
        let cell = |column| {
            let text = one_line(row.cell(column).trim_start_matches('#'));
            text.strip_suffix(".0").filter(|number| is_number(number)).map_or_else(|| text.clone(), str::to_owned)
        };
        let mut name = one_line(&self.name.iter().map(|&column| row.cell(column)).collect::<Vec<_>>().join(" "));
        let mut id = cell(self.id);
        let mut logins: Vec<String> = self.logins.iter().map(|&column| cell(Some(column))).collect();
        if self.system == System::Classroom {
            // A student chooses the name in their profile, and the instructor chose the identifier.
            let identifier = cell(headings.find(&["identifier"]));
            if name.is_empty() || identifier.contains(' ') {
                name.clone_from(&identifier);
            }
            logins.push(identifier);
        }
        if squashed(&name).is_empty() {
            name = logins.iter().chain([&id]).find(|it| !it.is_empty()).cloned().unwrap_or_default();
        }
        if self.system == System::Moodle {
            id = participant(&id).map(|(_, number)| number.to_owned()).unwrap_or_default();
        }
        let handed_in_as = cell(headings.find(&["handedinas"]));
        Listing { name, id, group: cell(self.group), logins, handed_in_as, row }
    }
}

/// The word and the number of `Participant 41`, which is in the language of the site.
fn participant(identifier: &str) -> Option<(&str, &str)> {
    let (word, number) = identifier.split_at(identifier.find(|c: char| c.is_ascii_digit())?);
    (!word.is_empty() && is_number(number)).then_some((word, number))
}

impl Roster {
    /// Reads the export of any system that Roomwright knows, or any CSV with a column of names.
    pub fn read(bytes: &[u8]) -> Result<Self, RosterError> {
        let Table { headings, mut rows } = Table::read(bytes, |headings| Columns::of(headings, &[]).is_some())?;
        if rows.is_empty() {
            return Err(RosterError::Empty);
        }
        // In a list of names alone, the comma of `Family, Given` starts no new column.
        rows.iter_mut().filter(|_| headings.0.len() == 1).for_each(|row| row.cells = vec![row.cells.join(",")]);
        let columns = Columns::of(&headings, &rows).ok_or(TableError::NoHeadings)?;
        let (system, (listings, points_possible, test_ids, rows_left_out)) = (columns.system, Default::default());
        let mut roster = Self { listings, headings, points_possible, system, test_ids, rows_left_out };
        let mut seen = FxHashSet::default();
        for row in rows {
            let listing = columns.listing(row, &roster.headings);
            if listing.name.chars().count() > crate::limits::NAME_CHARS {
                return Err(RosterError::EndlessName(crate::text::excerpt(&listing.name).into()));
            }
            // One who is in two sections may be listed twice.
            if listing.id.is_empty() || seen.insert((listing.id.clone(), listing.name.clone())) {
                roster.add(listing);
            }
        }
        if roster.listings.is_empty() { Err(RosterError::Empty) } else { Ok(roster) }
    }

    fn add(&mut self, listing: Listing) {
        let name = squashed(&listing.name);
        let is_canvas = self.system == System::Canvas;
        let has_sis_id = || !listing.row.cell(self.headings.find(&["sisuserid"])).is_empty();
        if name == "pointspossible" {
            self.points_possible = Some(listing.row);
        } else if is_canvas && ["studenttest", "teststudent"].contains(&name.as_str()) && !has_sis_id() {
            self.test_ids.push(listing.id);
        } else if is_canvas && name.is_empty() {
            // The row that says which grades are posted by hand.
        } else if name.is_empty() || (listing.id.is_empty() && matches!(self.system, System::Canvas | System::Moodle)) {
            self.rows_left_out.push(listing.row.number);
        } else {
            self.listings.push(listing);
        }
    }

    /// Takes each student's group from another list, such as Canvas's export of a group set.
    pub fn add_groups(&mut self, groups: &Self) -> Result<Option<Caution>, RosterError> {
        if groups.listings.iter().all(|listing| listing.group.is_empty()) {
            return Err(RosterError::NoGroups);
        }
        let (index, by_id) = (matching::Index::of(&self.listings), self.by_id());
        let find = |member: &Listing| match groups.system {
            System::Plain => index.find(std::iter::once(&member.name).chain(&member.logins).chain([&member.id]), false),
            system if system == self.system => by_id.get(&id_key(&member.id)).copied(),
            _ => index.find(std::iter::once(&member.name).chain(&member.logins), false),
        };
        let members = groups.listings.iter().filter(|member| !member.group.is_empty());
        let found: Vec<_> = members.map(|member| (member, find(member))).collect();
        for (member, place) in &found {
            place.inspect(|&place| self.listings[place].group.clone_from(&member.group));
        }
        Ok(Caution::about(Caution::Unmatched, found.iter().filter(|it| it.1.is_none()).map(|it| it.0.name.clone())))
    }

    fn by_id(&self) -> FxHashMap<String, usize> {
        let ids = self.listings.iter().enumerate().filter(|(_, listing)| !listing.id.is_empty());
        ids.map(|(place, listing)| (id_key(&listing.id), place)).collect()
    }

    /// The first cell that is filled in, under one of these headings.
    pub(super) fn first(&self, headings: &[&str]) -> &str {
        let column = self.headings.find(headings);
        self.listings.iter().map(|listing| listing.row.cell(column)).find(|cell| !cell.is_empty()).unwrap_or_default()
    }

    pub(super) fn listing_of(&self, student: &Student) -> Option<&Listing> {
        self.listings.get(student.listed?)
    }
}
