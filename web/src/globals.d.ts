/** Where `tools/build.ts` put each file that the page loads later. */
declare const ASSETS: Record<"first" | "second" | "worker" | "python" | "pyodide" | "library", string>;
/** The script of the frame that Python runs in. The page's content security policy allows it by its hash. */
declare const FRAME_SCRIPT: string;

declare module "*.css";

declare module "*?text" {
  const text: string;
  export default text;
}

declare module "pyodide/pyodide.asm.mjs" {
  const create: NonNullable<NonNullable<Parameters<typeof import("pyodide").loadPyodide>[0]>["createPyodideModule"]>;
  export default create;
}
