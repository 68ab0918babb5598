import { Check, Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { linkTo, type Purpose } from "../state/link";
import { attempt } from "../state/notices";
import { text } from "../state/text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

export function ShareDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Share this design" onClose={onClose}>
      <Link
        purpose="play"
        title="A link to play"
        about="It opens the game alone, with the map hidden until it is explored."
      />
      <Link
        purpose="edit"
        title="A link to edit"
        about="Whoever opens it gets a copy of their own. Use it to move to another computer, too."
      />
      <p class="hint">The whole design is inside the link, so nothing is uploaded. Later changes need a new link.</p>
    </Dialog>
  );
}

function Link({ purpose, title, about }: { purpose: Purpose; title: string; about: string }): JSX.Element {
  const [source, input] = [text.value, useRef<HTMLInputElement>(null)];
  const [link, setLink] = useState("");
  const [outcome, setOutcome] = useState<"copied" | "selected" | null>(null);
  useEffect(() => attempt(linkTo(source, purpose).then(setLink)), [source, purpose]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      setOutcome("copied");
    } catch {
      input.current?.select();
      setOutcome("selected");
    }
  };
  return (
    <div class="share">
      <h3>{title}</h3>
      <p role="status">{outcome === "selected" ? "This browser will not copy it for you. Press Ctrl+C." : about}</p>
      <input
        ref={input}
        type="text"
        aria-label={title}
        readOnly
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button
        label={outcome === "copied" ? "Copied" : "Copy"}
        icon={outcome === "copied" ? Check : Copy}
        look="primary"
        aria-live="polite"
        onClick={() => void copy()}
      />
    </div>
  );
}
