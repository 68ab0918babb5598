// The script of the sandboxed frame. It passes one job to a worker, which inherits the frame's limits.
import type { Job, Progress } from "./messages";

addEventListener(
  "message",
  ({ data: job, ports: [port] }: MessageEvent<Job>) => {
    if (!port) return;
    const worker = new Worker(URL.createObjectURL(new Blob([job.script], { type: "text/javascript" })));
    worker.addEventListener("message", ({ data }: MessageEvent<Progress>) => port.postMessage(data));
    worker.addEventListener("error", ({ message }) => port.postMessage({ error: `Python stopped (${message}).` }));
    worker.postMessage(job, [job.engine, job.pyodide, job.library]);
  },
  { once: true },
);
