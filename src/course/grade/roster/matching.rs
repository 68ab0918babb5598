//! Which student or group of the roster each submission is from. Nothing is guessed: what fits several fits none.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Listing, Roster, participant};
use crate::course::grade::caution::Caution;
use crate::course::grade::class::{Class, Student, System};
use crate::course::grade::people::{folded, id_key, may_be_one_person, names_a_team, orders, squashed};

/// From the strictest way to compare two names to the loosest. The last is only for a name that may be garbled.
const KEYS: [fn(&str) -> String; 3] = [squashed, folded, |name| squashed(&name.replace(|c: char| !c.is_ascii(), ""))];

/// For each of [`KEYS`], the listings that a spelling may mean.
pub(super) struct Index([FxHashMap<String, Vec<usize>>; 3]);

impl Index {
    pub fn of(listings: &[Listing]) -> Self {
        Self(KEYS.map(|key| {
            let mut places = FxHashMap::<String, Vec<usize>>::default();
            for (place, listing) in listings.iter().enumerate() {
                let names = orders(&listing.name);
                let logins = listing.logins.iter().chain([&listing.id]);
                let logins = logins.flat_map(|login| [login.as_str(), login.split('@').next().unwrap_or_default()]);
                for spelling in names.iter().map(String::as_str).chain(logins).map(key).filter(|it| !it.is_empty()) {
                    let meant = places.entry(spelling).or_default();
                    meant.extend((meant.last() != Some(&place)).then_some(place));
                }
            }
            places
        }))
    }

    /// The one listing that the first of these names to fit only one means.
    pub fn find(&self, names: impl IntoIterator<Item = impl AsRef<str>>, may_be_garbled: bool) -> Option<usize> {
        names.into_iter().find_map(|name| match *self.all(name.as_ref(), may_be_garbled) {
            [only] => Some(only),
            _ => None,
        })
    }

    fn all(&self, name: &str, may_be_garbled: bool) -> &[usize] {
        let mut ways = KEYS.iter().zip(&self.0).take(if may_be_garbled { 3 } else { 2 });
        ways.find_map(|(key, places)| places.get(&key(name))).map_or(&[], Vec::as_slice)
    }
}

/// Whose a submission is.
enum Owner {
    Student(usize),
    Group(Vec<usize>),
    Unknown,
}

impl Owner {
    fn places(&self) -> &[usize] {
        match self {
            Self::Student(place) => std::slice::from_ref(place),
            Self::Group(members) => members,
            Self::Unknown => &[],
        }
    }
}

struct Matcher<'r> {
    roster: &'r Roster,
    index: Index,
    by_id: FxHashMap<String, usize>,
    groups: FxHashMap<String, Vec<usize>>,
    /// By what the roster says that they handed in as.
    stated: FxHashMap<String, Vec<usize>>,
    /// The `project-two-` of GitHub Classroom's `project-two-pixelfox`.
    prefix: String,
}

impl<'r> Matcher<'r> {
    fn new(roster: &'r Roster, students: &[Student]) -> Self {
        let mut groups = FxHashMap::<String, Vec<usize>>::default();
        for (place, listing) in roster.listings.iter().enumerate().filter(|(_, it)| !squashed(&it.group).is_empty()) {
            groups.entry(squashed(&listing.group)).or_default().push(place);
        }
        let (index, by_id) = (Index::of(&roster.listings), roster.by_id());
        let mut stated = FxHashMap::<String, Vec<usize>>::default();
        for (place, listing) in roster.listings.iter().enumerate().filter(|(_, it)| !it.handed_in_as.is_empty()) {
            stated.entry(id_key(&listing.handed_in_as)).or_default().push(place);
        }
        let mut matcher = Self { roster, index, by_id, groups, stated, prefix: String::new() };
        if roster.system == System::Classroom {
            matcher.prefix = matcher.commonest_prefix(students);
        }
        matcher
    }

