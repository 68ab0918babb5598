// A game in progress. The engine keeps nothing, so each line is sent with all those before it.
import { signal } from "@preact/signals";

import { Lane } from "../engine/lane";
import { messageOf, type NamedText, type ReplyLine, type Scene } from "../engine/protocol";
import { complain } from "../state/notices";

export interface Game {
  design: NamedText;
  seed: number;
  lines: string[];
  log: { said: string | null; reply: ReplyLine[] }[];
  scene: Scene;
}

export const game = signal<Game | null>(null);
/** Why the game could not start. */
export const refusal = signal<string | null>(null);
export const isThinking = signal(false);

const playing = new Lane("first");
let queue: Promise<void> = Promise.resolve();

function inOrder(work: () => Promise<void>): void {
  queue = queue.then(async () => {
    isThinking.value = true;
    await work().catch(complain);
    isThinking.value = false;
  });
}

export function start(design: NamedText): void {
  playing.cancel();
  if (game.value?.design.text !== design.text) game.value = null;
  refusal.value = null;
  inOrder(async () => {
    const seed = Math.floor(Math.random() * 1_000_000);
    try {
      const scene = await playing.ask("play", { design, seed, lines: [] });
      game.value = { design, seed, lines: [], log: [{ said: null, reply: scene.reply }], scene };
    } catch (error) {
      [game.value, refusal.value] = [null, messageOf(error) || null];
    }
  });
}

/** `said` is what the transcript shows, where a button stands for the line. */
export function type(line: string, said = line): void {
  inOrder(async () => {
    if (!game.value) return;
    const { design, seed, lines, log, scene: before } = game.value;
    const scene = await playing.ask("play", { design, seed, lines: [...lines, line] });
    // A hint is a search that changes nothing, so it need not be made again for every later line.
    const wasHint = line === "hint" && scene.turn === before.turn;
    game.value = {
      design,
      seed,
      lines: wasHint ? lines : [...lines, line],
      log: [...log, { said, reply: scene.reply }],
      scene,
    };
  });
}
