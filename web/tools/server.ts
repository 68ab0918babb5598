// A plain static server on loopback, as any host would be. It adds no header that the editor depends on.
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

export const DIST = path.join(path.dirname(import.meta.dirname), "dist");

const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Site {
  url: string;
  /** The path of each request so far. */
  requests: string[];
  close: () => void;
}

interface Options {
  port?: number;
  /** The path that the folder is served under, which starts and ends with a slash. */
  under?: string;
  /** Files that are served in place of the folder's own. */
  replacing?: Record<string, string>;
}

function contentOf(name: string): Buffer | undefined {
  const file = path.join(DIST, name);
  return file.startsWith(DIST + path.sep) && fs.existsSync(file) && fs.statSync(file).isFile()
    ? fs.readFileSync(file)
    : undefined;
}

export async function serve({ port = 0, under = "/", replacing = {} }: Options = {}): Promise<Site> {
  const [requests, replaced] = [[] as string[], new Map(Object.entries(replacing))];
  const server = http.createServer(({ url = "" }, response) => {
    requests.push(url);
    const name = url.replace(/\?.*/, "").slice(under.length).replaceAll("%20", " ") || "index.html";
    const content = url.startsWith(under) ? (replaced.get(name) ?? contentOf(name)) : undefined;
    if (content === undefined) response.writeHead(404).end("Not found");
    else
      response.writeHead(200, { "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream" }).end(content);
  });
  await new Promise<void>((resolve, reject) => server.on("error", reject).listen(port, "127.0.0.1", resolve));
  const close = (): void => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${under}`, requests, close };
}