    /// A username may hold hyphens too, so the assignment's name is what most often comes before a known one.
    fn commonest_prefix(&self, students: &[Student]) -> String {
        let mut uses = FxHashMap::<&str, usize>::default();
        for name in students.iter().map(|student| &student.handle.name) {
            for (prefix, rest) in name.match_indices('-').map(|(at, _)| name.split_at(at + 1)) {
                if self.by_id.contains_key(&id_key(rest)) || self.groups.contains_key(&squashed(rest)) {
                    *uses.entry(prefix).or_default() += 1;
                }
            }
        }
        let best = uses.into_iter().max_by_key(|&(prefix, uses)| (uses, std::cmp::Reverse(prefix)));
        best.map(|(prefix, _)| prefix.to_owned()).unwrap_or_default()
    }

    /// What the instructor has stated comes first, and whoever it is stated for owns no other work.
    fn owner(&self, student: &Student) -> Owner {
        let names = [&student.handle.id, &student.handle.name, &student.name];
        match names.into_iter().find_map(|name| self.stated.get(&id_key(name))).map(Vec::as_slice) {
            Some(&[place]) => Owner::Student(place),
            Some(members) => Owner::Group(members.to_vec()),
            None => match self.owner_by_name(student) {
                Owner::Student(place) if self.is_stated(place) => Owner::Unknown,
                Owner::Group(members) => Owner::Group(members.into_iter().filter(|&it| !self.is_stated(it)).collect()),
                owner => owner,
            },
        }
    }

    fn is_stated(&self, place: usize) -> bool {
        !self.roster.listings[place].handed_in_as.is_empty()
    }

    fn owner_by_name(&self, Student { handle, name: full_name, .. }: &Student) -> Owner {
        let name = handle.name.strip_prefix(&self.prefix).unwrap_or(&handle.name);
        let is_same_system = handle.system == Some(self.roster.system);
        let with_id = |id: &str| self.by_id.get(&id_key(id)).copied();
        let numbered = with_id(&handle.id).filter(|_| is_same_system);
        if let Some(members) = self.groups.get(&squashed(name)) {
            // Canvas names one member, who must be among them.
            if handle.canvas_id().is_none() || numbered.is_none_or(|place| members.contains(&place)) {
                return Owner::Group(members.clone());
            }
        }
        let place = match self.roster.system {
            // A team's folder has the team's number, which may well be some participant's too.
            System::Moodle if is_same_system => numbered.filter(|&place| self.is_participant(name, place)),
            System::Canvas | System::Blackboard if is_same_system => numbered,
            System::Classroom if name != handle.name => with_id(name),
            _ => {
                // Some Brightspace sites put a student number before the name.
                let parts = name.split(" - ").filter(|_| handle.system == Some(System::Brightspace));
                let own_id = matches!(handle.system, Some(System::Gradescope)).then_some(handle.id.as_str());
                let names = own_id.into_iter().chain([name, full_name]).chain(parts);
                self.index.find(names, handle.may_be_garbled)
            }
        };
        place.map_or(Owner::Unknown, Owner::Student)
    }

    fn is_participant(&self, name: &str, place: usize) -> bool {
        let listing = &self.roster.listings[place];
        let identifier = listing.row.cell(self.roster.headings.find(&["identifier"]));
        let is_blind = participant(identifier).is_some_and(|(word, _)| squashed(name).ends_with(&squashed(word)));
        let has_no_names = listing.name == identifier && self.groups.is_empty();
        is_blind || may_be_one_person(name, &listing.name) || (has_no_names && !names_a_team(name))
    }

    /// Canvas names a group's file after the group, and gives it the number of one member.
    fn is_of_unknown_group(&self, student: &Student, place: usize) -> bool {
        let (own, listed) = (folded(&student.handle.name), &self.roster.listings[place].name);
        let mut words = listed.split([' ', ',', '-']).map(folded).filter(|word| word.len() > 1);
        student.handle.canvas_id().is_some() && !self.is_stated(place) && !words.any(|word| own.contains(&word))
    }
}

impl Roster {
    /// Tells whether the name of a file or a folder is that of a student or a group.
    pub fn knows(&self) -> impl Fn(&str) -> bool {
        let Matcher { index, groups, stated, .. } = Matcher::new(self, &[]);
        move |name| {
            !index.all(name, false).is_empty()
                || groups.contains_key(&squashed(name))
                || stated.contains_key(&id_key(name))
        }
    }

