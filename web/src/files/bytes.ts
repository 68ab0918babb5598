const CHUNK = 0x8000;

export function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += CHUNK) binary += String.fromCodePoint(...bytes.subarray(at, at + CHUNK));
  return btoa(binary);
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  return new Uint8Array(binary.length).map((_, at) => binary.codePointAt(at) ?? 0);
}

/** Hands a file to the browser's downloads. */
export function saveFile(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  [link.href, link.download] = [URL.createObjectURL(new Blob([content], { type: "application/octet-stream" })), name];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
