// The marks: the file as the last run read it, and over it what has been typed since, which the browser keeps.
/* exported type, scoreOf, isTyped, unsavedCount, save, firstWithProblem, isOutdated, forgetUnsaved, canKeepDrafts */

const { sheet, students } = classData;
const STORE = `roomwright ${location.pathname} `;
let canKeepDrafts = true;

/** @type {Map<string, Map<string, Draft>>} By subject, and then by heading. */
const drafts = new Map();

/** @param {Student} student @returns {Subject} */
const ownSubject = ({ name, id, rows }) => ({ name, id, row: rows[0] });
/** @param {Student} student @returns {Subject | null} */
const groupSubject = ({ group, rows }) => (group ? { name: group, id: "", row: rows[1] } : null);
/** @param {Subject} subject */
const keyOf = ({ name, id }) => STORE + JSON.stringify([name, id]);
/** @param {Student} student The student's own row comes before the group's. */
const subjectsOf = (student) => [ownSubject(student), groupSubject(student)].filter((subject) => subject !== null);

const subjects = new Map(students.flatMap(subjectsOf).map((subject) => [keyOf(subject), subject]));

/** @param {Subject} subject @param {string} heading */
function inFile({ row }, heading) {
  return (row === null ? undefined : sheet.rows[row]?.[sheet.headings.indexOf(heading)]) ?? "";
}

/** @param {Subject} subject @param {string} heading */
function cell(subject, heading) {
  return drafts.get(keyOf(subject))?.get(heading)?.text ?? inFile(subject, heading);
}

/** @param {Student} student @param {string} heading */
function inEffect(student, heading) {
  const cells = subjectsOf(student).map((subject) => cell(subject, heading).trim());
  return cells.find((text) => text !== "") ?? "";
}

/** @param {string} key @returns {[string, Draft][]} */
const storedAt = (key) => JSON.parse(localStorage.getItem(key) ?? "[]");

/**
 * A draft has done its job once the file has it, or has been changed in the file since it was saved.
 * @param {Subject} subject
 */
function restore(subject) {
  const stored = storedAt(keyOf(subject));
  const live = stored.filter(([heading, { text, was, isSaved }]) => {
    const now = inFile(subject, heading);
    return isSaved ? now === was && now !== text.trim() : now === was || now !== text.trim();
  });
  drafts.set(keyOf(subject), new Map(live));
  if (live.length < stored.length) store(keyOf(subject));
}

/** @param {string} key */
function store(key) {
  const own = [...(drafts.get(key) ?? [])];
  try {
    if (own.length) localStorage.setItem(key, JSON.stringify(own));
    else localStorage.removeItem(key);
  } catch {
    canKeepDrafts = false;
  }
}

/** @param {string | null} key */
function restoreByKey(key) {
  const subject = subjects.get(key ?? "");
  if (subject) restore(subject);
}

/**
 * Drafts outlive the report that they were typed in. Since then, a roster may have given a student another name, or
 * another assignment may have been graded into this folder.
 */
function carryOverDrafts() {
  const SEEN = `${STORE}class`;
  const handedIn = students.filter((student) => student.inDownload.join("") !== "");
  /** @type {Seen} */
  const now = {
    versions: handedIn.map((student) => student.version),
    inDownload: handedIn.map((it) => [keyOf(groupSubject(it) ?? ownSubject(it)), JSON.stringify(it.inDownload)]),
  };
  /** @type {Seen} */
  const earlier = JSON.parse(localStorage.getItem(SEEN) ?? "null") ?? now;
  const keys = new Map(now.inDownload.map(([key, inDownload]) => [inDownload, key]));
  const withWork = new Set(keys.values());
  for (const [key, inDownload] of earlier.inDownload) {
    const [newKey, stored] = [keys.get(inDownload), localStorage.getItem(key)];
    if (!newKey || !stored || withWork.has(key) || localStorage.getItem(newKey)) continue;
    localStorage.setItem(newKey, stored);
    localStorage.removeItem(key);
  }
  const versions = new Set(now.versions);
  const stillHere = earlier.versions.filter((version) => versions.has(version)).length;
  // A few may hand in the same file for two assignments. What was saved is in a file, so this loses nothing.
  if (stillHere * 10 < earlier.versions.length) {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(`${STORE}[`))) {
      const unsaved = storedAt(key).filter(([, draft]) => !draft.isSaved);
      localStorage.setItem(key, JSON.stringify(unsaved));
    }
  }
  localStorage.setItem(SEEN, JSON.stringify(now));
}

try {
  carryOverDrafts();
} catch {
  canKeepDrafts = false;
}
try {
  Object.keys(localStorage).forEach(restoreByKey);
} catch {
  canKeepDrafts = false;
}
// The report may be open in a second tab.
addEventListener("storage", (event) => restoreByKey(event.key));

