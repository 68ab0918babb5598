import type { LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes, JSX } from "preact";

interface Props extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "icon" | "class"> {
  label: string;
  icon?: LucideIcon;
  /** `icon` hides the label from the eye, and `narrow` does so on a narrow screen. */
  look?: "primary" | "plain" | "quiet" | "icon" | "narrow";
  /** Unlike `disabled`, it does not take the keyboard's focus away. */
  isOff?: boolean;
}

export function Button({ label, icon: Icon, look = "plain", isOff, onClick, ...rest }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={`button ${look}`}
      title={look === "icon" ? label : undefined}
      aria-disabled={isOff}
      onClick={isOff ? undefined : onClick}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      <span>{label}</span>
    </button>
  );
}
