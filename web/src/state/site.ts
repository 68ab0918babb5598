// What is fixed once the page has loaded: the instructor's settings, and what the engine says of itself.
import { download } from "../engine/download";
import { quick } from "../engine/lane";
import { messageOf, type About, type NamedText } from "../engine/protocol";

export const OFFERS = ["storyboard", "map", "pseudocode", "flowcharts", "solution", "design"] as const;
export type Offer = (typeof OFFERS)[number];

interface Settings {
  rules: NamedText | null;
  downloads: readonly Offer[];
}

interface Site extends Settings {
  about: About;
  /** What is wrong with the settings or the rules, which are then not used. */
  fault: string | null;
}

export let site: Site;

export async function loadSite(): Promise<void> {
  let fault: string | null = null;
  const settings: Settings = { rules: null, downloads: [] };
  try {
    const { rules, downloads } = parseSettings(await (await download("settings.json")).text());
    settings.downloads = downloads;
    if (rules !== null) settings.rules = { name: rules, text: await (await download(rules)).text() };
  } catch (error) {
    fault = messageOf(error);
  }
  const about = await quick.ask("about", { rules: settings.rules });
  if (about.rules && "fault" in about.rules) [fault, settings.rules] = [`${about.rules.fault}.`, null];
  site = { ...settings, about, fault };
}

function parseSettings(text: string): { rules: string | null; downloads: readonly Offer[] } {
  let parsed: Record<string, unknown>;
  try {
    parsed = { ...(JSON.parse(text) as object) };
  } catch (error) {
    throw new Error(`settings.json is not valid JSON: ${messageOf(error)}.`, { cause: error });
  }
  const { rules = null, downloads = OFFERS, ...others } = parsed;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) throw new Error(`settings.json has "${unknown}". It takes "rules" and "downloads".`);
  if (rules !== null && typeof rules !== "string") throw new Error(`"rules" in settings.json must name a file.`);
  const isOffer = (name: unknown): name is Offer => OFFERS.some((offer) => offer === name);
  if (!Array.isArray(downloads) || !downloads.every(isOffer)) {
    throw new Error(`"downloads" in settings.json must be a list of some of these: ${OFFERS.join(", ")}.`);
  }
  return { rules, downloads };
}

/** The instructor's rules, if they are in use. */
export function courseRules(): Extract<About["rules"], { assignment: string }> | null {
  const { rules } = site.about;
  return rules && "assignment" in rules ? rules : null;
}
