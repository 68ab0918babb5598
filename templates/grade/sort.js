// A click on a heading sorts by that column, and a second click turns the order round. Blank cells stay last.
const table = document.getElementById("students");
const headings = [...table.tHead.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

headings.forEach((heading, column) => {
  heading.querySelector("button").addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign === 1 ? "ascending" : "descending");

    const compare = heading.classList.contains("number") ? (a, b) => a - b : collator.compare;
    const keyed = [...table.tBodies[0].rows].map((row) => ({ row, key: row.cells[column].textContent.trim() }));
    keyed.sort((a, b) => (a.key === "") - (b.key === "") || sign * compare(a.key, b.key));
    // Emptied in one go, because taking rows out one by one is quadratic.
    table.tBodies[0].replaceChildren();
    keyed.forEach(({ row }) => table.tBodies[0].append(row));
  });
});
