//! What the name of a file or a folder in a download says, in each system's way of naming them.

use crate::course::grade::names::program_or_design;
use crate::course::grade::people::is_number;
use crate::text::name_key;

/// Where a download or a roster comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum System {
    Canvas,
    Moodle,
    Brightspace,
    Blackboard,
    Gradescope,
    /// Its download is plain folders, so only its roster shows it.
    Classroom,
    /// A file or a folder for each student, under their name.
    Plain,
}

/// The year, the month, the day, and the time of day in any unit.
pub(super) type Time = [u32; 4];

/// What the name of one top-level file or folder says.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Label<'n> {
    pub name: &'n str,
    pub id: &'n str,
    pub is_late: bool,
    pub time: Option<Time>,
    /// The rest of the name, which is the student's own.
    pub file: &'n str,
}

impl System {
    /// Those whose names can be told from plain ones, with the least easily mistaken first.
    pub(super) const WITH_LABELS: [Self; 5] =
        [Self::Moodle, Self::Blackboard, Self::Brightspace, Self::Canvas, Self::Gradescope];

    pub fn name(self) -> &'static str {
        ["Canvas", "Moodle", "Brightspace", "Blackboard", "Gradescope", "GitHub Classroom", "plain"][self as usize]
    }

    pub(super) fn label(self, name: &str, is_folder: bool) -> Option<Label<'_>> {
        match self {
            Self::Canvas => canvas_label(name).filter(|_| !is_folder),
            Self::Moodle => moodle_label(name),
            Self::Brightspace => brightspace_label(name),
            Self::Blackboard => blackboard_label(name),
            Self::Gradescope => {
                let id = name.strip_prefix("submission_").filter(|id| is_folder && is_number(id))?;
                Some(Label { name, id, ..Label::default() })
            }
            Self::Classroom | Self::Plain => Some(plain_label(name, is_folder)),
        }
    }
}

/// `<assignment>_<username>_attempt_2025-05-18-12-24-01`, then `_<file>`, or `.txt` for the receipt, which gets no
/// `file`. The assignment and the username may both hold underscores, so `name` has the two together.
fn blackboard_label(whole: &str) -> Option<Label<'_>> {
    const DATE: usize = "2025-05-18-12-24-01".len();
    let (name, rest) = whole.split_once("_attempt_")?;
    let (date, after) = rest.split_at_checked(DATE)?;
    let numbers: Vec<u32> =
        date.split('-').map(|number| number.parse::<u16>().ok().map(u32::from)).collect::<Option<_>>()?;
    let [year, month, day, hour, minute, second] = numbers[..] else { return None };
    let time = Some([year, month, day, (hour * 60 + minute) * 60 + second]);
    Some(Label { name, time, file: after.strip_prefix('_').unwrap_or_default(), ..Label::default() })
}

/// `lastfirst[_LATE]_<user>_<file id>_<file>`. Typed text and links end in `_<user>_text.html` and `_link.html`, and
/// under anonymous grading there is no name and the user is `anon_<code>`.
fn canvas_label(whole: &str) -> Option<Label<'_>> {
    whole.match_indices('_').find_map(|(at, _)| {
        let (before, (id, rest)) = (&whole[..at], whole[at + 1..].split_once('_')?);
        let (name, is_late) = before.strip_suffix("_LATE").map_or((before, false), |name| (name, true));
        let file = match rest.split_once('_') {
            Some((file_id, file)) if is_number(file_id) => file,
            _ => Some(rest).filter(|rest| ["text.html", "link.html"].contains(rest))?,
        };
        match before {
            "anon" | "LATE_anon" => Some(Label { name: "", id, is_late: before != "anon", time: None, file }),
            // Canvas lowers the case of a name, and keeps no spaces.
            _ if name.contains(|c: char| c.is_uppercase() || c == ' ') => None,
            _ => is_number(id).then_some(Label { name, id, is_late, time: None, file }),
        }
    })
}

/// `Full Name_<participant>_assignsubmission_<plugin>`, as a folder or with `_<file>` after it.
fn moodle_label(whole: &str) -> Option<Label<'_>> {
    let (who, rest) = whole.split_once("_assignsubmission_")?;
    let (name, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((who, ""));
    Some(Label { name, id, file: rest.split_once('_').map_or(rest, |(_, file)| file), ..Label::default() })
}

