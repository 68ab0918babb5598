//! Tells a student's map, storyboard and procedures from their other documents.

use super::names::{base_name, is_document, is_milestone, is_preferred, is_test, mentions, was_preferred};
use super::review::NoScore;
use super::uploads::{File, Held};
use crate::course::download::Download;
use crate::formats::drawing::{self, Presence};
use crate::formats::{self, Format, Overrides, Paper, Reading, table};
use crate::game::model::Design;
use crate::limits;
use crate::text::join_some;

pub(super) struct Documents(Vec<Document>);

struct Document {
    held: Held,
    /// `None` where it has no text that can be read.
    paper: Option<Paper>,
    holds_map: bool,
}

impl Document {
    fn name(&self) -> &str {
        &self.held.name
    }

    fn is_markdown(&self) -> bool {
        Format::named(self.name()) == Some(&table::MARKDOWN)
    }

    fn is_named(&self, words: &[&str]) -> bool {
        mentions(base_name(self.name()), words)
    }

    fn is_sample(&self) -> bool {
        mentions(self.name(), &["sample", "example"])
    }

    fn has_story(&self) -> bool {
        self.paper.as_ref().is_some_and(|paper| paper.has_story)
    }

    fn is_named_for_a_procedure(&self) -> bool {
        Paper::names_a_procedure(self.name()) || self.paper.as_ref().is_some_and(|it| it.is_named_for.contains(&true))
    }

    fn may_hold_a_procedure(&self) -> bool {
        self.paper.as_ref().is_some_and(|it| it.procedures.moving.max(it.procedures.getting) > Presence::Missing)
    }
}

impl Documents {
    pub fn open(download: &Download, all: &[Held]) -> Result<Self, NoScore> {
        let documents: Vec<&Held> = all.iter().filter(|held| is_document(&held.name) && !is_test(&held.name)).collect();
        if documents.len() > limits::STUDENT_DOCUMENTS {
            return Err(NoScore::TooManyDocuments);
        }
        let open = |held: &Held| {
            let bytes = held.read(download).ok().map(|file| file.bytes);
            let is_drawing = Format::named(&held.name).is_some_and(Format::is_drawing);
            let holds_map = is_drawing && bytes.as_deref().is_some_and(drawing::holds_map);
            Document {
                held: held.clone(),
                paper: bytes.and_then(|bytes| Paper::read(&held.name, &bytes).ok()),
                holds_map,
            }
        };
        Ok(Self(documents.into_iter().map(open).collect()))
    }

    /// The file with the map. Several may show the same map, and one that also tells the story is then best.
    pub fn map(&self, download: &Download, prefer: Option<&str>) -> Result<Option<Held>, NoScore> {
        let mut maps: Vec<&Document> = self.0.iter().filter(|it| it.holds_map).collect();
        narrow_to(&mut maps, |it| is_preferred(prefer, it.name()));
        narrow_to(&mut maps, |it| was_preferred(prefer, it.name()));
        narrow_to(&mut maps, |it| !it.is_sample());
        if maps.len() > 1 {
            let shown = |document: &&Document| {
                let file = document.held.read(download).ok()?;
                let reading = formats::read(&file.name, &file.bytes, &Overrides::default());
                reading.draft.as_ref().and_then(Design::world).map(drawing::what_a_map_shows)
            };
            let first = shown(&maps[0]);
            if first.is_none() || maps[1..].iter().any(|other| shown(other) != first) {
                return Err(NoScore::SeveralFiles(join_some(maps.iter().map(|it| it.name()))));
            }
        }
        Ok(maps.into_iter().min_by_key(|it| (!it.has_story(), it.paper.is_none())).map(|it| it.held.clone()))
    }

    pub fn has_storyboard(&self) -> bool {
        self.0.iter().any(|it| Paper::names_a_storyboard(it.name()) || it.is_named_for_a_procedure())
    }