/**
 * Whoever marks has the present work before them, so the row gets its version.
 * @param {Student} student @param {Subject} subject @param {string} heading @param {string} text
 */
function type(student, subject, heading, text) {
  const own = drafts.get(keyOf(subject)) ?? new Map();
  own.set(heading, { text, was: inFile(subject, heading), isSaved: false });
  own.set("version", { text: student.version, was: inFile(subject, "version"), isSaved: false });
  drafts.set(keyOf(subject), own);
  store(keyOf(subject));
}

/** @param {Student} student */
function isTyped(student) {
  return subjectsOf(student).some((subject) => drafts.get(keyOf(subject))?.size);
}

/** @param {Student} student Whether the marks are for work that has been replaced since. */
function isOutdated(student) {
  const typedFor = subjectsOf(student).flatMap((it) => drafts.get(keyOf(it))?.get("version")?.text ?? []);
  return typedFor.length ? !typedFor.includes(student.version) : student.isOutdated;
}

function unsavedCount() {
  return [...drafts.values()].filter((own) => [...own.values()].some((draft) => !draft.isSaved)).length;
}

function forgetUnsaved() {
  for (const [key, own] of drafts) {
    for (const [heading, draft] of own) if (!draft.isSaved) own.delete(heading);
    store(key);
  }
}

/**
 * What `grade` takes for points. Null for a blank, and NaN for anything else.
 * @param {string} text
 */
function pointsIn(text) {
  if (text.trim() === "") return null;
  const isNumber = /^(\d{1,6}([.,]\d*)?|[.,]\d+)$/.test(text.trim()) && !/^1[.,]000$/.test(text.trim());
  return isNumber ? Math.round(Number(text.replace(",", ".")) * 100) / 100 : NaN;
}

/** @param {string} text @param {number} most */
function problemWith(text, most) {
  const points = pointsIn(text) ?? 0;
  if (Number.isNaN(points)) return "Write a number, such as 10 or 2.5.";
  return points > most ? `This is worth ${most}. For extra credit, fill in the score.` : "";
}

/** @param {Student} student The sum of the criteria, or null while one is open. */
function sumOf(student) {
  const points = student.criteria.map((it) => pointsIn(inEffect(student, it.heading)) ?? it.automatic ?? NaN);
  const hundredths = points.reduce((sum, each) => sum + Math.round(each * 100), 0);
  return Number.isNaN(hundredths) ? null : hundredths / 100;
}

/** @param {Student} student */
function scoreOf(student) {
  const score = pointsIn(inEffect(student, "score")) ?? sumOf(student);
  return Number.isNaN(score) ? null : score;
}

function firstWithProblem() {
  return students.find((student) =>
    subjectsOf(student).some(
      (subject) =>
        problemWith(cell(subject, "score"), Infinity) ||
        student.criteria.some((it) => problemWith(cell(subject, it.heading), it.outOf)),
    ),
  );
}

/** Every row and column of the file is kept, even those that mean nothing to Roomwright. */
function marksAsCsv() {
  const criteria = students.flatMap((student) => student.criteria.map((it) => it.heading));
  const usual = new Set(["student", "id", "file", "start", "villain", ...criteria, "score", "comment", "version"]);
  const headings = [...sheet.headings, ...[...usual].filter((heading) => !sheet.headings.includes(heading))];
  const rows = sheet.rows.map((row) => [...row]);
  for (const [key, subject] of subjects) {
    const own = [...(drafts.get(key) ?? [])];
    const saysSomething = own.some(([heading, draft]) => heading !== "version" && draft.text.trim());
    if (subject.row === null && !saysSomething) continue;
    const row = rows[subject.row ?? rows.push([]) - 1] ?? [];
    if (subject.row === null) {
      row[headings.indexOf("student")] = subject.name;
      row[headings.indexOf("id")] = subject.id;
    }
    for (const [heading, draft] of own)
      if (headings.includes(heading)) row[headings.indexOf(heading)] = draft.text.trim();
  }
  /** @param {string} text After an apostrophe, a spreadsheet does not run it as a formula. */
  const asCell = (text) => {
    const safe = /^[=+\-@\t\r]/.test(text) ? `'${text}` : text;
    return /[",;|\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  };
  const lines = [headings, ...rows].map((row) => headings.map((_, column) => asCell(row[column] ?? "")).join(","));
  // Excel reads UTF-8 only after a byte order mark.
  return `\ufeff${lines.join("\r\n")}\r\n`;
}

function save() {
  const href = URL.createObjectURL(new Blob([marksAsCsv()], { type: "text/csv" }));
  make("a", { href, download: "marks.csv" }).click();
  for (const [key, own] of drafts) {
    for (const draft of own.values()) draft.isSaved = true;
    store(key);
  }
}
