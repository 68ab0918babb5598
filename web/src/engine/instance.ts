// One running copy of the engine. `web/engine/exports.rs` is the other side.
import { messageOf, type Reply } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  buffer(): number;
  answer(): number;
}

export type Engine = (request: object) => Reply;
/** Answers one message of a playtest, or gives null if Python has broken down. */
export type Python = (message: string) => string | null;

export async function instantiate(module: WebAssembly.Module, python: Python = () => null): Promise<Engine> {
  let panic: string | undefined;
  const bytesAt = (address: number, length: number): Uint8Array =>
    new Uint8Array(engine.memory.buffer, address >>> 0, length);
  const read = (address: number, length: number): string => new TextDecoder().decode(bytesAt(address, length));
  const write = (text: string): void => {
    const bytes = new TextEncoder().encode(text);
    bytesAt(engine.reserve(bytes.length), bytes.length).set(bytes);
  };
  const page = {
    python(address: number, length: number): boolean {
      const answer = python(read(address, length));
      if (answer !== null) write(answer);
      return answer !== null;
    },
    seconds: (): number => performance.now() / 1000,
    panicked(address: number, length: number): void {
      panic = read(address, length);
    },
  };
  const engine = (await WebAssembly.instantiate(module, { page })).exports as unknown as Exports;

  return (request) => {
    try {
      // Half of a surrogate pair is no text, and the engine would refuse the whole request.
      write(JSON.stringify(request, (_, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value)));
      const length = engine.answer();
      return JSON.parse(read(engine.buffer(), length)) as Reply;
    } catch (error) {
      return { error: `Roomwright could not finish this (${panic ?? messageOf(error)}).`, crashed: true };
    }
  };
}
