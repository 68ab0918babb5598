import type { ProgramReport, ProgramRequest, Reply } from "../engine/protocol";

/** All that the sandbox needs, since it can fetch nothing. */
export interface Job {
  script: string;
  engine: ArrayBuffer;
  pyodide: ArrayBuffer;
  library: ArrayBuffer;
  request: ProgramRequest;
}

/** How many commands have been tried, and at last the reply. */
export type Progress = { tried: number } | Reply<ProgramReport>;
