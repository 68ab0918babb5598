// Builds `dist` from `src`, `public` and the engines. Usage: tsx tools/build.ts FOLDER_OF_ENGINES
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

import * as esbuild from "esbuild";

import { licences } from "./licences";

const root = path.dirname(import.meta.dirname);
const dist = path.join(root, "dist");
const bundled = new Set<string>();

/** `import text from "./file?text"` */
const asText: esbuild.Plugin = {
  name: "text",
  setup(build) {
    build.onLoad({ filter: /\.(css|py)$/ }, ({ path: file, suffix }) =>
      suffix === "?text" ? { contents: fs.readFileSync(file), loader: "text" } : undefined,
    );
  },
};

function hashOf(content: string | Uint8Array, encoding: "hex" | "base64" = "hex"): string {
  return createHash("sha256").update(content).digest(encoding);
}

/** Writes a file under a name that changes with its content, and gives its path. */
function asset(name: string, content: string | Uint8Array): string {
  const file = `assets/${name.replace(/\.\w+$/, `-${hashOf(content).slice(0, 10)}$&`)}`;
  fs.writeFileSync(path.join(dist, file), content);
  return file;
}

async function bundle(entry: string, constants: Record<string, unknown> = {}): Promise<esbuild.OutputFile[]> {
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: root,
    entryPoints: [`src/${entry}`],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    outdir: "dist/assets",
    format: "iife",
    target: ["chrome123", "firefox128", "safari17.5"],
    loader: { ".woff2": "file" },
    plugins: [asText],
    // Pyodide names these, and uses them only in Node.js.
    external: ["node:*", "ws"],
    define: {
      "import.meta.url": '""',
      ...Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    },
  });
  for (const input of Object.keys(metafile.inputs)) bundled.add(input);
  return outputFiles;
}

async function script(entry: string, constants: Record<string, unknown> = {}): Promise<string> {
  return (await bundle(entry, constants)).map((file) => file.text).join("");
}

function ofPyodide(name: string): string {
  return asset(name, fs.readFileSync(path.join(root, "node_modules/pyodide", name)));
}

function ofEngines(name: string): string {
  return asset(name, fs.readFileSync(path.join(process.argv[2] ?? "", name)));
}

fs.rmSync(dist, { recursive: true, force: true });
fs.cpSync(path.join(root, "public"), dist, { recursive: true });
fs.mkdirSync(path.join(dist, "assets"));

const assets = {
  first: ofEngines("first_engine.wasm"),
  second: ofEngines("second_engine.wasm"),
  worker: asset("engine.js", await script("engine/worker.ts")),
  python: asset("python.js", await script("python/worker.ts")),
  pyodide: ofPyodide("pyodide.asm.wasm"),
  library: ofPyodide("python_stdlib.zip"),
};
const frameScript = await script("python/frame.ts");
const main = asset("editor.js", await script("main.tsx", { ASSETS: assets, FRAME_SCRIPT: frameScript }));
const styles = await bundle("styles/index.css");
const sheet = asset("editor.css", styles.find((file) => file.path.endsWith(".css"))?.contents ?? "");
const fonts = styles.filter((file) => file.path.endsWith(".woff2"));
for (const font of fonts) fs.writeFileSync(font.path, font.contents);

const policy = [
  "default-src 'none'",
  `script-src 'self' 'wasm-unsafe-eval' 'sha256-${hashOf(frameScript, "base64")}'`,
  "worker-src 'self' blob:",
  "connect-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");
const parts: Record<string, string> = { policy, styles: sheet, script: main, engine: assets.first };
const page = fs.readFileSync(path.join(root, "src/index.html"), "utf8");
fs.writeFileSync(
  path.join(dist, "index.html"),
  page.replaceAll(/\{(\w+)\}/g, (_, name: string) => parts[name] ?? ""),
);

const shell = [
  main,
  sheet,
  assets.first,
  assets.second,
  assets.worker,
  "icon.svg",
  ...fonts.map((font) => `assets/${path.basename(font.path)}`),
];
fs.writeFileSync(
  path.join(dist, "offline.js"),
  await script("offline/worker.ts", { SHELL: shell, VERSION: hashOf(shell.join()) }),
);
fs.writeFileSync(path.join(dist, "licences.txt"), licences(root, bundled));
