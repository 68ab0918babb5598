import { CircleAlert, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { announcement, notice } from "../state/notices";
import { Button } from "../ui/Button";
import { Prose } from "../ui/words";

const SHOWN_MS = 8000;

export function Notices(): JSX.Element {
  const current = notice.value;
  const dismiss = (): unknown => (notice.value = null);
  useEffect(() => {
    const timer = current && !current.isProblem ? setTimeout(() => (notice.value = null), SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [current]);
  return (
    <>
      <div class="unseen" aria-live="polite">
        {announcement}
      </div>
      <div class="notices" role="alert">
        {current && (
          <div class="notice" data-problem={current.isProblem}>
            {current.isProblem && <CircleAlert aria-hidden />}
            <p>
              <Prose text={current.text} />
            </p>
            {current.action && (
              <Button label={current.action.label} look="quiet" onClick={() => (dismiss(), current.action?.run())} />
            )}
            <Button label="Dismiss" icon={X} look="icon" onClick={dismiss} />
          </div>
        )}
      </div>
    </>
  );
}
