// One playtest. The engine and Python share this thread, so that the engine can call Python and wait for the answer.
import { loadPyodide } from "pyodide";
import lock from "pyodide/pyodide-lock.json";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

import { instantiate, type Python } from "../engine/instance";
import { messageOf, type Reply } from "../engine/protocol";
import driver from "./driver.py?text";
import type { Job } from "./messages";

const SIGINT = 2;
const PROGRESS_MS = 100;

/**
 * Python polls this for signals. With no second thread to write to it, it gives one every so often by itself, and the
 * harness's watchdog then looks at the clock.
 */
let polls = 0;
const interrupts = {
  get 0(): number {
    return ++polls % 8192 === 0 ? SIGINT : 0;
  },
  set 0(_: number) {},
};

async function startPython({ pyodide: module, library }: Job): Promise<Python> {
  // Pyodide fetches its two files, and here nothing can be fetched.
  globalThis.fetch = async (url) => {
    const isModule = url instanceof URL && url.pathname.endsWith(".wasm");
    return new Response(isModule ? module : library, { headers: { "Content-Type": "application/wasm" } });
  };
  const pyodide = await loadPyodide({
    indexURL: "memory://pyodide/",
    lockFileContents: JSON.stringify({ info: lock.info, packages: {} }),
    createPyodideModule,
    jsglobals: {},
    env: { PYTHONHASHSEED: "0" },
  });
  const answer = pyodide.runPython(`${driver}\nanswer`) as (message: string) => string;
  pyodide.setInterruptBuffer(interrupts as unknown as Uint8Array);
  let [tried, reported] = [0, 0];
  return (message) => {
    if (performance.now() - reported > PROGRESS_MS) {
      reported = performance.now();
      postMessage({ tried });
    }
    try {
      const report = answer(message);
      tried++;
      return report;
    } catch {
      return null;
    }
  };
}

async function playtest(job: Job): Promise<Reply> {
  const [module, python] = await Promise.all([WebAssembly.compile(job.engine), startPython(job)]);
  return (await instantiate(module, python))({ ask: "program", ...job.request });
}

addEventListener("message", ({ data }: MessageEvent<Job>) => {
  playtest(data).then(
    (reply) => postMessage(reply),
    (error: unknown) => postMessage({ error: `Python could not start in this browser (${messageOf(error)}).` }),
  );
});
