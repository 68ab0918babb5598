// The notices that go with a copy of the editor.
import fs from "node:fs";
import path from "node:path";

const OWN = {
  "Roomwright, under this licence or Apache-2.0. Its Cargo.lock lists the Rust libraries in the engine": "LICENSE-MIT",
  "The DejaVu font": "src/output/render/fonts/LICENSE",
  "The SCOWL word list": "src/formats/caution/LICENSE",
};

/** `inputs` are the files that were bundled, from `root`. */
export function licences(root: string, inputs: Iterable<string>): string {
  const read = (...parts: string[]): string => fs.readFileSync(path.join(root, ...parts), "utf8");
  const folders = new Set([...inputs].flatMap((input) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const packages = [...folders].toSorted().map((folder) => {
    const { name, version, license, homepage } = JSON.parse(read(folder, "package.json")) as Record<string, string>;
    const file = fs.readdirSync(path.join(root, folder)).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file === undefined ? `See ${homepage}\n` : read(folder, file)}`;
  });
  const own = Object.entries(OWN).map(([title, file]) => `${title}\n\n${read("..", file)}`);
  return [...own, ...packages].join(`\n${"-".repeat(80)}\n\n`);
}
