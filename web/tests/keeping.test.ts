import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, SMALL, visit } from "./support";

test("work survives a reload, a second tab, a link and a deletion", async (t) => {
  const first = await visit(t);
  await first.field("Title").fill("Mine");
  await first.hasText(/title: Mine/);
  await first.page.reload();
  await first.sees("Mine", ".switcher");

  const second = await first.inNewTab();
  await second.field("Theme").fill("Two tabs");
  await eventually(async () => assert.equal(await first.field("Theme").inputValue(), "Two tabs"));
  await second.page.close();
  await first.press("Share");
  await first.isAccessible();
  const link = await first.field("A link to edit").inputValue();
  await first.press("Close");
  await first.field("Title").fill("Mine, later");
  await first.hasText(/title: "Mine, later"\n[^]*theme: Two tabs/);

  await first.page.goto(link);
  await eventually(async () => assert.equal(await first.field("Title").inputValue(), "Mine"));
  assert.equal(first.page.url(), first.site.url);
  await first.press(/^Your designs/);
  await first.press("Delete Mine, later");
  assert.equal((await first.stored()).length, 1);
  await first.press("Bring it back");
  await first.press(/^Mine, later/);
  await first.sees("Mine, later", ".switcher");
  assert.equal((await first.stored()).length, 2);
});

test("work survives a crash of its tab", async (t) => {
  const student = await visit(t);
  await student.field("Storyline").fill("Typed just before");
  await student.hasText(/Typed just before/);
  const session = await student.page.context().newCDPSession(student.page);
  await Promise.race([student.page.waitForEvent("crash"), session.send("Page.crash").catch(() => undefined)]);
  const next = await student.inNewTab();
  assert.equal(await next.field("Storyline").inputValue(), "Typed just before");
});

test("a full storage is reported, and the work stays in the tab", async (t) => {
  const student = await visit(t);
  await student.page.evaluate("Storage.prototype.setItem = () => { throw new DOMException('full'); }; 0");
  await student.field("Title").fill("Unsaved");
  await student.sees("your work is not saved");
  await student.open(SMALL);
  await student.press(/^Your designs/);
  await student.press(/^Unsaved/);
  await student.room("Gate").waitFor();
});

test("a link to play shows only the game, its text stays text, and a cut link says so", async (t) => {
  const author = await visit(t);
  const markup = "<img src=x onerror=alert(1)>";
  await author.open(SMALL.replaceAll("Hall", `"${markup}"`).replace("Den\n", `"${markup}"\n`));
  await author.seesRooms(markup, "Den", "Loft", "Lair");
  await author.press("Share");
  await eventually(async () => assert.match(await author.field("A link to play").inputValue(), /#play=/));
  const link = await author.field("A link to play").inputValue();

  const player = await visit(t);
  await player.sees("This is an example.");
  await player.page.goto(player.site.url + new URL(link).hash);
  await player.sees(markup, ".transcript");
  await player.seesRooms(markup);
  await player.isAccessible();
  assert.equal(await player.page.locator("main img, nav").count(), 0);
  assert.deepEqual(await player.stored(), []);
  assert.deepEqual(
    player.site.requests.filter((request) => /play=|\/x$/.test(request)),
    [],
  );
  await (await player.inNewTab(player.site.url + new URL(link).hash.slice(0, -9))).sees("damaged or cut short");
});

test("a design that was stored, and a link that was made, by the first release still open", async (t) => {
  const student = await visit(t);
  const saved = JSON.stringify({ title: "Den", text: SMALL, changed: 1 });
  await student.page.evaluate((json) => localStorage.setItem("roomwright.design.42", json), saved);
  await (await student.inNewTab()).seesRooms("Hall", "Den", "Loft", "Lair");
  await (
    await student.inNewTab(`${student.site.url}#edit=eJwrLkksKrFScE7NyeEqys_PLbbiUgDzrLgAgj8Iiw`)
  ).seesRooms("Cell");
});

test("an instructor's rules and downloads hold, offline too", async (t) => {
  const files = {
    "settings.json": JSON.stringify({ rules: "rules.yaml", downloads: ["map"] }),
    "rules.yaml": "title: Week five\nextends: pitch\nminimum: {rooms: 10}\n",
  };
  const student = await visit(t, { files, serviceWorkers: "allow" });
  await student.sees("Week five", ".verdict");
  await student.page.evaluate("navigator.serviceWorker.ready.then(() => 0)");
  student.site.close();

  const offline = await student.inNewTab();
  await offline.sees("There are at least 10 rooms.", ".ticked li:has(.next)");
  await offline.go("Download");
  await offline.sees("Map", ".paper");
  assert.deepEqual(await offline.page.locator(".paper h4").allTextContents(), ["Map"]);
});

test("a mistake in the settings or the rules is named", async (t) => {
  const typo = await visit(t, { files: { "settings.json": `{"downloads": ["maps"]}` } });
  await typo.sees(`"downloads" in settings.json must be a list of some of these: storyboard, map,`);
  const rules = await visit(t, {
    files: { "settings.json": `{"rules": "r.yaml"}`, "r.yaml": "extends: pitch\nminimun: 3" },
  });
  await rules.sees(/line 2 of r.yaml has a mistake.*minimun/i);
});
