// What `grade` hands to the report's scripts. `src/course/grade/report.rs` and `exhibit.rs` write it.

interface ClassData {
  /** The marks file as it was at the last run. */
  sheet: { path: string; headings: string[]; rows: string[][] };
  students: Student[];
}

interface Student {
  name: string;
  id: string;
  group: string;
  /** What the download calls them or their group, whatever the roster says. */
  inDownload: [name: string, id: string];
  page: string;
  script: string;
  status: string;
  isLate: boolean;
  remarks: string;
  criteria: Criterion[];
  /** Their own row in the sheet, and their group's. */
  rows: [number | null, number | null];
  version: string;
  isOutdated: boolean;
  madeWith: string[];
  similar: Likeness[];
}

interface Criterion {
  name: string;
  heading: string;
  automatic: number | null;
  outOf: number;
  isUntested: boolean;
}

type Stretch = [first: number, last: number];
type Likeness = [
  other: number,
  isSame: boolean,
  aspects: [aspect: "code" | "names" | "wording", percent: number][],
  lines: [own: Stretch[], others: Stretch[]],
];

interface Work {
  page: string;
  graded: string;
  files: HandedIn[];
  moreFiles: number;
  findings: Finding[];
  map: string | null;
  classes: string | null;
  byHand: Evidence[];
  /** All the files of a C++ or Java program, as they are compared. */
  joined: HandedIn | null;
  rooms: string[];
  notes: string[];
}

interface Evidence {
  rule: string;
  question: string;
  lines: string[];
  transcript: string | null;
}

interface HandedIn {
  name: string;
  canBeGraded: boolean;
  pictures: string[];
  text?: string;
  isCut?: boolean;
  /** In base64, for a file that is not plain text. */
  bytes?: string;
}

interface Finding {
  rule: string;
  severity: "error" | "warning";
  message: string;
  advice: string;
  file: string | null;
  line: number | null;
}

/** A student or a group: whom one row of the sheet is for. */
interface Subject {
  name: string;
  id: string;
  row: number | null;
}

/** A cell that was typed. `was` is what the sheet had then. */
interface Draft {
  text: string;
  was: string;
  isSaved: boolean;
}

/** The class that the browser's drafts were typed for. */
interface Seen {
  /** Each submission's version. */
  versions: string[];
  /** By the key of each subject that has work, what the download calls them. */
  inDownload: [key: string, inDownload: string][];
}
