import { serve } from "./server";

// Saved designs belong to an address, so the port stays the same from one run to the next.
const port = Number(process.env.PORT ?? 8417);
try {
  console.log(`The editor is at ${(await serve({ port })).url} until you press Ctrl-C.`);
} catch {
  console.error(`Port ${port} cannot be used. Is the editor running already? Set PORT to choose another.`);
  process.exitCode = 1;
}
