// Marks a class in report.html as an instructor would: opened from the disk, by keyboard, with no network.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "roomwright-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "chromium" });
after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

/** @param {string} name */
const sample = (name) => fs.readFileSync(new URL(`../cases/${name}`, import.meta.url));
const CLEAN = sample("forms/clean.yaml");
const GAME = sample("repositories/design-done/src/text_based_game.py").toString();
const RULES =
  "extends: pitch\ncriteria:\n  Map: {points: 80, each: 20, rules: [others]}\n  'Style, and care': {points: 20}";

class Course {
  folder = fs.mkdtempSync(path.join(scratch, "course-"));

  /** @param {Record<string, string | Buffer>} files */
  write(files) {
    for (const [name, bytes] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
      fs.writeFileSync(path.join(this.folder, name), bytes);
    }
    return this;
  }

  /** @param {string} name */
  read(name) {
    return fs.readFileSync(path.join(this.folder, "out", name), "utf8");
  }

  /** @param {string} command @returns {string} What it warned of. */
  run(command) {
    const run = spawnSync(process.env.ROOMWRIGHT ?? "roomwright", command.split(" "), { cwd: this.folder });
    assert.ok([0, 1, 3].includes(run.status ?? -1), String(run.error ?? run.stderr));
    return String(run.stderr);
  }

  grade(flags = "") {
    this.write({ "rules.yaml": RULES });
    return this.run(`grade class --rules rules.yaml --out out ${flags}`.trim());
  }

  /** @param {(page: Page) => Promise<void>} steps Any error in the page, or any use of the network, fails the test. */
  async open(steps) {
    const page = await (await browser.newContext({ offline: true })).newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
    await page.goto(pathToFileURL(path.join(this.folder, "out/report.html")).href);
    await steps(page);
    assert.deepEqual(faults, []);
    await page.context().close();
  }

  /** @param {Page} page */
  async save(page) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
    await download.saveAs(path.join(this.folder, "out", download.suggestedFilename()));
  }
}

/** @param {Page} page @param {string[]} keys */
async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("300 students are marked by keyboard, and the marks come back in the grades", async () => {
  const course = new Course();
  course.run("generate --count 300 --seed 1 --out class");
  course.grade();
  await course.open(async (page) => {
    await press(page, "j", "m", "Enter");
    for (let student = 1; student <= 300; student++) {
      await page.keyboard.insertText(String(student % 20));
      await press(page, "Control+Enter");
    }
    await page.reload();
    assert.equal(await page.textContent("#student-name"), "pitch-300");
    assert.match(await page.innerText("#save-state"), /Not saved yet: marks for 300/);
    await page.locator(".listing").waitFor();
    await course.save(page);
    course.grade();
    const scores = course.read("grades.csv").trim().split("\n").slice(1);
    assert.deepEqual(
      scores.map((row) => Number(row.split(",")[3])),
      Array.from({ length: 300 }, (_, index) => 80 + ((index + 1) % 20)),
    );
    await page.reload();
    assert.equal(await page.innerText("#save-state"), "");
  });
});

