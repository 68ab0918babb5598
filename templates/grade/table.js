// The table of students: sorting it, and finding students in it. Marking follows its order.
/* exported listedPlaces, showScore */

const table = byId("students", HTMLTableElement);
const tableBody = byId("student-rows", HTMLTableSectionElement);
/** In the order of the class, however the table is sorted. */
const tableRows = [...tableBody.rows];
const placeOfRow = new Map(tableRows.map((row, place) => [row, place]));
const tableHeadings = [...table.querySelectorAll("thead th")];
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

// A click on a heading sorts by that column, and a second click turns the order round. Blank cells stay last.
tableHeadings.forEach((heading, column) => {
  heading.querySelector("button")?.addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    tableHeadings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign === 1 ? "ascending" : "descending");

    /** @type {(a: string, b: string) => number} */
    const compare = heading.classList.contains("number") ? (a, b) => Number(a) - Number(b) : collator.compare;
    const keyed = [...tableBody.rows].map((row) => ({ row, key: row.cells[column]?.textContent.trim() ?? "" }));
    keyed.sort((a, b) => Number(a.key === "") - Number(b.key === "") || sign * compare(a.key, b.key));
    // Emptied in one go, because taking rows out one by one is quadratic.
    tableBody.replaceChildren();
    keyed.forEach(({ row }) => tableBody.append(row));
  });
});

const finder = byId("find", HTMLInputElement);
finder.addEventListener("input", () => {
  /** @param {string} text */
  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const wanted = folded(finder.value.trim());
  for (const row of tableRows) row.hidden = !folded(row.textContent).includes(wanted);
});

function listedPlaces() {
  return [...tableBody.rows].filter((row) => !row.hidden).map((row) => placeOfRow.get(row) ?? 0);
}

/** @param {Student} student @param {number} place */
function showScore(student, place) {
  const shown = tableRows[place]?.querySelector(".number");
  if (!shown || !(isTyped(student) || shown.classList.contains("typed"))) return;
  shown.textContent = String(scoreOf(student) ?? "");
  shown.classList.toggle("typed", isTyped(student));
}
