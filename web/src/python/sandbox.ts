// Runs a student's program where it can reach nothing. The frame has an origin of its own, so it has no storage, and
// its content security policy allows no request at all.
import { download } from "../engine/download";
import { Cancelled } from "../engine/lane";
import type { ProgramReport, ProgramRequest } from "../engine/protocol";
import type { Job, Progress } from "./messages";

// A script must also be allowed by the page's own policy, which names the one that is in the frame.
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";
/** The harness stops a loop by itself. One long step, such as a huge power, can only be stopped from here. */
const SILENCE_SECONDS = 45;

async function bytesOf(path: string): Promise<ArrayBuffer> {
  return (await download(path)).arrayBuffer();
}

export async function runInSandbox(
  request: ProgramRequest,
  onProgress: (tried: number) => void,
  stop: AbortSignal,
): Promise<ProgramReport> {
  const [script, engine, pyodide, library] = await Promise.all([
    download(ASSETS.python).then((response) => response.text()),
    bytesOf(ASSETS.second),
    bytesOf(ASSETS.pyodide),
    bytesOf(ASSETS.library),
  ]);
  if (stop.aborted) throw new Cancelled();
  const job: Job = { script, engine, pyodide, library, request };
  const { port1: ours, port2: theirs } = new MessageChannel();
  const frame = document.createElement("iframe");
  frame.hidden = true;
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${FRAME_SCRIPT}</script>`;
  frame.addEventListener("load", () => frame.contentWindow?.postMessage(job, "*", [theirs, engine, pyodide, library]));
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    return await new Promise((resolve, reject) => {
      const giveUp = (): void =>
        reject(new Error(`The program gave no answer for ${SILENCE_SECONDS} seconds, so it was stopped.`));
      ours.addEventListener("message", ({ data }: MessageEvent<Progress>) => {
        clearTimeout(timer);
        if ("tried" in data) {
          timer = setTimeout(giveUp, SILENCE_SECONDS * 1000);
          onProgress(data.tried);
        } else if ("ok" in data) resolve(data.ok);
        else reject(new Error(data.error));
      });
      ours.start();
      stop.addEventListener("abort", () => reject(new Cancelled()));
      document.body.append(frame);
    });
  } finally {
    clearTimeout(timer);
    ours.close();
    frame.remove();
  }
}