test("typing survives a reload, and saving keeps all that the file had", async () => {
  const course = new Course().write({
    "class/Étudiant, Un.yaml": CLEAN,
    "class/two.yaml": CLEAN,
    "out/marks.csv": "Student;Seen on;Comment\ntwo;Monday;'- fine\ngone;Friday;Left the class\n",
  });
  course.grade();
  const comment = '=1+1, "well" done\n</script> é';
  await course.open(async (page) => {
    await page.getByRole("link", { name: "Étudiant, Un" }).last().click();
    await page.getByLabel("Style, and care").fill("21");
    await page.fill("#comment", comment);
    await press(page, "Control+s");
    assert.match(await page.innerText("#save-state"), /Not saved: correct the points for Étudiant, Un/);
    await page.getByLabel("Style, and care").fill("17,5");
    await page.reload();
    assert.equal(await page.inputValue("#comment"), comment);
    assert.equal(await page.getAttribute("#score", "placeholder"), "97.5");
    await course.save(page);
    assert.match(course.read("marks.csv"), /\r\ntwo,Monday,'- fine,+\r\ngone,Friday,Left the class,+\r\n/);
    course.grade();
    assert.match(course.read("feedback/étudiant-un.html"), /97\.5[^]*<p>=1\+1, &quot;well&quot; done\n&lt;\/script/);

    // A change in a spreadsheet is newer than what the browser remembers.
    course.write({ "out/marks.csv": course.read("marks.csv").replace('"17,5"', "12") }).grade();
    await page.reload();
    assert.equal(await page.getByLabel("Style, and care").inputValue(), "12");
    assert.equal(await page.inputValue("#comment"), comment);
  });
});

test("the whole submission is shown, as text, and a doubt can be settled", async () => {
  const course = new Course().write({
    "class/a/game.py": `${sample("python/item_behind_villain.py")}\n# </script><img src=x onerror="throw 1">`,
    "class/b/map.docx": sample("drawings/circus_picture_only.docx"),
    "class/b/map.drawio": sample("drawings/railway_compressed.drawio"),
    "class/c/draft.py": GAME,
    "class/c/final.yaml": CLEAN,
  });
  course.grade();
  await course.open(async (page) => {
    await press(page, "j");
    const finding = page.locator(".listing .finding", { hasText: "item-behind-villain" }).first();
    assert.match(await finding.locator("xpath=preceding-sibling::div[@data-number][1]").innerText(), /item/i);
    assert.match(await page.innerText("#work"), /<img src=x/);

    await press(page, "j");
    await page.getByAltText("map.docx").waitFor();
    // The map as it was read, and the picture that is inside the Word file.
    await page.waitForFunction(() => [...document.images].filter((image) => image.naturalWidth > 0).length === 2);

    await press(page, "j");
    await page.getByText("final.yaml", { exact: true }).waitFor();
    await page.getByLabel("File to grade").fill("final.yaml");
    await course.save(page);
    course.grade();
    assert.match(course.read("grades.csv"), /\nc,,review,,100,,final.yaml,/);
  });
});

test("work that is alike is shown side by side", async () => {
  const copy = GAME.replaceAll("bag", "haul").replaceAll("Slug", "Snail");
  const course = new Course().write({ "class/a.py": GAME, "class/b.py": copy });
  course.grade();
  await course.open(async (page) => {
    await page.locator("li", { hasText: "Alike:" }).getByRole("link").first().click();
    await page.locator(".pair section:first-child .shared", { hasText: "bag.append" }).waitFor();
    await page.locator(".pair section:last-child .shared", { hasText: "haul.append" }).waitFor();
  });
});

test("a group is marked once, and a resubmission is pointed out until the marks are kept", async () => {
  const course = new Course().write({
    "class/Team A/a.yaml": CLEAN,
    "class/Team B/b.py": GAME,
    "roster.csv": "Name,Group\nStudent 1,Team A\nStudent 2,Team A\nStudent 3,Team B\n",
  });
  const grade = () => course.grade("--roster roster.csv");
  grade();
  await course.open(async (page) => {
    await press(page, "n", "m", "Enter", "9", "Escape", "n");
    assert.equal(await page.textContent("#student-name"), "Student 3");
    await course.save(page);
    course.write({ "class/Team A/a.yaml": `${CLEAN}# Changed\n` });
    assert.match(grade(), /since you marked them.*Student 1 and Student 2/);
    assert.match(course.read("canvas.csv"), /Student 1,,,,,89\nStudent 2,,,,,89\n$/);
    await page.reload();
    await press(page, "k");
    await page.getByRole("button", { name: "Keep" }).click();
    await course.save(page);
    assert.doesNotMatch(grade(), /since you marked/);
  });
});

test("marking follows the order and the choice of the table", async () => {
  const course = new Course().write({ "class/a1.yaml": CLEAN, "class/a2.yaml": CLEAN, "class/z9.yaml": CLEAN });
  course.grade();
  await course.open(async (page) => {
    await page.getByRole("button", { name: "Student" }).click();
    await press(page, "j", "j");
    assert.equal(await page.textContent("#student-name"), "a2");
    await press(page, "Escape");
    await page.fill("#find", "A1");
    await page.locator("#students a:visible").first().click();
    await page.getByText("1 of 1").waitFor();
  });
});

test("typing follows a student whom a roster gives another name", async () => {
  const course = new Course().write({
    "class/onestudent_11_900_a.yaml": CLEAN,
    "class/teama_12_901_a.py": GAME,
    "roster.csv":
      'Student,ID,Section,Group\n"One, Student",11,S,\n"Two, Student",12,S,Team A\n"Zed, Student",13,S,Team A\n',
  });
  course.grade();
  await course.open(async (page) => {
    await press(page, "j", "m", "Enter", "5", "Control+Enter", "7");
    course.grade("--roster roster.csv");
    await page.reload();
    await course.save(page);
    course.grade("--roster roster.csv");
    assert.match(course.read("canvas.csv"), /,11,,,S,85\n.*,12,,,S,87\n.*,13,,,S,87\n$/);
  });
});

test("marks that were saved for one assignment do not come back in the next", async () => {
  const course = new Course().write({ "class/one/a.yaml": CLEAN });
  course.grade();
  await course.open(async (page) => {
    await press(page, "j", "m", "Enter", "5");
    await course.save(page);
    fs.rmSync(path.join(course.folder, "out"), { recursive: true });
    course.write({ "class/one/a.yaml": sample("maps/map-01.yaml") }).grade();
    await page.reload();
    assert.equal(await page.getByLabel("Style, and care").inputValue(), "");
    assert.equal(await page.innerText("#save-state"), "");
  });
});