    /// Gives each student their listed name, gives a group's work to each member, and adds those who handed in nothing.
    pub fn complete(&self, class: &mut Class) {
        class.cautions.extend(Caution::about(Caution::RowsLeftOut, self.rows_left_out.iter().copied()));
        let is_test = |student: &mut Student| {
            student.handle.canvas_id().is_some_and(|id| self.test_ids.iter().any(|it| it == id))
        };
        if class.students.extract_if(.., is_test).count() > 0 {
            class.cautions.push(Caution::TestStudent);
        }
        // Everyone would be there twice: once with work and no name, and once with a name and no work.
        if class.students.iter().any(|student| student.handle.is_anonymous()) {
            return;
        }
        let matcher = Matcher::new(self, &class.students);
        if !matcher.prefix.is_empty() && class.system == System::Plain {
            class.system = System::Classroom;
        }
        let owners: Vec<Owner> = class.students.iter().map(|student| matcher.owner(student)).collect();
        let mut claims = vec![0; self.listings.len()];
        owners.iter().flat_map(Owner::places).for_each(|&place| claims[place] += 1);

        let (mut unmatched, mut groups, mut namesakes) = (Vec::new(), Vec::new(), FxHashSet::default());
        for (mut work, owner) in std::mem::take(&mut class.students).into_iter().zip(owners) {
            let places: Vec<usize> = owner.places().iter().copied().filter(|&place| claims[place] == 1).collect();
            match (&owner, places.first()) {
                (_, None) => {
                    work.notes.push("could not be matched to one student of the roster".into());
                    let has_id = !work.id.is_empty() && work.id != work.name;
                    unmatched.push(if has_id { format!("{} (id {})", work.name, work.id) } else { work.name.clone() });
                    namesakes.extend(matcher.index.all(&work.name, work.handle.may_be_garbled).iter().copied());
                    class.students.push(work.clone());
                }
                (Owner::Group(_), Some(&place)) => {
                    let listed =
                        Some(&self.listings[place].group).filter(|it| !it.is_empty() && !matcher.is_stated(place));
                    work.group = listed.unwrap_or(&work.name).clone();
                }
                (_, Some(&place)) if matcher.is_of_unknown_group(&work, place) => {
                    work.notes.push(format!("the file is named for {}, which may be a group", work.name));
                    groups.push(work.name.clone());
                }
                // Moodle used to give each member a copy, named `Group-Member`.
                (_, Some(&place)) if work.name.starts_with(&format!("{}-", self.listings[place].group)) => {
                    work.group.clone_from(&self.listings[place].group);
                }
                _ => {}
            }
            let is_shared = matches!(owner, Owner::Group(_));
            class.students.extend(places.into_iter().map(|place| self.listed(place, work.clone(), is_shared)));
        }
        for (place, claims) in claims.into_iter().enumerate().filter(|&(_, claims)| claims != 1) {
            let notes = match claims {
                0 if namesakes.contains(&place) => vec!["work under their name could be theirs".into()],
                0 => Vec::new(),
                _ => vec![format!("{claims} submissions could be theirs")],
            };
            class.students.push(self.listed(place, Student { notes, ..Student::default() }, false));
        }
        class.cautions.extend(Caution::about(Caution::Unmatched, unmatched));
        class.cautions.extend(Caution::about(Caution::UnknownGroups, groups));
    }

