// The engine, in workers. A lane answers one request at a time, so slow work gets a lane of its own.
import { download } from "./download";
import { messageOf, type Question, type Reply, type Result, type Topics } from "./protocol";

/** Starting a worker takes about this long, so work that is younger is left to finish. */
const GRACE_MS = 40;

const compiled = new Map<keyof Topics, Promise<WebAssembly.Module>>();

async function compile(engine: keyof Topics): Promise<WebAssembly.Module> {
  try {
    const { body } = await download(ASSETS[engine]);
    // Not every server knows this type of file, and only with it can compiling keep pace with the download.
    return await WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
  } catch (error) {
    compiled.delete(engine);
    throw error;
  }
}

function moduleOf(engine: keyof Topics): Promise<WebAssembly.Module> {
  const module = compiled.get(engine) ?? compile(engine);
  compiled.set(engine, module);
  return module;
}

/** What a request ends with when newer work has taken its place. */
export class Cancelled extends Error {}

interface Job {
  request: object;
  settle: (reply: Reply | Cancelled) => void;
}

export class Lane<E extends keyof Topics> {
  #worker: Worker | undefined;
  #running: Job | undefined;
  #waiting: Job[] = [];

  constructor(private readonly engine: E) {}

  async ask<T extends Topics[E]>(topic: T, question: Question<T>): Promise<Result<T>> {
    const reply = await new Promise<Reply | Cancelled>((settle) => {
      this.#waiting.push({ request: { ask: topic, ...question }, settle });
      void this.#next();
    });
    if (reply instanceof Cancelled) throw reply;
    if ("error" in reply) throw new Error(reply.error);
    return reply.ok as Result<T>;
  }

  /** Gives up every request. A search cannot be interrupted, so its worker is ended. */
  cancel(): void {
    const running = this.#running;
    for (const job of [running, ...this.#waiting.splice(0)]) job?.settle(new Cancelled());
    if (running) {
      setTimeout(() => {
        if (this.#running === running) this.#finish({ error: "", crashed: true });
      }, GRACE_MS);
    }
  }

  async #next(): Promise<void> {
    const module = await moduleOf(this.engine).catch((error: unknown) => {
      for (const job of this.#waiting.splice(0)) job.settle({ error: messageOf(error) });
    });
    if (!module || this.#running) return;
    this.#running = this.#waiting.shift();
    if (!this.#running) return;
    this.#worker ??= this.#start(module);
    this.#worker.postMessage(this.#running.request);
  }

  #start(module: WebAssembly.Module): Worker {
    const worker = new Worker(ASSETS.worker);
    const finish = (reply: Reply): void => {
      if (this.#worker === worker) this.#finish(reply);
    };
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => finish(data));
    worker.addEventListener("error", () =>
      finish({ error: "The engine could not start. Reload the page to try again.", crashed: true }),
    );
    worker.postMessage(module);
    return worker;
  }

  #finish(reply: Reply): void {
    if ("crashed" in reply) {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    this.#running?.settle(reply);
    this.#running = undefined;
    void this.#next();
  }
}

/** For what takes no search: maps, and changes to the text. */
export const quick = new Lane("first");
