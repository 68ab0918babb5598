import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, shipped, SMALL, visit } from "./support";

test("a whole game is drawn from a blank start, undone and redone, with no YAML on the page", async (t) => {
  const student = await visit(t);
  const { page } = student;
  await student.sees("Your game can be won");
  await student.isAccessible();
  await student.press("Start blank");
  await student.seesRooms("First Room");
  await student.sees("There are at least 8 rooms.", ".ticked li:has(.next)");
  await student.sees("Click a plus to add a room.", ".headline");
  assert.equal(await page.locator(".card, .place[data-fault]").count(), 0);
  assert.doesNotMatch(await page.locator("main").innerText(), /\w: [{…]|rooms:/);

  const rooms = [
    ["First Room", "north", "Hall", "Lamp"],
    ["Hall", "east", "Den", "Rope"],
    ["Hall", "west", "Loft", "Key"],
    ["Hall", "north", "Stairs", "Map"],
    ["Den", "north", "Study", "Pen"],
    ["Loft", "north", "Roof", "Kite"],
    ["Stairs", "north", "Lair", ""],
  ];
  for (const [from, direction, name = "", item = ""] of rooms) {
    await page.getByTitle(`Add a room ${direction} of ${from}`).click();
    await student.field("Room name").fill(name);
    await student.field("Its item").fill(item);
    await student.keys("Enter");
    await student.hasFocusOn(student.room(name));
  }
  await student.press("Villain");
  await student.field("The villain's name").fill("The Owl");
  await student.sees("The Owl", ".place.villain");
  await student.isAccessible();
  await page.getByRole("radio", { name: "Story" }).check();
  await student.field("Theme").fill("A tall house");
  await student.field("Storyline").pressSequentially("Beware: the owl is #1.");
  await student.sees("Your game can be won");
  await student.hasText(/story: "Beware: the owl is #1."/);
  const [finished = ""] = await student.stored();

  const [undo, redo] = [student.button("Undo"), student.button("Redo")];
  const pressAll = (button: typeof undo) =>
    eventually(async () => {
      await button.dispatchEvent("click");
      assert.equal(await button.getAttribute("aria-disabled"), "true");
    });
  await pressAll(undo);
  await student.seesRooms("First Room");
  await pressAll(redo);
  await student.hasText(finished);
});

test("doors are joined, reversed and cut, and a room is renamed everywhere", async (t) => {
  const student = await visit(t);
  const { page } = student;
  await student.open(SMALL.replace("rooms:", "rooms:   # keep me"));
  await student.room("Lair").click();
  await student.field("Name").fill("Cave");
  await student.keys("Enter");
  await student.hasText(/room: Cave}\nrooms: {3}# keep me\n {2}Hall: {north: Den, east: Cave}[^]*\n {2}Cave:/);
  await student.field("Name").fill("den");
  await student.keys("Enter");
  await student.sees("There is already something called den.");
  await student.press("Dismiss");

  await page.locator("[data-door='west Den'] .reach, [data-door='east Loft'] .reach").dispatchEvent("click");
  await student.isAccessible();
  await student.choose("One way, to Den");
  await student.hasText(/Den: {item: Rope}\n {2}Loft: .*east: {to: Den, one_way: true}/);
  await student.room("Loft").click();
  await student.press(/^East/);
  await student.choose("Cut this door");
  await student.sees("It cannot be won yet");
  await page.getByTitle("Add a room south of Hall").dragTo(student.room("Loft"));
  await student.hasText(/Hall: {.*south: Loft}/);
  await student.press("Start");
  await student.hasText(/start: Loft/);
});

test("nothing that was typed or drawn is lost along the way", async (t) => {
  const student = await visit(t);
  const { page } = student;
  await student.open(SMALL);
  for (const room of ["Lair", "Loft"]) {
    await student.room(room).click();
    await student.press("Villain");
    await page
      .locator("[data-role=villain][aria-pressed=true]")
      .waitFor({ state: room === "Loft" ? "visible" : "detached" });
  }
  await student.hasText(/villain: {name: Ogre, room: Loft}/);
  await student.field("Add an item").fill("Bell");
  await student.hasText(/Bell/);

  // A plus that is pressed while its room is being named keeps the name too.
  await page.getByTitle("Add a room south of Hall").click();
  await student.field("Room name").fill("Porch");
  await page.getByTitle("Add a room east of Room 5").click({ delay: 200 });
  await student.hasText(/Porch:\n +exits: {east: Room 6}/);
  await student.field("Room name").fill("Den");
  await student.field("Its item").fill("Mat");
  await student.field("Description").focus();
  await student.sees("There is already something called Den.");
  await student.hasText(/Room 6:\n +item: Mat/);

  await student.press("Delete this room");
  await student.sees("Deleted Room 6.");
  await student.field("Description").fill("Windy.");
  await page.locator(".notice").waitFor({ state: "detached" });
  await student.open(SMALL.replace("title: Den", "title: Other"));
  await student.press(/^Your designs/);
  await page.locator(".design", { hasText: "Den" }).click();
  await student.room("Porch").waitFor();
  for (let step = 0; step < 2; step++) await student.press("Undo");
  await student.room("Room 6").waitFor();
});

test("the keyboard alone draws, names and deletes a room", async (t) => {
  const student = await visit(t);
  await student.sees("Your game can be won");
  await eventually(async () => {
    await student.keys("Tab");
    assert.equal(await student.page.locator(":focus").getAttribute("data-place"), "Gate");
  });
  await student.keys("ArrowUp", "ArrowRight");
  await student.hasFocusOn(student.room("Stables"));
  await student.keys("Shift+ArrowRight");
  await student.hasFocusOn(student.field("Room name"));
  await student.keys(..."Paddock".split(""), "Tab", ..."Saddle".split(""), "Enter");
  await student.hasFocusOn(student.room("Paddock"));
  await student.hasText(/Paddock:\n {4}item: Saddle/);
  await student.keys("Delete");
  await student.hasFocusOn(student.room("Stables"));
  await student.keys("Control+z");
  await student.room("Paddock").waitFor();
});

test("a fault lights its room and is repaired in one click, and a win and a dead end are stepped through", async (t) => {
  const student = await visit(t);
  const { page } = student;
  await student.open(shipped("designs/broken/behind-the-villain.yaml"));
  await page.locator("[data-place='Recovery Room'][data-fault=error]").waitFor();
  await student.button(/^Repair: add an exit/).waitFor();
  await student.isAccessible();
  await student.press(/^Repair: add an exit/);
  await student.press("Show the shortest win");
  await student.hasFocusOn(page.getByRole("slider"));
  await student.keys("End");
  await student.sees("The game is won.");
  await page.locator(".place.villain[data-here=true]").waitFor();
  await student.isAccessible();

  await student.open(shipped("designs/broken/one-coin.yaml"));
  await student.press("Step through it");
  for (let step = 0; step < 4; step++) await student.press("Next step");
  await student.sees("make a wish", ".tour .command");
  await page.locator("[data-place=Green][data-here=true]").waitFor();
});

test("the text is underlined and completed, and the last good map stays while it is broken", async (t) => {
  const student = await visit(t);
  const { page } = student;
  await student.open(SMALL);
  await student.go("Text");
  await student.room("Loft").click();
  await student.sees("Loft: {item: Old Lamp}", ".cm-activeLine");
  await page.locator(".cm-line", { hasText: "Den: {west" }).click();
  await page.locator("[data-place=Den][aria-pressed=true]").waitFor();

  await student.keys("Control+End");
  await page.keyboard.type("    itme: Bone");
  await student.sees("this is the last map that worked");
  await student.sees("itme", ".cm-lintRange-error");
  await student.isAccessible();
  await page.reload();
  await student.seesRooms("Hall", "Den", "Loft", "Lair");
  await student.go("Text");
  await page.locator(".cm-lintRange-error", { hasText: "itme" }).hover();
  await student.sees("If Roomwright skipped a key with a typo", ".cm-tooltip");
  await page.locator(".cm-diagnosticAction").click();
  await student.sees("Bone", ".place.villain");

  await page.locator(".cm-content").focus();
  await student.keys("Control+End");
  await page.keyboard.insertText("\n    ");
  await page.keyboard.type("nor");
  await page.getByRole("option", { name: "north", exact: true }).click();
  await page.getByRole("option", { name: "Loft" }).click();
  await student.hasText(/ {4}item: Bone\n {4}north: Loft$/);
});

test("a description that changes is kept out of the form, and the conditions of an `any` are completed", async (t) => {
  const student = await visit(t);
  const { page } = student;
  await student.open(
    SMALL.replace("Loft: {item: Old Lamp}", "Loft: {item: Old Lamp, description: [{when: in Loft, text: Dust.}]}"),
  );
  await student.room("Loft").click();
  await student.sees("The description of this room changes as the game goes on.");
  assert.equal(await page.getByLabel("Description").count(), 0);

  await student.go("Text");
  await page.locator(".cm-content").focus();
  await student.keys("Control+End");
  await page.keyboard.insertText("\neach_turn:\n  - when:\n      any:\n        - ");
  await page.keyboard.type("not has O");
  await page.getByRole("option", { name: "not has Old Lamp" }).click();
  await student.hasText(/any:\n {8}- not has Old Lamp$/);
});

test("a long search leaves the page free, and a newer edit ends it", async (t) => {
  const student = await visit(t);
  const { page } = student;
  // Six counters only ever move by two, so none can be 7. The search has to visit their values to see that.
  const names = ["a", "b", "c", "d", "e", "f"];
  const counters = names.map((name) => `${name}: {start: 500, max: 1000}`);
  const swaps = names.map((name, at) => `  - {name: swap ${name}, do: [${name} += 2, ${names.at(at - 1)} -= 2]}`);
  const win = `  - {name: leave, when: [${names.map((name) => `${name} == 7`).join(", ")}], do: win}`;
  const top = ["kind: quest", "start: Hall", "rooms: {Hall: }", `counters: {${counters.join(", ")}}`, "actions:"];
  await student.open([...top, ...swaps, win].join("\n"));
  await student.go("Text");
  await page.locator(".cm-content").focus();
  await student.keys("Control+a");
  let ended = 0;
  for (const worker of page.workers()) worker.on("close", () => ended++);
  await student.button("Search ten times longer").dispatchEvent("click");
  await student.sees("Checking…");
  await student.keys("Delete");
  await page.keyboard.insertText(SMALL);
  await student.sees("4 rooms, 2 items, winnable", ".headline");
  await eventually(() => assert.notEqual(ended, 0));
});