    fn listed(&self, place: usize, mut student: Student, is_shared: bool) -> Student {
        let listing = &self.listings[place];
        if student.id.is_empty() || is_shared || self.system == System::Canvas {
            student.id.clone_from(&listing.id);
        }
        // A blind worksheet has no names, and the download may.
        if student.name.is_empty() || is_shared || !listing.name.eq_ignore_ascii_case(&listing.id) {
            student.name.clone_from(&listing.name);
        }
        Student { listed: Some(place), ..student }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::grade::class::Handle;

    fn completed(csv: &str, system: System, class: &[(&str, &str)]) -> Vec<String> {
        let student = |&(name, id): &(&str, &str)| {
            let system = Some(system).filter(|&system| system != System::Plain);
            let handle = Handle { system, name: name.into(), id: id.into(), may_be_garbled: name.contains('¢') };
            Student { name: name.into(), id: id.into(), handle, ..Student::default() }
        };
        let mut class =
            Class { system, students: class.iter().map(student).collect(), assignment: None, cautions: vec![] };
        Roster::read(csv.as_bytes()).unwrap().complete(&mut class);
        let shown = |it: &Student| format!("{} #{}{}", it.name, it.id, "?".repeat(it.notes.len()));
        class.students.iter().map(shown).collect()
    }

    #[test]
    fn a_systems_own_export_is_matched_by_id() {
        let canvas = "Student,ID,SIS Login ID,Section\n    Points Possible,,,\n\"One, Student\",11,s1,A\n\"Two, Student\",12.0,s2,A\nTotal,,,\n";
        assert_eq!(completed(canvas, System::Canvas, &[("twoanew", "12")]), ["Two, Student #12", "One, Student #11"]);
        let moodle = "Identifier,Full name\nParticipant 41,Student One\n";
        assert_eq!(completed(moodle, System::Moodle, &[("Participant", "41")]), ["Student One #41"]);
    }

    #[test]
    fn a_teams_number_is_never_taken_for_a_participants() {
        for worksheet in ["Identifier,Full name\nParticipant 7,Student One\n", "Identifier,Grade\nParticipant 7,\n"] {
            assert_eq!(completed(worksheet, System::Moodle, &[("Team One", "7")])[0], "Team One #7?");
        }
    }

    #[test]
    fn any_other_list_is_matched_by_name_in_either_order() {
        let list = "Autumn class\n\nLast Name;First Name;ID\nOne;Student;12\nTwo;Student;11\n";
        assert_eq!(completed(list, System::Canvas, &[("onestudent", "11")]), ["Student One #11", "Student Two #11"]);
        assert_eq!(completed("Name\nOne, Student\n", System::Plain, &[("student_one", "")]), ["One, Student #"]);
        let list = "First name,Last name\nStudent A,de la Uno\n";
        assert_eq!(completed(list, System::Plain, &[("de la Uno, Student A", "")]), ["Student A de la Uno #"]);
    }

    #[test]
    fn accents_count_only_where_they_tell_two_apart() {
        let (list, class) = ("Name\nÉtudiant Øne\nTwó\nTwo\nFøur\n", ["etudiant one", "two", "twó", "F¢ur"]);
        assert_eq!(
            completed(list, System::Plain, &class.map(|it| (it, ""))),
            ["Étudiant Øne #", "Two #", "Twó #", "Føur #"]
        );
    }

    #[test]
    fn namesakes_are_never_guessed_between() {
        let list = "Name,ID\nStudent One,1\nStudent One,2\n";
        let class = completed(list, System::Plain, &[("Student One", "")]);
        assert_eq!(class, ["Student One #?", "Student One #1?", "Student One #2?"]);
    }

    #[test]
    fn the_roster_may_say_whose_work_it_is() {
        let list = "Name,ID,Handed in as\nStudent One,1,72\nStudent One,2,71\nStudent Two,3,Duo\nStudent Three,4,duo\n";
        let class = [("Student One", "71"), ("Student One", "72"), ("Duo", "73"), ("Student Two", "74")];
        let completed = completed(list, System::Brightspace, &class);
        assert_eq!(
            completed,
            ["Student One #71", "Student One #72", "Student Two #3", "Student Three #4", "Student Two #74?"]
        );
    }

    #[test]
    fn addresses_are_ids_and_not_participants() {
        let list = "Identifier,Name\none@example.org,Student One\ntwo2@example.org,Student Two\n";
        assert_eq!(
            completed(list, System::Plain, &[("two2", "")]),
            ["Student Two #two2@example.org", "Student One #one@example.org"]
        );
    }

    #[test]
    fn a_repository_goes_to_the_whole_of_its_username() {
        let list =
            "identifier,github_username,github_id,name\nStudent One,fox,1,\nStudent Two,owl,2,\nStudent Three,a-b,3,\n";
        let class = ["task-2-red-fox", "task-2-Owl", "task-2-a-b"].map(|name| (name, ""));
        assert_eq!(
            completed(list, System::Plain, &class),
            ["task-2-red-fox #?", "Student Two #owl", "Student Three #a-b", "Student One #fox"]
        );
    }
}
