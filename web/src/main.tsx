import { render, type JSX } from "preact";

import { messageOf } from "./engine/protocol";
import { Editor } from "./shell/Editor";
import { Player } from "./shell/Player";
import { startAnalysis } from "./state/analysis";
import { openText, startLibrary } from "./state/library";
import { forgetLink, purposeOfLink, textOfLink } from "./state/link";
import { attempt, complain } from "./state/notices";
import { loadSite } from "./state/site";
import { asDesign } from "./state/text";
import { textExtensions } from "./text/TextPanel";
import { Empty } from "./ui/Empty";

async function takeLink(): Promise<string | undefined> {
  if (purposeOfLink() !== "edit") return undefined;
  const shared = await textOfLink().catch((error: unknown) => (complain(error), undefined));
  forgetLink();
  return shared;
}

async function page(): Promise<JSX.Element> {
  const isPlayer = purposeOfLink() === "play";
  await loadSite();
  addEventListener("hashchange", () => {
    if (isPlayer || purposeOfLink() === "play") location.reload();
    else attempt(takeLink().then((shared) => shared !== undefined && openText(shared)));
  });
  if (isPlayer) return <Player design={asDesign(await textOfLink())} />;
  startLibrary(textExtensions, await takeLink());
  startAnalysis();
  return <Editor />;
}

function show(content: JSX.Element): void {
  document.body.replaceChildren();
  render(content, document.body);
}

page().then(
  (content) => {
    show(content);
    // Without this the editor still works, but only while it is online.
    if ("serviceWorker" in navigator) navigator.serviceWorker.register("offline.js").catch(() => undefined);
  },
  (error: unknown) =>
    show(
      <main>
        <h1 class="unseen">Roomwright</h1>
        <Empty title="This could not be opened">
          {messageOf(error)} <a href="./">Go to the editor.</a>
        </Empty>
      </main>,
    ),
);
