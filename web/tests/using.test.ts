import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";

import { unzipSync, zipSync } from "fflate";

import { PHONE, shipped, SMALL, visit } from "./support";

test("a pitch is won by typing, by buttons and on the map, which fills in", async (t) => {
  const student = await visit(t);
  await student.open(SMALL);
  await student.go("Play");
  await student.seesRooms("Hall");
  await student.field("Type a command").fill("n");
  await student.keys("Enter");
  await student.seesRooms("Hall", "Den");
  await student.press("Get Rope");
  await student.sees("Rope", ".bag");
  await student.press("Hint");
  await student.sees("go west", ".exchange:last-child");
  await student.isAccessible();
  await student.room("Loft").click();
  for (const choice of ["Get Old Lamp", "Go east", "Go south"]) await student.press(choice);
  await student.sees("Hall", "[data-here=true]");
  await student.press("Go east");
  await student.sees("You win!");
  await student.press("Play again");
  await student.seesRooms("Hall");
});

test("a quest and a cavern start from the list of designs, and are played", async (t) => {
  const student = await visit(t);
  await student.press(/^Your designs/);
  await student.isAccessible();
  await student.press(/^Quest/);
  await student.sees("power", ".lock");
  await student.go("Play");
  for (const choice of ["Go north", "Go west", "Search the lockers"]) await student.press(choice);
  await student.sees("You find a fuse under some socks.");

  await student.press(/^Your designs/);
  await student.press(/^Cavern/);
  await student.sees("Escape", ".place");
  await student.sees("Your game can be won");
  await student.isAccessible();
  await student.go("Play");
  await student.button(/^Go /).first().click();
  await student.sees("Turn 1");
  await student.isAccessible();
});

test("a large quest shows its regions and the rules that move the player, but not to a player", async (t) => {
  const student = await visit(t);
  const { page } = student;
  await student.open(shipped("designs/fallen-moon.yaml").toString());
  await student.sees("Your game can be won");
  await student.sees("THE HARBOUR", ".region-name");
  await student.sees("row to the wreck", ".lock.rule");
  await student.isAccessible();

  await student.go("Play");
  await student.press("Read the almanac");
  await student.sees("Turn 0");
  await student.press("Wait a good while");
  await student.sees("Turn 3");
  assert.equal(await page.locator(".play :is(.region-name, .regions rect)").count(), 0);
});

test("the downloads are the files that the command line renders", async (t) => {
  const student = await visit(t);
  const design = shipped("designs/overdue.yaml");
  await student.open(design);
  await student.go("Download");
  const map = student.page.getByRole("group", { name: "Download Map" });
  const [name, svg] = await student.download(map.getByRole("button", { name: "SVG" }));
  await student.isAccessible();
  const [zipName, zip] = await student.download(student.button("Download all as a zip"));
  assert.deepEqual([name, zipName], ["map.svg", "overdue.zip"]);

  const out = fs.mkdtempSync(path.join(os.tmpdir(), "roomwright-"));
  t.after(() => fs.rmSync(out, { recursive: true }));
  const rendered = spawnSync(process.env.ROOMWRIGHT ?? "", ["render", "-", "--out", out], { input: design });
  assert.equal(rendered.status, 0, String(rendered.stderr));
  const { "overdue.yaml": yaml = [], ...files } = unzipSync(zip);
  assert.deepEqual([Buffer.from(yaml), svg], [design, fs.readFileSync(path.join(out, "map.svg"))]);
  assert.deepEqual(
    Object.keys(files).sort(),
    fs
      .readdirSync(out)
      .filter((file) => file !== ".roomwright")
      .sort(),
  );
  // The pixels of a picture depend on the processor and on the fonts that are installed.
  const starts: Record<string, string> = { ".png": "\x89PNG", ".docx": "PK\x03\x04" };
  for (const [file, bytes] of Object.entries(files)) {
    const [content, start] = [Buffer.from(bytes).toString("latin1"), starts[path.extname(file)]];
    assert.ok(start ? content.startsWith(start) : content === fs.readFileSync(path.join(out, file), "latin1"), file);
  }
});

test("a drawn map, a zip and a program are opened, and a doubt is settled by a click", async (t) => {
  const student = await visit(t);
  await student.open(SMALL);
  await student.drop({
    "work.zip": zipSync({ "me/map.docx": shipped("tests/cases/drawings/bakery_many_anchors.docx") }),
  });
  await student.press("Open as a new design");
  await student.sees("Long Peel is in Wood Yard", ".verdict");

  await student.drop({ "game.py": "rooms = {'Hall': {'East': 'Den'}, 'Den': {'West': 'Hall', 'item': 'Key'}}\n" });
  await student.sees("Click the room where the player starts.");
  await student.isAccessible();
  await student.room("Hall").click();
  await student.press("Open as a new design");
  await student.seesRooms("Hall", "Den");
  await student.hasText(/start: Hall/);
  assert.equal((await student.stored())[2], SMALL);

  await student.drop({ "map.pdf": "%PDF-1.7\n" });
  await student.sees("No map could be read from this file.");
  await student.sees(/PDF/, "dialog .remarks");
});

test("every view fits a phone", async (t) => {
  const student = await visit(t, PHONE);
  await student.room("Stables").tap();
  await student.button("Add a room south of Stables").tap();
  await student.field("Room name").fill("Paddock");
  await student.press("Done");
  await student.sees("Paddock", "[data-rule=room-without-item]");
  await student.isAccessible();
  for (const [view = "", words = ""] of [
    ["Text", "Stables"],
    ["Play", "Go north"],
    ["Download", "Pseudocode"],
    ["Program", "Check your Python program"],
  ]) {
    await student.go(view);
    await student.sees(words);
    await student.isAccessible();
  }
  await student.press("More");
  await student.choose("Help and keys");
  await student.isAccessible();
});
