// The first message is the compiled engine. Each later one is a request, and gets one reply.
import { instantiate, type Engine } from "./instance";
import { messageOf } from "./protocol";

let engine: Promise<Engine> | undefined;

addEventListener("message", ({ data }: MessageEvent<object>) => {
  if (!engine) {
    engine = instantiate(data as WebAssembly.Module);
    return;
  }
  engine.then(
    (answer) => postMessage(answer(data)),
    (error: unknown) => postMessage({ error: `The engine could not start (${messageOf(error)}).`, crashed: true }),
  );
});
