// The files that a person chooses or drops, with any zip unpacked.
import { unzipSync } from "fflate";

import type { EncodedFile } from "../engine/protocol";
import { toBase64 } from "./bytes";

const MOST_MIB = 64;
/** What an editor or an operating system leaves beside a student's work. */
const CLUTTER = /(^|\/)(\.[^/]|__MACOSX\/|__pycache__\/|venv\/|node_modules\/)|\/$/;

export async function readUploads(files: readonly File[]): Promise<EncodedFile[]> {
  let room = MOST_MIB << 20;
  const fits = (size: number): true => {
    room -= size;
    if (room < 0) throw new RangeError(`These files hold more than ${MOST_MIB} MiB, which is too much to open here.`);
    return true;
  };
  const read = async (file: File): Promise<[string, Uint8Array][]> => {
    fits(file.size);
    const buffer = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} could not be read. If it is a folder, choose the files in it, or a zip of it.`);
    });
    const bytes = new Uint8Array(buffer);
    if (!/\.zip$/i.test(file.name)) return [[file.name, bytes]];
    try {
      return Object.entries(unzipSync(bytes, { filter: (it) => !CLUTTER.test(it.name) && fits(it.originalSize) }));
    } catch (error) {
      if (room < 0) throw error;
      throw new Error(`${file.name} could not be unpacked. Unzip it, and choose the files in it.`, { cause: error });
    }
  };
  const all = (await Promise.all(files.map(read))).flat();
  return all.map(([name, bytes]) => ({ name: name.replaceAll("\\", "/"), base64: toBase64(bytes) }));
}

/** Shows the browser's own file chooser. */
export function chooseFiles(use: (files: File[]) => void, accept = ""): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, accept });
  input.addEventListener("change", () => input.files?.length && use([...input.files]));
  input.click();
}
