// Shows one submission, or two side by side.
/* exported workHasLoaded, loadWork, drawWork, drawPair, describe */

/** @type {Map<string, Work>} Each script hands its work over here. */
const arrived = new Map();

/** @param {Work} work */
function workHasLoaded(work) {
  arrived.set(work.page, work);
}

/** @param {Student} student @returns {Promise<Work>} */
function loadWork(student) {
  return new Promise((resolve, reject) => {
    const finish = () => {
      const work = arrived.get(student.page);
      arrived.delete(student.page);
      script.remove();
      if (work) resolve(work);
      else reject(new Error(`${student.script} cannot be read. Keep the folder report-files beside this page.`));
    };
    const script = make("script", { src: student.script, charset: "utf-8", onload: finish, onerror: finish });
    document.head.append(script);
  });
}

/** @param {Finding} finding */
function drawFinding({ rule, severity, message, advice }) {
  const heading = make("p", {}, make("code", {}, rule), " ", make("span", {}, ...prose(message)));
  return make("div", { className: `finding ${severity}` }, heading, advice && make("pre", {}, advice));
}

/** @param {HandedIn} file @param {Finding[]} findings @param {Stretch[]} shared */
function drawListing(file, findings, shared = []) {
  const listing = make("div", { className: "listing" });
  // The text of a document or a drawing has a blank line for each empty box, and no lines to point at.
  const whole = file.bytes ? file.text?.trim().replace(/\n\s*\n/g, "\n") : file.text;
  (whole ?? "")
    .trimEnd()
    .split("\n")
    .forEach((text, index) => {
      const own = findings.filter((finding) => finding.line === index + 1);
      const isShared = shared.some(([first, last]) => first <= index + 1 && index + 1 <= last);
      const line = make("div", { className: own.length ? "line faulty" : isShared ? "line shared" : "line" }, text);
      line.dataset.number = String(index + 1);
      listing.append(line, ...own.map(drawFinding));
    });
  if (file.isCut) listing.append(make("p", { className: "faint" }, "The rest is too long to show."));
  return listing;
}

/** @param {string} src @param {string} caption */
function drawFigure(src, caption) {
  return make("figure", {}, make("figcaption", {}, caption), make("img", { src, alt: caption }));
}

/** @param {Work} work */
function drawMap({ map, classes }) {
  const [picture, caption] = map ? [map, "The map as it was read"] : [classes, "The classes as they were read"];
  return picture ? [drawFigure(`data:image/svg+xml,${encodeURIComponent(picture)}`, caption)] : [];
}

/** @param {Evidence} evidence */
function drawEvidence({ question, lines, transcript }) {
  return make(
    "details",
    { open: true },
    make("summary", {}, `Check that ${question}`, make("span", { className: "tag" }, "by hand")),
    lines.length ? make("pre", {}, lines.join("\n")) : make("p", { className: "faint" }, "No likely line was found."),
    ...(transcript ? [make("p", {}, "This game seems to end in a win:"), make("pre", {}, transcript)] : []),
  );
}

/** @param {string} name @param {string} base64 Only a PDF is opened in the browser. Anything else is saved. */
function drawOpener(name, base64) {
  const isPdf = /\.pdf$/i.test(name);
  const onclick = () => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const href = URL.createObjectURL(
      new Blob([bytes], { type: isPdf ? "application/pdf" : "application/octet-stream" }),
    );
    make("a", isPdf ? { href, target: "_blank" } : { href, download: name.split("/").pop() ?? name }).click();
  };
  return make("button", { type: "button", onclick }, isPdf ? "Open" : "Save a copy");
}

/** @param {Work} work */
function drawWork(work) {
  /** @param {HandedIn} file */
  const onItsLines = (file) => {
    const lines = file.bytes || !file.text ? 0 : file.text.trimEnd().split("\n").length;
    return work.findings.filter(({ file: name, line }) => name === file.name && line !== null && line <= lines);
  };
  /** @param {HandedIn} file */
  const drawFile = (file) => {
    const isGraded = file.name === work.graded;
    const heading = make("summary", {}, file.name, isGraded ? make("span", { className: "tag" }, "graded") : "");
    const isShown = file.text !== undefined || file.bytes || file.pictures.length;
    return make(
      "details",
      { open: isGraded || work.files.length <= 6 },
      heading,
      file.bytes ? drawOpener(file.name, file.bytes) : "",
      file.text ? drawListing(file, onItsLines(file)) : "",
      isShown ? "" : make("p", { className: "faint" }, "It is too large to show, or cannot be read."),
    );
  };
  const placed = new Set(work.files.flatMap(onItsLines));
  /** @param {Finding} finding */
  const drawLink = ({ rule, severity, line }, /** @type {number} */ index) => {
    const onclick = () => {
      const target = document.querySelectorAll(".listing .finding")[index];
      target?.closest("details")?.setAttribute("open", "");
      target?.scrollIntoView({ block: "center" });
    };
    return make("button", { type: "button", className: severity, onclick }, `${rule}, line ${line}`);
  };
  const inOrder = work.files.flatMap((file) => onItsLines(file).sort((a, b) => (a.line ?? 0) - (b.line ?? 0)));
  const pictures = work.files.flatMap((file) => file.pictures.map((picture) => drawFigure(picture, file.name)));
  return [
    make("p", { className: "jumps" }, ...inOrder.map(drawLink)),
    ...work.findings.filter((finding) => !placed.has(finding)).map(drawFinding),
    make("div", { className: "figures" }, ...drawMap(work), ...pictures),
    ...work.byHand.map(drawEvidence),
    ...work.files.map(drawFile),
    work.moreFiles ? make("p", { className: "faint" }, `There are ${work.moreFiles} more files.`) : "",
    make("ul", { className: "faint" }, ...work.notes.map((note) => make("li", {}, ...prose(note)))),
  ];
}

/** @param {Likeness} likeness */
function describe([, isSame, aspects]) {
  const nouns = { code: "the code", names: "the map's names", wording: "the wording" };
  if (isSame) return "the same, apart from comments, layout and the names of variables";
  return aspects.map(([aspect, percent]) => `${percent}% of ${nouns[aspect]}`).join(", ");
}

/** @param {[Student, Work][]} sides @param {Likeness} likeness */
function drawPair(sides, likeness) {
  const [, isSame, aspects, lines] = likeness;
  const isOnlyCode = !isSame && aspects.every(([aspect]) => aspect === "code");
  const columns = sides.map(([student, work], side) => {
    const graded = work.joined ? [work.joined] : work.files.filter((file) => file.name === work.graded);
    const listings = graded.map((file) => drawListing(file, [], lines[side]));
    const heading = make("h3", {}, student.name, " ", make("span", { className: "faint" }, work.graded));
    return make("section", {}, heading, ...(isOnlyCode ? [] : drawMap(work)), ...listings);
  });
  const shaded = lines[0].length ? " Shared lines are shaded, unless most of the class has them." : "";
  const verdict = `${isSame ? "These are" : "These share"} ${describe(likeness)}.${shaded}`;
  return [make("p", {}, verdict), make("div", { className: "pair" }, ...columns)];
}
