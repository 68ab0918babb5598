import { Download, FolderArchive } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { NamedText } from "../engine/protocol";
import { fromBase64 } from "../files/bytes";
import { checked, isBroken, outline } from "../state/analysis";
import { attempt } from "../state/notices";
import type { Offer } from "../state/site";
import { design } from "../state/text";
import { view } from "../state/view";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Status } from "../verdict/Status";
import { headlineOf } from "../verdict/headline";
import { DESIGN_FILE, endingOf, papersOf, previewing, save, type Paper } from "./documents";

const SECTIONS: [title: string, offers: Offer[]][] = [
  ["Documents", ["storyboard", "map", "pseudocode", "design"]],
  ["Flowcharts", ["flowcharts"]],
  ["The solution", ["solution"]],
];
const FORMATS: Partial<Record<string, string>> = { docx: "Word", md: "Markdown", drawio: "draw.io", dot: "Graphviz" };

export function DownloadView(): JSX.Element {
  const [current, loads] = [design.value, !isBroken.value];
  const [files, setFiles] = useState<string[] | null>(null);
  useEffect(() => {
    if (loads) attempt(previewing.ask("files", { design: current }).then(setFiles));
    else setFiles([]);
    return () => previewing.cancel();
  }, [current, loads]);
  if (!files) return <div />;

  const papers = papersOf([...files, DESIGN_FILE]);
  const [mark, verdict] = checked.value ? headlineOf(checked.value.verdict) : [];
  return (
    <div class="page">
      <div class="page-head">
        <div>
          <h2>Download</h2>
          <p>
            {papers.length > 0 ? "Each file is made from your design as it is now." : "No downloads are offered here."}
          </p>
        </div>
        {papers.length > 1 && (
          <SaveButton label="Download all as a zip" files={papers.flatMap((paper) => paper.files)} isPrimary />
        )}
      </div>
      {mark !== undefined && mark !== "met" && (
        <div class={`banner ${mark === "error" ? "bad" : ""}`}>
          <Status mark={mark} />
          <p>
            <strong>{verdict}.</strong>{" "}
            {loads ? "Look at what is left before you hand this in." : "The documents need a text that loads."}
          </p>
          <Button label="See why" onClick={() => (view.value = loads ? "draw" : "text")} />
        </div>
      )}
      {SECTIONS.map(([title, offers]) => {
        const shown = offers.flatMap((offer) => papers.filter((paper) => paper.offer === offer));
        return (
          shown.length > 0 && (
            <section key={title} class="part" aria-label={title}>
              <h3>{title}</h3>
              <ul class="papers">
                {shown.map((paper) => (
                  <PaperCard key={paper.title} paper={paper} source={current} />
                ))}
              </ul>
            </section>
          )
        );
      })}
    </div>
  );
}

function SaveButton({ label, files, isPrimary }: { label: string; files: string[]; isPrimary?: boolean }): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  const onClick = (): void => {
    setBusy(true);
    attempt(save(design.value, outline.value?.texts.title ?? "", files).finally(() => setBusy(false)));
  };
  const look = isPrimary
    ? ({ look: "primary", icon: FolderArchive } as const)
    : { icon: Download, title: files.join() };
  return <Button label={label} aria-busy={isBusy} isOff={isBusy} onClick={onClick} {...look} />;
}

/** A picture is shown from a URL, where nothing in it can run. */
function usePreview(source: NamedText, file: string): { picture?: string; text?: string } {
  const [preview, setPreview] = useState<{ picture?: string; text?: string }>({});
  useEffect(() => {
    let picture: string | undefined;
    const load = async (): Promise<void> => {
      if (file === DESIGN_FILE) return setPreview({ text: source.text });
      const { files } = await previewing.ask("render", { design: source, files: [file] });
      const bytes = fromBase64(files[0]?.base64 ?? "");
      if (endingOf(file) !== "svg") return setPreview({ text: new TextDecoder().decode(bytes) });
      picture = URL.createObjectURL(new Blob([bytes], { type: "image/svg+xml" }));
      return setPreview({ picture });
    };
    attempt(load());
    return () => URL.revokeObjectURL(picture ?? "");
  }, [source, file]);
  return preview;
}

function PaperCard({ paper: { title, offer, files }, source }: { paper: Paper; source: NamedText }): JSX.Element {
  const shown =
    files.find((file) => endingOf(file) === "svg") ??
    files.find((file) => endingOf(file) === "pseudo") ??
    files[0] ??
    "";
  const { picture, text } = usePreview(source, offer === "storyboard" ? "map.svg" : shown);
  const [isOpen, setOpen] = useState(false);
  const name = offer === "flowcharts" ? `Flowchart: ${title}` : title;
  const labelOf = (file: string): string =>
    endingOf(file) === "pseudo" ? file : (FORMATS[endingOf(file)] ?? endingOf(file).toUpperCase());
  return (
    <li class="paper">
      {offer === "storyboard" ? (
        <div class="preview" aria-hidden>
          <div class="sheet">
            <strong>{outline.value?.texts.title}</strong>
            <span>{outline.value?.texts.story}</span>
            {picture !== undefined && <img src={picture} alt="" />}
          </div>
        </div>
      ) : (
        <button type="button" class="preview" title={`Look at ${name}`} onClick={() => setOpen(true)}>
          <span class="unseen">Look at {name}</span>
          {picture === undefined ? (
            <span class="excerpt" aria-hidden>
              {text?.slice(0, 900)}
            </span>
          ) : (
            <img src={picture} alt="" />
          )}
        </button>
      )}
      <h4>{title}</h4>
      <div class="formats" role="group" aria-label={`Download ${name}`}>
        {files.map((file) => (
          <SaveButton key={file} label={labelOf(file)} files={[file]} />
        ))}
      </div>
      {isOpen && (
        <Dialog title={name} isWide onClose={() => setOpen(false)}>
          <div class="full-size" role="region" aria-label={shown} tabIndex={0}>
            {picture === undefined ? <pre>{text}</pre> : <img src={picture} alt={name} />}
          </div>
        </Dialog>
      )}
    </li>
  );
}