    /// Where no map can be read: the file that is meant to hold it, so that reading it tells the student why.
    /// Unless `any_will_do`, its name must say so.
    pub fn unreadable_map(&self, any_will_do: bool) -> Option<Held> {
        let rank = |it: &Document| (!it.is_named(&["map"]), !Paper::names_a_storyboard(it.name()), it.paper.is_none());
        let drawings = self.0.iter().filter(|it| Format::named(it.name()).is_some_and(Format::is_drawing));
        let meant = drawings.filter(|it| any_will_do || it.is_named(&["map", "storyboard"]));
        meant.min_by_key(|it| rank(it)).map(|it| it.held.clone())
    }

    /// Reads `main` with its storyboard and its procedures. `folder` goes before each file's name.
    pub fn read_with(
        self,
        main: &File,
        download: &Download,
        folder: &str,
        overrides: &Overrides,
    ) -> Result<Reading, NoScore> {
        let path = |name: &str| format!("{folder}{name}");
        let (own, others): (Vec<_>, Vec<_>) = self.0.into_iter().partition(|it| it.name() == main.name);
        let has_named_storyboard = others.iter().chain(&own).any(|it| Paper::names_a_storyboard(it.name()));
        let storyboards = storyboards(&others, own.iter().any(Document::has_story));
        let chosen = match storyboards[..] {
            [only] if !own.is_empty() && !only.is_named(&["readme"]) => Some(only.held.read(download)?),
            _ => None,
        };
        let mut reading = match &chosen {
            Some(file) => formats::read_with_storyboard(
                (&path(&main.name), &main.bytes),
                (&path(&file.name), &file.bytes),
                overrides,
            ),
            None => formats::read(&path(&main.name), &main.bytes, overrides),
        };

        if let Some(drawing) = reading.drawing.as_mut().filter(|_| chosen.is_some()) {
            drawing.needs_no_story = false;
        }
        let companions = &mut reading.companions;
        companions.is_complete = true;
        let is_picture = |it: &Document| Format::names_a_picture(it.name());
        let mut unread = others.iter().filter(|it| it.paper.is_none() && !it.holds_map);
        let with_story = unread.clone().find(|it| !is_picture(it) || Paper::names_a_storyboard(it.name()));
        let possible = storyboards.first().copied().or(with_story).filter(|_| chosen.is_none() && !own.is_empty());
        companions.possible_storyboard = possible.map(|it| path(it.name()));
        companions.unread = unread.find(|it| !(is_picture(it) && it.is_named(&["map"]))).map(|it| path(it.name()));

        // Beside a storyboard, the rest of the Markdown is the course's instructions, with TODOs of its own.
        let is_instructions = |it: &Document| it.is_markdown() && (has_named_storyboard || is_milestone(it.name()));
        let is_part_of_the_work = |it: &Document| {
            Paper::names_a_storyboard(it.name())
                || (it.is_named_for_a_procedure() && !(it.is_markdown() && is_milestone(it.name())))
                || (it.may_hold_a_procedure() && !is_instructions(it))
        };
        let is_new = |it: &Document| chosen.as_ref().is_none_or(|file| file.name != it.name());
        for mut paper in others.into_iter().filter(|it| is_new(it) && is_part_of_the_work(it)).filter_map(|it| it.paper)
        {
            paper.source.name = path(&paper.source.name);
            companions.papers.push(paper);
        }
        Ok(reading)
    }
}

/// The files that are named as a storyboard. Without one, and without a story beside the map, any that tells a story.
fn storyboards(documents: &[Document], map_has_story: bool) -> Vec<&Document> {
    let mut found: Vec<_> =
        documents.iter().filter(|it| it.paper.is_some() && Paper::names_a_storyboard(it.name())).collect();
    if found.is_empty() && !map_has_story {
        found.extend(documents.iter().filter(|it| it.has_story() && !it.is_named(&["license", "licence"])));
        narrow_to(&mut found, |it| !it.is_named(&["readme"]));
        narrow_to(&mut found, |it| !it.is_named_for_a_procedure());
    }
    narrow_to(&mut found, |it| !it.is_sample());
    found
}

fn narrow_to(documents: &mut Vec<&Document>, keep: impl Fn(&Document) -> bool) {
    if documents.iter().any(|it| keep(it)) {
        documents.retain(|it| keep(it));
    }
}
