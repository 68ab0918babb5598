// A link carries a whole design in its fragment, which a browser never sends to the server.
import { fromBase64, toBase64 } from "../files/bytes";

export type Purpose = "edit" | "play";

/** A few bytes can unpack to a great many. */
const MOST_BYTES = 16 << 20;

export async function linkTo(source: string, purpose: Purpose): Promise<string> {
  const packed = new Response(new Blob([source]).stream().pipeThrough(new CompressionStream("deflate")));
  const base64 = toBase64(new Uint8Array(await packed.arrayBuffer()));
  const fragment = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#${purpose}=${fragment}`, location.href).href;
}

export function purposeOfLink(): Purpose | undefined {
  return /^#(edit|play)=/.exec(location.hash)?.[1] as Purpose | undefined;
}

export async function textOfLink(): Promise<string> {
  const fragment = location.hash.slice(location.hash.indexOf("=") + 1);
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      length += chunk.length;
      if (length > MOST_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const packed = new Blob([fromBase64(fragment.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
    return await new Response(packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).text();
  } catch (error) {
    const why = length > MOST_BYTES ? "is too large to open" : "is damaged or cut short. Ask for the whole link again";
    throw new Error(`The design in this link ${why}.`, { cause: error });
  }
}

/** Once a design is kept, a reload should show the work done on it, and not the link again. */
export function forgetLink(): void {
  history.replaceState(null, "", location.pathname + location.search);
}
