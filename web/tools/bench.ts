// The editor against its targets, and against the command line on the same designs. Start it with `web/run bench`.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";

import type { Page } from "playwright-core";

import { launch } from "./browser";
import { DIST, serve } from "./server";

const EDITS = 40;
const TARGETS_MS = new Map([
  [12, 50],
  [200, 200],
]);

function roomwright(...words: string[]): string {
  return execFileSync(process.env.ROOMWRIGHT ?? "", words, { encoding: "utf8", stdio: "pipe" });
}

function percentile(times: number[], share: number): number {
  return times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))] ?? NaN;
}

function table(headings: string[], rows: string[][]): void {
  const lines = [headings, ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`${lines.toSpliced(1, 0, `|${"---|".repeat(headings.length)}`).join("\n")}\n`);
}

function gzippedMegabytes(requests: string[]): string {
  const files = [...new Set(requests)].map((request) => path.join(DIST, request.slice(1) || "index.html"));
  return `${(files.reduce((sum, file) => sum + gzipSync(fs.readFileSync(file)).length, 0) / 1e6).toFixed(2)} MB`;
}

/** Runs in the page. The time from the next key until a frame has shown the item's going or coming, and its verdict. */
const WATCH = `new Promise((resolve) => addEventListener("keydown", (event) => {
  const seen = () => [document.querySelectorAll(".place .item").length, document.querySelector(".headline p").textContent];
  const before = seen();
  const observer = new MutationObserver(() => {
    if (seen().some((now, at) => now === before[at]) || !/ rooms, /.test(seen()[1])) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - event.timeStamp)));
  });
  observer.observe(document.body, { subtree: true, childList: true, characterData: true });
}, { once: true, capture: true }))`;

/** Each edit turns the line of an item into a comment, or back, which changes both the map and the verdict. */
async function editTimes(page: Page, file: string): Promise<number[]> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.locator("#open").click()]);
  await chooser.setFiles(file);
  await page.getByText(`Opened ${path.basename(file)}`).waitFor();
  await page.getByRole("button", { name: "Text", exact: true }).click();
  await page
    .locator(".cm-line", { hasText: /^ +item:/ })
    .first()
    .click();
  await page.keyboard.press("Home");
  const times: number[] = [];
  for (let edit = 0; edit < EDITS; edit++) {
    // The pause of a person who types steadily.
    await page.waitForTimeout(300);
    await page.evaluate(`void (window.watched = ${WATCH})`);
    await page.keyboard.press(edit % 2 ? "Backspace" : "#");
    times.push(await page.evaluate<number>("window.watched"));
  }
  return times;
}

function commandLineTime(file: string): number {
  const times = Array.from({ length: 11 }, () => {
    const start = performance.now();
    roomwright("validate", file);
    roomwright("render", file, "--only", "map.svg", "--out", `${file}.out`);
    return performance.now() - start;
  });
  return percentile(times, 0.5);
}

const [site, browser] = await Promise.all([serve(), launch()]);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "roomwright-"));
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, serviceWorkers: "block" });
  await page.goto(site.url);
  await page.getByRole("heading", { name: "Your game can be won" }).waitFor();
  table(
    ["", "gzipped", "target"],
    [["all that is loaded for a first verdict", gzippedMegabytes(site.requests), "3 MB"]],
  );

  const rows: string[][] = [];
  for (const [rooms, target] of TARGETS_MS) {
    const file = path.join(scratch, `${rooms}.yaml`);
    fs.writeFileSync(file, roomwright("generate", "--rooms", `${rooms}`, "--seed", "1"));
    const [times, peer] = [await editTimes(page, file), commandLineTime(file)];
    const shown = [percentile(times, 0.5), percentile(times, 0.9), target, peer].map((time) => `${time.toFixed(0)} ms`);
    rows.push([`${rooms}`, ...shown, `${(percentile(times, 0.5) / peer).toFixed(1)}×`]);
  }
  table(["rooms", "key to screen, median", "nine in ten", "target", "command line", "ratio"], rows);
} finally {
  await browser.close();
  site.close();
  fs.rmSync(scratch, { recursive: true });
}
