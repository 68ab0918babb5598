// The engine that the page runs gives the verdicts of the command line.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { instantiate } from "../src/engine/instance";
import type { Opened, Question, Result, Topic } from "../src/engine/protocol";
import { DIST } from "../tools/server";

const ROOT = path.join(DIST, "../..");
/** Less than the usual, to be quick. A search that runs out of it must run out in both. */
const BUDGET = 2_000_000;

async function load(name: string) {
  const wasm = fs.readdirSync(path.join(DIST, "assets")).find((file) => file.startsWith(name)) ?? "";
  return instantiate(await WebAssembly.compile(fs.readFileSync(path.join(DIST, "assets", wasm))));
}

const [first, second] = await Promise.all([load("first"), load("second")]);

function ask<T extends Topic>(topic: T, question: Question<T>): Result<T> {
  const reply = (topic === "open" ? second : first)({ ask: topic, ...question });
  assert.ok("ok" in reply, JSON.stringify(reply));
  return reply.ok as Result<T>;
}

function open(file: string): Opened {
  return ask("open", { files: [{ name: file, base64: fs.readFileSync(path.join(ROOT, file)).toString("base64") }] });
}

function native(...words: string[]): string {
  return spawnSync(process.env.ROOMWRIGHT ?? "", words, { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 28 }).stdout;
}

function cases(ending: RegExp, ...folders: string[]): string[] {
  const all = folders.flatMap((folder) => fs.readdirSync(path.join(ROOT, folder)).map((file) => `${folder}/${file}`));
  return all.filter((file) => ending.test(file));
}

interface Native {
  path: string;
  passed: boolean;
  winnable: string | null;
  dead_ends: string | null;
  undecided_rules: string[];
  diagnostics: { rule: string; message: string; line: number; fix?: { summary: string } }[];
}

test("each shipped design gets the same verdict, findings and repairs", () => {
  const folders = ["forms", "maps", "mazes", "quests", "relics", "tangles"].map((name) => `tests/cases/${name}`);
  const files = cases(/(?<!empty)\.yaml$/, "designs", "designs/broken", ...folders);
  const { results }: { results: Native[] } = JSON.parse(
    native("validate", "--format", "json", "--budget", `${BUDGET}`, ...files),
  );
  assert.ok(results.length > 100 && results.length === files.length);
  for (const { path: name, diagnostics, ...expected } of results) {
    const found = ask("check", {
      design: { name, text: open(name).text ?? "" },
      rules: null,
      budget: BUDGET,
      fixes: true,
    });
    const brief = ({ rule, message, line, fix }: Native["diagnostics"][number] | (typeof found.findings)[number]) => [
      rule,
      message,
      line,
      fix?.summary,
    ];
    assert.deepEqual(
      [
        name,
        found.standing === "passed",
        found.winnable,
        found.deadEnds,
        found.undecidedRules,
        found.findings.map(brief),
      ],
      [name, expected.passed, expected.winnable, expected.dead_ends, expected.undecided_rules, diagnostics.map(brief)],
    );
  }
});

test("each shipped drawing and program is read as the same rooms", () => {
  const files = cases(/\.(py|docx|pptx|drawio)$/, "tests/cases/drawings", "tests/cases/python");
  assert.ok(files.length > 20);
  for (const file of files) {
    const { rooms = {} }: { rooms?: Record<string, unknown> } = JSON.parse(
      native("import", file, "--format", "json") || "{}",
    );
    const { map, asks } = open(file);
    // Where the start is in doubt, the page shows a map to click on, and the command line shows none.
    if (asks !== "start")
      assert.deepEqual([file, map?.places.map(({ name }) => name) ?? []], [file, Object.keys(rooms)]);
  }
});
