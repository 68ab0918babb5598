// What the engine is asked, and what it answers. `src/api/editor` has the same shapes in Rust.

export type Point = readonly [x: number, y: number];
export type Kind = "pitch" | "quest" | "cavern";
export type Severity = "error" | "warning";
type Answer = "yes" | "no" | "unknown";

/** A design or a rules file. */
export interface NamedText {
  name: string;
  text: string;
}

export interface EncodedFile {
  name: string;
  base64: string;
}

/** A room, or a cell of a cavern. */
export interface Place {
  name: string;
  label: string;
  role: "room" | "start" | "villain" | "goal" | "treasure" | "dragon" | "trap";
  centre: Point;
  size: Point;
  known: boolean;
  items: string[];
  villain: string | null;
  type: string | null;
}

export interface Label {
  text: string;
  centre: Point;
  size: Point;
}

export interface Door {
  from: string;
  to: string;
  /** Empty for a rule that moves the player. Its `lock` then holds the rule's name. */
  direction: string;
  back: string | null;
  points: Point[];
  oneWay: boolean;
  stroke: "solid" | "dashed" | "dotted";
  labels: Label[];
  lock: Label | null;
}

export interface GameMap {
  places: Place[];
  doors: Door[];
  /** The tinted cells of regions, each with its top left and bottom right corners. */
  areas: { tint: number; corners: readonly [Point, Point] }[];
  /** The names of regions. */
  captions: Label[];
}

export type Way = "both" | "out" | "in";

export interface Side {
  direction: string;
  opposite: string;
  to: string | null;
  way: Way | null;
  /** The room that is drawn next to this side. */
  neighbour: string | null;
}

export interface Room {
  name: string;
  /** Null for one that changes as the game goes on. */
  description: string | null;
  items: string[];
  line: number;
  sides: Side[];
}

export type TextKey = "title" | "author" | "theme" | "story" | "goal";

export interface Outline {
  kind: Kind;
  texts: Record<TextKey, string>;
  start: string | null;
  villain: { name: string; room: string } | null;
  rooms: Room[];
  freeName: string | null;
  /** What may be written after each key. */
  values: Partial<Record<string, string[]>>;
  map: GameMap;
}

export type Change =
  | { do: "addRoom"; name: string }
  | { do: "renameRoom"; room: string; name: string }
  | { do: "deleteRoom"; room: string }
  | { do: "describe"; room: string; text: string }
  | { do: "join"; from: string; direction: string; to: string; bothWays: boolean }
  | { do: "cut"; from: string; direction: string }
  | { do: "addItem"; room: string; name: string }
  | { do: "renameItem"; item: string; name: string }
  | { do: "removeItem"; room: string; item: string }
  | { do: "setStart"; room: string }
  | { do: "setVillain"; room: string | null }
  | { do: "nameVillain"; name: string }
  | { do: "write"; key: TextKey; text: string };

export interface Step {
  command: string;
  place: string;
  bag: string[];
  said: string;
}

export interface Fix {
  summary: string;
  edits: { from: number; to: number; insert: string }[];
}

export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  help: string;
  line: number;
  from: number;
  to: number;
  rooms: string[];
  fix: Fix | null;
  tour: Step[] | null;
}

export type Mark = "met" | "undecided" | Severity;

export interface Verdict {
  standing: "passed" | "undecided" | "failed";
  summary: string;
  loads: boolean;
  winnable: Answer | null;
  deadEnds: Answer | null;
  checklist: { rule: string; statement: string; mark: Mark }[];
  findings: Finding[];
  undecidedRules: string[];
  notes: string[];
  noVerdict: string | null;
}

export interface Lesson {
  what: string;
  why: string;
  /** A diff. */
  example: string;
}

export interface Schema {
  description?: string;
  type?: string | string[];
  enum?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  then?: Schema;
  else?: Schema;
  $ref?: string;
  definitions?: Record<string, Schema>;
}

export interface About {
  version: string;
  budget: number;
  starters: Record<Kind | "blank", string>;
  schema: Schema;
  ruleLessons: Partial<Record<string, Lesson>>;
  checkLessons: Partial<Record<string, Lesson>>;
  rules: { title: string | null; kind: Kind | null; assignment: string } | { fault: string } | null;
}

export interface ReplyLine {
  tone: "prose" | "title" | "heading" | "status" | "aside" | "refusal" | "victory" | "defeat" | "drawing";
  text: string;
}

export interface Scene {
  reply: ReplyLine[];
  status: "playing" | "won" | "lost";
  hasQuit: boolean;
  wantsGuess: boolean;
  turn: number;
  here: string;
  bag: string[];
  choices: { label: string; line: string }[];
  map: GameMap;
}

export interface Opened {
  name: string;
  format: "design" | "program" | "drawing";
  hasProgram: boolean;
  text: string | null;
  map: GameMap | null;
  asks: "start" | "villain" | null;
  doubt: string | null;
  faults: { message: string; help: string; line: number | null }[];
  notes: string[];
}

export interface PlaytestCheck {
  name: string;
  status: "skipped" | "pass" | "inconclusive" | "fail";
  detail: string;
  line?: number;
  help?: string;
  transcript?: string;
}

export interface ProgramRequest {
  files: EncodedFile[];
  entry: string | null;
  design: NamedText | null;
  rules: NamedText | null;
  milestone: boolean;
  run: boolean;
}

export interface ProgramReport {
  name: string;
  /** Every Python file, of which `name` was run. */
  programs: string[];
  source: string;
  verdict: Verdict;
  playtest: { verdict: PlaytestCheck["status"]; checks: PlaytestCheck[]; notes: string[] } | null;
  wasCompared: boolean;
  /** The program's map, as a design. */
  design: string | null;
}

interface AboutDesign {
  about: [{ rules: NamedText | null }, About];
  outline: [{ design: NamedText }, Outline | null];
  check: [{ design: NamedText; rules: NamedText | null; budget: number; fixes: boolean }, Verdict];
  change: [{ design: NamedText; changes: Change[] }, string];
  win: [{ design: NamedText; budget: number }, { steps: Step[] | null; optimal: boolean }];
  play: [{ design: NamedText; seed: number; lines: string[] }, Scene];
}

interface AboutFiles {
  files: [{ design: NamedText }, string[]];
  render: [{ design: NamedText; files: string[] }, { files: EncodedFile[]; warnings: string[] }];
  open: [{ files: EncodedFile[]; start?: string; villain?: string }, Opened];
  program: [ProgramRequest, ProgramReport];
}

type Exchanges = AboutDesign & AboutFiles;

/** What each of the two engines answers. */
export interface Topics {
  first: keyof AboutDesign;
  second: keyof AboutFiles;
}

export type Topic = keyof Exchanges;
export type Question<T extends Topic> = Exchanges[T][0];
export type Result<T extends Topic> = Exchanges[T][1];
/** `crashed` is set where the engine cannot be asked again. */
export type Reply<R = unknown> = { ok: R } | { error: string; crashed?: true };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
