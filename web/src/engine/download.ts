/** Fetches one of the editor's own files. */
export async function download(path: string): Promise<Response> {
  const what = path.startsWith("assets/") ? "A part of the editor" : path;
  const response = await fetch(path).catch(() => {
    throw new Error(`${what} could not be downloaded. Check your connection, and try again.`);
  });
  if (!response.ok) throw new Error(`${path} could not be downloaded. The server answered ${response.status}.`);
  return response;
}
