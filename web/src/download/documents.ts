// The files that a design gives, sorted into what an instructor can offer.
import { zipSync } from "fflate";

import { Lane } from "../engine/lane";
import type { NamedText } from "../engine/protocol";
import { fromBase64, saveFile } from "../files/bytes";
import { notice } from "../state/notices";
import { site, type Offer } from "../state/site";
import { capitalised } from "../ui/words";

/** The same thing in one or more formats. */
export interface Paper {
  title: string;
  offer: Offer;
  files: string[];
}

/** The engine does not make this one, since it is the text itself. */
export const DESIGN_FILE = "design.yaml";
const TITLES: Partial<Record<string, string>> = {
  dependencies: "What unlocks what",
  classes: "Class diagram",
  design: "The design itself",
};
const BEST_FIRST = ["docx", "png", "svg", "html", "md", "drawio", "pseudo", "dot"];

export const previewing = new Lane("second");
const saving = new Lane("second");

export function endingOf(file: string): string {
  return file.slice(file.lastIndexOf(".") + 1);
}

function describe(file: string): [Offer, title: string] {
  const stem = file.slice(0, file.lastIndexOf("."));
  if (stem.startsWith("flow-")) return ["flowcharts", capitalised(stem.slice("flow-".length).replaceAll("-", " "))];
  if (stem === "pseudocode" || endingOf(file) === "pseudo") return ["pseudocode", "Pseudocode"];
  const offer = stem === "storyboard" || stem === "map" || stem === "design" ? stem : "solution";
  return [offer, TITLES[stem] ?? capitalised(stem)];
}

export function papersOf(files: readonly string[]): Paper[] {
  const papers = new Map<string, Paper>();
  for (const file of files) {
    const [offer, title] = describe(file);
    const paper = papers.get(offer + title) ?? { offer, title, files: [] };
    paper.files = [...paper.files, file].toSorted(
      (a, b) => BEST_FIRST.indexOf(endingOf(a)) - BEST_FIRST.indexOf(endingOf(b)),
    );
    if (site.downloads.includes(offer)) papers.set(offer + title, paper);
  }
  return [...papers.values()];
}

/** A title as the name of a file, on any system. */
export function fileNameOf(title: string): string {
  return (
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "design"
  );
}

/** Saves one file as it is, and several as a zip. */
export async function save(design: NamedText, title: string, names: string[]): Promise<void> {
  const stem = fileNameOf(title);
  const wanted = names.filter((name) => name !== DESIGN_FILE);
  const { files, warnings } =
    wanted.length > 0 ? await saving.ask("render", { design, files: wanted }) : { files: [], warnings: [] };
  const contents = files.map(({ name, base64 }) => [name, fromBase64(base64)] as const);
  if (names.includes(DESIGN_FILE)) contents.push([`${stem}.yaml`, new TextEncoder().encode(design.text)]);
  const [only, another] = contents;
  if (only && !another) saveFile(...only);
  else saveFile(`${stem}.zip`, zipSync(Object.fromEntries(contents)));
  if (warnings.length > 0) notice.value = { text: warnings.map(capitalised).join(" "), isProblem: true };
}
