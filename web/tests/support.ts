// A student at the editor, in Chromium. Nothing here waits for a set time, so a slow machine is only slower.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, type TestContext } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import axe from "axe-core";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";

import { launch } from "../tools/browser";
import { serve, type Site } from "../tools/server";

const PATIENCE_MS = 120_000;
export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };
export const SMALL = `title: Den
start: Hall
villain: {name: Ogre, room: Lair}
rooms:
  Hall: {north: Den, east: Lair}
  Den: {west: Loft, item: Rope}
  Loft: {item: Old Lamp}
  Lair:
`;

const browser = await launch();
after(() => browser.close());

export function shipped(path: string): Buffer {
  return fs.readFileSync(new URL(`../../${path}`, import.meta.url));
}

export async function eventually(check: () => unknown): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await pause(50)) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Opens the editor, under a path, in a browser that has never seen it. An error on any page fails the test. */
export async function visit(
  test: TestContext,
  { files = {}, ...options }: BrowserContextOptions & { files?: Record<string, string> } = {},
): Promise<Student> {
  const site = await serve({ under: "/courses/it-140/", replacing: files });
  const context = await browser.newContext({
    viewport: { width: 1366, height: 768 },
    reducedMotion: "reduce",
    serviceWorkers: "block",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const errors: string[] = [];
  context.on("weberror", (error) => errors.push(String(error.error().stack)));
  context.on("console", (message) => {
    const isBreach = /Content Security/.test(message.text()) && !message.text().includes("from-the-frame");
    if (message.page() && !message.worker() && isBreach) errors.push(message.text());
  });
  context.on("request", (request) => {
    if (request.url().startsWith("http") && !request.url().startsWith(site.url)) errors.push(request.url());
  });
  test.after(async () => {
    await context.close();
    site.close();
    assert.deepEqual(errors, []);
  });
  const student = new Student(await context.newPage(), site);
  await student.page.goto(site.url);
  return student;
}

export class Student {
  constructor(
    readonly page: Page,
    readonly site: Site,
  ) {}

  async inNewTab(url = this.site.url): Promise<Student> {
    const other = new Student(await this.page.context().newPage(), this.site);
    await other.page.goto(url);
    return other;
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(name: string): Locator {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  room(name: string): Locator {
    return this.page.locator(`[data-place=${JSON.stringify(name)}]`);
  }

  async press(name: string | RegExp): Promise<void> {
    await this.button(name).click();
  }

  async choose(name: string): Promise<void> {
    await this.page.getByRole("menu").getByText(name, { exact: true }).click();
  }

  async go(view: string): Promise<void> {
    await this.page.getByRole("navigation").getByRole("button", { name: view }).click();
  }

  async sees(words: string | RegExp, within = "body"): Promise<void> {
    await this.page.locator(within).getByText(words).filter({ visible: true }).first().waitFor();
  }

  async seesRooms(...names: string[]): Promise<void> {
    const shown = () => this.page.locator(".place .name").allTextContents();
    await eventually(async () => assert.deepEqual(await shown(), names));
  }

  async keys(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async hasFocusOn(target: Locator): Promise<void> {
    await target.and(this.page.locator(":focus")).waitFor();
  }

  async drop(files: Record<string, string | Uint8Array>): Promise<void> {
    await this.page.getByRole("navigation").waitFor();
    const encoded = Object.entries(files).map(
      ([name, bytes]) => [name, Buffer.from(bytes).toString("base64")] as const,
    );
    await this.page.evaluate((all) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of all) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      }
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, encoded);
  }

  async open(design: string | Buffer): Promise<void> {
    await this.drop({ "game.yaml": design });
    await this.sees("Opened game.yaml");
    await this.press("Dismiss");
  }

  /** The text of each design that the browser has stored, with the newest first. */
  async stored(): Promise<string[]> {
    const all = await this.page.evaluate(() => Object.entries<string>(localStorage));
    const designs = all.filter(([key]) => key.includes("design")).map(([, saved]) => JSON.parse(saved));
    return designs.toSorted((a, b) => b.changed - a.changed).map((saved) => saved.text);
  }

  async hasText(expected: string | RegExp): Promise<void> {
    await eventually(async () => {
      const [text = ""] = await this.stored();
      if (typeof expected === "string") assert.equal(text, expected);
      else assert.match(text, expected);
    });
  }

  async download(button: Locator): Promise<[name: string, bytes: Buffer]> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return [file.suggestedFilename(), fs.readFileSync(await file.path())];
  }

  /** Axe finds nothing in either theme, and nothing is wider than the screen. */
  async isAccessible(): Promise<void> {
    await this.page.evaluate(`if (!window.axe) { ${axe.source} }`);
    const rules = { "target-size": { enabled: true } };
    for (const colorScheme of ["light", "dark"] as const) {
      await this.page.emulateMedia({ colorScheme });
      const options = {
        preload: false,
        iframes: false,
        ...(colorScheme === "dark" ? { runOnly: ["color-contrast"] } : { rules }),
      };
      const { violations } = await this.page.evaluate<axe.AxeResults>(`axe.run(${JSON.stringify(options)})`);
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
      assert.deepEqual(found, []);
    }
    await this.page.emulateMedia({ colorScheme: "light" });
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, this.page.viewportSize()?.width);
  }
}
