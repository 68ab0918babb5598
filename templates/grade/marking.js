// Going from student to student, and the form for their marks. The address says who is shown, so a reload stays there.

const desk = byId("desk", HTMLElement);
const form = byId("marks", HTMLFormElement);
const workPane = byId("work", HTMLElement);
const onlyMember = byId("only-member", HTMLInputElement);
const saveState = byId("save-state", HTMLElement);
const placeOfPage = new Map(students.map((student, place) => [student.page, place]));

/** The place of the student who is shown, or -1 for the class. */
let shownPlace = -1;

/** @param {string} page @param {string} [beside] */
const addressOf = (page, beside) => `#${page}${beside ? `&${beside}` : ""}`;
const fields = () => [...form.querySelectorAll("[data-heading]")].filter(isField);

/** @param {unknown} element @returns {element is HTMLInputElement | HTMLTextAreaElement} */
function isField(element) {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/** @param {Student} student Marks go to the whole group, unless the box says otherwise. */
function subjectMarked(student) {
  return (onlyMember.checked ? null : groupSubject(student)) ?? ownSubject(student);
}

/** @param {Criterion} criterion @param {number} index */
function drawCriterion({ name, heading, automatic, outOf, isUntested }, index) {
  const input = make("input", { id: `criterion-${index}`, inputMode: "decimal", autocomplete: "off" });
  Object.assign(input.dataset, { heading, most: outOf, automatic: automatic ?? "" });
  const standing = automatic === null ? "review" : automatic < outOf ? "failed" : "";
  const untested = isUntested ? make("span", { className: "tag" }, "not played") : "";
  const label = make("label", { htmlFor: input.id, className: standing }, name, untested);
  return [label, input, make("span", { className: "faint" }, `of ${outOf}`)];
}

/** @param {Student} student */
function fillForm(student) {
  const subject = subjectMarked(student);
  for (const field of fields()) field.value = cell(subject, field.dataset.heading ?? "");
  refresh(student);
}

/** @param {Student} student Shows all that follows from the fields. */
function refresh(student) {
  const problems = [];
  for (const field of fields()) {
    const { heading = "", most, automatic = "" } = field.dataset;
    const otherwise = heading === "score" ? String(sumOf(student) ?? "") : automatic;
    field.placeholder = inEffect(student, heading) || otherwise || " ";
    const problem = most === undefined ? "" : problemWith(field.value, Number(most));
    field.setAttribute("aria-invalid", String(problem !== ""));
    if (problem) problems.push(problem);
  }
  byId("problem", HTMLElement).textContent = problems[0] ?? "";
  byId("outdated", HTMLElement).hidden = !isOutdated(student);
  showSaveState();
}

function showSaveState() {
  const unsaved = unsavedCount();
  const isWaiting = [...drafts.values()].some((own) => own.size);
  const kept = canKeepDrafts ? "" : " This browser cannot keep them, so save before you leave.";
  saveState.textContent = unsaved
    ? `Not saved yet: marks for ${unsaved}.${kept}`
    : isWaiting
      ? `Saved to your downloads. Move the file to ${sheet.path}, and grade again.`
      : "";
  byId("discard", HTMLElement).hidden = !unsaved;
}

/** @param {Student} student @param {Student | undefined} beside */
function drawIntegrity(student, beside) {
  const links = student.similar.map((likeness) => {
    const other = students[likeness[0]] ?? student;
    const link = make("a", { href: addressOf(student.page, other.page) }, other.name);
    return make("li", {}, other === beside ? make("b", {}, other.name) : link, `: ${describe(likeness)}`);
  });
  const alone = make("a", { href: addressOf(student.page) }, "Show this work by itself");
  byId("integrity", HTMLElement).replaceChildren(
    ...student.madeWith.map((sentence) => make("p", {}, ...prose(sentence))),
    links.length ? make("p", {}, make("b", {}, "Like the work of")) : "",
    links.length ? make("ul", {}, ...links) : "",
    beside ? alone : "",
  );
}

/** @param {Student} student */
function drawForm(student) {
  const focused = document.activeElement?.id ?? "";
  const listed = listedPlaces();
  const facts = [student.id, student.group, student.isLate ? "late" : "", student.status];
  byId("student-name", HTMLElement).textContent = student.name;
  byId("student-facts", HTMLElement).textContent = facts.filter((fact) => fact).join(" · ");
  byId("position", HTMLElement).textContent = `${listed.indexOf(shownPlace) + 1 || "–"} of ${listed.length}`;
  byId("student-page", HTMLAnchorElement).href = student.page;
  byId("remarks", HTMLElement).replaceChildren(...(student.remarks ? prose(student.remarks) : []));
  byId("criteria", HTMLElement).replaceChildren(...student.criteria.flatMap(drawCriterion));
  byId("out-of", HTMLElement).textContent = `of ${student.criteria.reduce((sum, it) => sum + it.outOf * 100, 0) / 100}`;
  byId("group-choice", HTMLElement).hidden = !student.group;
  onlyMember.checked = student.rows[0] !== null || Boolean(drafts.get(keyOf(ownSubject(student)))?.size);
  const isSettled = ["file", "start", "villain"].some((heading) => inEffect(student, heading));
  const isInDoubt = student.status === "review" && student.criteria.every((it) => it.automatic === null);
  byId("doubts", HTMLDetailsElement).open = isSettled || isInDoubt;
  fillForm(student);
  // Staying in the same field lets one criterion be marked down the whole class.
  const field = document.getElementById(focused);
  if (isField(field) && form.contains(field)) field.select();
  (isField(field) && form.contains(field) ? field : workPane).focus();
}

/** @param {Student} student @param {Student | undefined} beside */
async function drawPane(student, beside) {
  const address = location.hash;
  const likeness = student.similar.find(([other]) => students[other] === beside);
  /** @param {string} id @param {string[]} values */
  const offer = (id, values) =>
    byId(id, HTMLElement).replaceChildren(...values.map((value) => make("option", { value })));
  workPane.replaceChildren();
  try {
    const [work, other] = await Promise.all([loadWork(student), beside && likeness ? loadWork(beside) : null]);
    if (location.hash !== address) return;
    offer("rooms", work.rooms);
    offer(
      "files",
      work.files.filter((file) => file.canBeGraded).map((file) => file.name),
    );
    const sides = /** @type {[Student, Work][]} */ ([
      [student, work],
      [beside, other],
    ]);
    workPane.replaceChildren(...(other && likeness ? drawPair(sides, likeness) : drawWork(work)));
    workPane.scrollTop = 0;
  } catch (error) {
    if (location.hash === address) workPane.replaceChildren(make("p", { className: "notice" }, String(error)));
  }
}

function followAddress() {
  const pages = [...new URLSearchParams(location.hash.slice(1)).keys()];
  const [place = -1, besidePlace = -1] = pages.map((page) => placeOfPage.get(page));
  const [student, left] = [students[place], tableRows[shownPlace]];
  shownPlace = place;
  desk.hidden = !student;
  byId("class", HTMLElement).hidden = Boolean(student);
  document.body.classList.toggle("marking", Boolean(student));
  if (student) {
    drawForm(student);
    drawIntegrity(student, students[besidePlace]);
    void drawPane(student, students[besidePlace]);
  } else {
    students.forEach(showScore);
    showSaveState();
    left?.querySelector("a")?.focus();
  }
}

/** @param {string} address At once, so that what is typed next goes to the right student. */
function goTo(address) {
  location.hash = address;
  followedAddress = location.hash;
  followAddress();
}

/** @param {1 | -1} direction @param {(student: Student) => boolean} isWanted */
function step(direction, isWanted = () => true) {
  const listed = direction === 1 ? listedPlaces() : listedPlaces().reverse();
  const ahead = listed.slice(listed.indexOf(shownPlace) + 1).flatMap((place) => students[place] ?? []);
  const next = ahead.find(isWanted);
  if (next) goTo(addressOf(next.page));
  else if (shownPlace >= 0) byId("position", HTMLElement).textContent = "no more";
}

function saveIfSound() {
  const student = firstWithProblem();
  if (student) goTo(addressOf(student.page));
  else save();
  showSaveState();
  if (student) saveState.textContent = `Not saved: correct the points for ${student.name} first.`;
}

/** @type {Record<string, () => void>} By the id of the button. */
const actions = {
  next: () => step(1),
  previous: () => step(-1),
  open: () => step(1, (student) => isOutdated(student) || (scoreOf(student) === null && student.status !== "missing")),
  back: () => goTo(""),
  save: saveIfSound,
  keep: () => {
    const student = students[shownPlace];
    if (!student) return;
    for (const subject of subjectsOf(student)) {
      if (subject.row !== null || drafts.get(keyOf(subject))?.size) type(student, subject, "version", student.version);
    }
    refresh(student);
  },
  discard: () => {
    if (!confirm("Discard all that you have typed and not saved?")) return;
    forgetUnsaved();
    followAddress();
  },
};
for (const [id, action] of Object.entries(actions)) byId(id, HTMLButtonElement).addEventListener("click", action);

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionFor({ key, altKey, ctrlKey, metaKey, shiftKey, target }) {
  const toField = (/** @type {number} */ index) => () => {
    const field = fields()[index];
    field?.focus();
    field?.select();
  };
  if (ctrlKey || metaKey) return { s: actions.save, Enter: shiftKey ? actions.previous : actions.next }[key];
  if (altKey) return undefined;
  if (!isField(target)) {
    return { j: actions.next, k: actions.previous, n: actions.open, m: toField(0), Escape: actions.back }[key];
  }
  if (!form.contains(target)) return undefined;
  if (key === "Enter" && target instanceof HTMLInputElement) return toField(fields().indexOf(target) + 1);
  return key === "Escape" ? () => workPane.focus() : undefined;
}

addEventListener("keydown", (event) => {
  const action = event.isComposing ? undefined : actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
form.addEventListener("input", ({ target }) => {
  const student = students[shownPlace];
  if (!student || !isField(target)) return;
  if (target === onlyMember) return fillForm(student);
  type(student, subjectMarked(student), target.dataset.heading ?? "", target.value);
  refresh(student);
});
addEventListener("storage", () => {
  const student = students[shownPlace];
  if (student) fillForm(student);
  else followAddress();
});
addEventListener("beforeunload", (event) => {
  if (!canKeepDrafts && unsavedCount()) event.preventDefault();
});

let followedAddress = location.hash;
addEventListener("hashchange", () => {
  if (location.hash !== followedAddress) goTo(location.hash);
});
followAddress();
