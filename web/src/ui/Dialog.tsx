import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

import { Button } from "./Button";

interface Props {
  title: string;
  isWide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, isWide, onClose, children }: Props): JSX.Element {
  const [dialog, heading] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element?.showModal();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, [dialog]);
  return (
    <dialog ref={dialog} class={isWide ? "wide" : ""} aria-labelledby={heading} closedby="any" onCancel={onClose}>
      <div class="dialog-head">
        <h2 id={heading}>{title}</h2>
        <Button label="Close" icon={X} look="icon" onClick={onClose} />
      </div>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}
