import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { shipped, SMALL, visit } from "./support";

const GAME = "tests/cases/repositories/design-done/src/text_based_game.py";

test("a program gets the findings of the command line on their lines, and is compared with the map", async (t) => {
  const student = await visit(t);
  const { page, site } = student;
  await student.open(SMALL);
  assert.deepEqual(
    site.requests.filter((request) => /py(thon|odide)/.test(request)),
    [],
  );

  const faulty = "tests/cases/programs/blank_line_crash.py";
  const file = fileURLToPath(new URL(`../../${faulty}`, import.meta.url));
  const native = spawnSync(process.env.ROOMWRIGHT ?? "", ["playtest", file, "--format", "json"], { encoding: "utf8" });
  const checks: { name: string; status: string; line: number }[] = JSON.parse(native.stdout).checks;
  const failed = checks.filter(({ status }) => status === "fail");
  assert.notEqual(failed.length, 0);

  await student.drop({ "game.py": shipped(faulty) });
  await student.press("Check this program");
  await student.sees("to fix", ".headline");
  for (const { name, line } of failed) await student.sees(`line ${line}`, `[data-rule=${name}]`);
  await page.locator(`[data-rule=${failed[0]?.name}] .message`).click();
  await page.locator(".cm-activeLine .cm-lintRange-error").first().waitFor();
  await student.sees("The map has the room Loft, and the program does not.");
  await student.isAccessible();
  await student.go("Draw");
  await student.room("Loft").click();
  await student.field("Name").fill("Eaves");
  await student.hasText(/Eaves/);
  await student.go("Program");
  await student.sees("The map has the room Eaves, and the program does not.");

  await student.drop({ "game.py": shipped(GAME) });
  await student.sees("The playtest found no fault.");
  await student.press("Open the program's map as a design");
  await student.button("Show the shortest win").waitFor();
});

test("an endless loop is stopped, and its line is named", async (t) => {
  const student = await visit(t);
  await student.go("Program");
  await student.drop({ "loop.py": "print('Hello')\nwhile True: pass\ninput()\n" });
  await student.sees("line 2", "[data-rule=commands]");
});

test("a program reaches neither the network nor the saved designs", async (t) => {
  const student = await visit(t);
  const { page, site } = student;
  await student.open(SMALL);
  await student.go("Program");
  await student.drop({ "visit.py": "import js\nprint(js.fetch)\n" });
  await student.sees("AttributeError", ".results");

  // The frame's limits hold for JavaScript too. It is asked while its worker is busy with one long step.
  const started = page.waitForEvent("worker", (worker) => worker.url().startsWith("blob:"));
  await student.drop({ "wait.py": "print(9 ** 9 ** 9)\n" });
  await started;
  const [, frame] = page.frames();
  const attempts = [
    `fetch("${site.url}icon.svg?from-the-frame", { mode: "no-cors" })`,
    "localStorage.length",
    "parent.localStorage.length",
    "indexedDB.open('any')",
    "caches.keys()",
  ];
  for (const attempt of attempts) {
    const outcome = await frame?.evaluate(`(async () => ${attempt})().then(() => "allowed", () => "refused")`);
    assert.equal(outcome, "refused", attempt);
  }
  assert.deepEqual(
    site.requests.filter((request) => request.includes("from-the-frame")),
    [],
  );
  await student.press("Stop");
  await student.sees("You stopped the playtest.");
});
