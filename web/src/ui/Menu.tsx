// The page has one menu, which opens wherever it is asked for.
import { signal } from "@preact/signals";
import { Check, type LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  /** Set for one of several choices. */
  isChosen?: boolean;
  isDangerous?: boolean;
  startsGroup?: boolean;
  run: () => unknown;
}

interface OpenMenu {
  label: string;
  items: MenuItem[];
  anchor: DOMRect;
  opener: Element | null;
}

const menu = signal<OpenMenu | null>(null);
const MARGIN = 8;

/** It opens under a button, or else at the pointer. */
export function openMenu(
  event: Pick<MouseEvent, "currentTarget" | "clientX" | "clientY">,
  label: string,
  items: MenuItem[],
): void {
  const { currentTarget: target } = event;
  const isButton = target instanceof HTMLButtonElement;
  const anchor = isButton ? target.getBoundingClientRect() : new DOMRect(event.clientX, event.clientY);
  menu.value = { label, items, anchor, opener: isButton ? target : document.activeElement };
}

export function Menu(): JSX.Element | null {
  return menu.value && <Popup {...menu.value} />;
}

function Popup({ label, items, anchor, opener }: OpenMenu): JSX.Element {
  const popup = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = popup.current;
    if (!element) return;
    element.showPopover();
    const [width, height] = [element.offsetWidth, element.offsetHeight];
    const fitsBelow = anchor.bottom + height + MARGIN < innerHeight;
    element.style.left = `${Math.max(MARGIN, Math.min(anchor.left, innerWidth - width - MARGIN))}px`;
    element.style.top = `${Math.max(MARGIN, fitsBelow ? anchor.bottom + 4 : anchor.top - height - 4)}px`;
    element.querySelector("button")?.focus();
  }, [anchor]);

  const close = (): void => {
    if (opener instanceof HTMLElement) opener.focus();
    menu.value = null;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const buttons = [...(popup.current?.querySelectorAll("button") ?? [])];
    const at = buttons.findIndex((button) => button === document.activeElement);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    const startsWithKey = (button: Element): boolean => button.textContent.toLowerCase().startsWith(event.key);
    const byLetter = [...buttons.slice(at + 1), ...buttons].find(startsWithKey);
    if (event.key === "Escape" || event.key === "Tab") close();
    else if (next !== undefined) buttons.at(next % buttons.length)?.focus();
    else if (byLetter) byLetter.focus();
    else return;
    event.preventDefault();
  };
  const onToggle = ({ newState }: { newState: string }): void => {
    if (newState === "closed" && menu.value?.anchor === anchor && !popup.current?.matches(":popover-open")) {
      menu.value = null;
    }
  };
  return (
    <div
      ref={popup}
      class="menu"
      popover="auto"
      role="menu"
      aria-label={label}
      tabIndex={-1}
      {...{ onKeyDown, onToggle }}
    >
      {items.map(({ label: words, icon: Icon, isChosen, isDangerous, startsGroup, run }, index) => (
        <button
          key={index}
          type="button"
          {...(isChosen === undefined ? { role: "menuitem" } : { role: "menuitemradio", "aria-checked": isChosen })}
          data-dangerous={isDangerous}
          data-starts-group={startsGroup}
          onClick={() => (close(), run())}
        >
          {Icon && <Icon aria-hidden />}
          <span>{words}</span>
          {isChosen && <Check aria-hidden />}
        </button>
      ))}
    </div>
  );
}