/// `<user>-<assignment> - Given Family - May 18, 2025 1224 PM`, as a folder or with ` - <file>` after it.
fn brightspace_label(whole: &str) -> Option<Label<'_>> {
    let (ids, rest) = whole.split_once(" - ")?;
    let (id, _) = ids.split_once('-').filter(|(user, assignment)| is_number(user) && is_number(assignment))?;
    // Some sites put a student number before the name, and some write the date in their own language.
    let splits = || rest.match_indices("- ").map(|(at, _)| (rest[..at].trim_end(), &rest[at + 2..]));
    let dated = splits().find_map(|(name, after)| {
        let (date, file) = after.split_once(" - ").unwrap_or((after, ""));
        Some(Label { name, id, is_late: false, time: Some(time_of(date)?), file })
    });
    let (name, file) = rest.split_once(" - ").unwrap_or((rest, rest));
    dated.or(Some(Label { name, id, file, ..Label::default() }))
}

/// `May 18, 2025 1224 PM` or `18 May 2025 1224`.
fn time_of(date: &str) -> Option<Time> {
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let date = name_key(&date.replace([',', ':', '_', '.'], ""));
    let words: Vec<_> = date.split(' ').collect();
    let [first, second, year, clock, half @ ..] = &words[..] else { return None };
    let (day, month) = if is_number(first) { (first, second) } else { (second, first) };
    let month = MONTHS.iter().position(|name| month.starts_with(name))? as u32;
    let clock: u32 = clock.parse().ok()?;
    let minute = match half {
        [] => clock,
        ["am"] => clock % 1200,
        ["pm"] => clock % 1200 + 1200,
        _ => return None,
    };
    Some([year.parse().ok()?, month, day.parse().ok()?, minute])
}

pub(super) fn plain_label(whole: &str, is_folder: bool) -> Label<'_> {
    let file = program_or_design(whole).unwrap_or(whole);
    let name = file.rsplit_once('.').filter(|_| !is_folder).map_or(whole, |(stem, _)| stem);
    Label { name, file: whole, ..Label::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(label: Option<Label<'_>>) -> Option<(&str, &str, bool, &str)> {
        label.map(|label| (label.name, label.id, label.is_late, label.file))
    }

    #[test]
    fn canvas_names() {
        let read = |name| parts(canvas_label(name));
        assert_eq!(read("onestudent_11_900_my_2_3_game.py"), Some(("onestudent", "11", false, "my_2_3_game.py")));
        assert_eq!(read("van_two_LATE_12_901_a.yaml"), Some(("van_two", "12", true, "a.yaml")));
        assert_eq!(read("group3_13_text.html"), Some(("group3", "13", false, "text.html")));
        assert_eq!(read("LATE_anon_x7Kq2_902_a.py"), Some(("", "x7Kq2", true, "a.py")));
        assert_eq!(read("student_1.yaml"), None);
        assert_eq!(read("Student One_1_2_a.yaml"), None);
    }

    #[test]
    fn moodle_names() {
        let read = |name| parts(moodle_label(name));
        assert_eq!(read("Student One_41_assignsubmission_file_"), Some(("Student One", "41", false, "")));
        assert_eq!(read("Student One_41_assignsubmission_file_a_b.py"), Some(("Student One", "41", false, "a_b.py")));
        assert_eq!(read("Default group_assignsubmission_file_"), Some(("Default group", "", false, "")));
    }

    #[test]
    fn brightspace_names_and_times() {
        let read = |name| parts(brightspace_label(name));
        assert_eq!(read("7-9 - Student One-Two - May 18, 2025 1224 PM"), Some(("Student One-Two", "7", false, "")));
        assert_eq!(
            read("7-9 - N01 - Student One- 18 May 2025 905 - a - b.py"),
            Some(("N01 - Student One", "7", false, "a - b.py"))
        );
        assert_eq!(read("7-9 - Student One - 18 mai 2025 0905").map(|label| label.0), Some("Student One"));
        let times = [
            "Apr 30, 2025 1159 PM",
            "May 2, 2025 1205 AM",
            "May 2, 2025 905 AM",
            "May 2, 2025 1224 PM",
            "2 May 2025 1301",
        ];
        assert!(times.map(|time| time_of(time).unwrap()).is_sorted_by(|earlier, later| earlier < later));
    }
}
