import { type ReactNode, useEffect } from "react";
import { t } from "../../words";
import { Button } from "../ui/Button";
import "../../words/share";
import { useMode } from "../real/mode";
import "./share.css";

const SHOWN_MS = 3000;

/** What came of copying. `text` is null if the scenario is too large for a link. */
export interface Copy {
  readonly text: string | null;
  readonly isCopied: boolean;
}

export async function copied(text: string | null): Promise<Copy> {
  try {
    if (text !== null) await navigator.clipboard.writeText(text);
    return { text, isCopied: text !== null };
  } catch {
    // Plain HTTP has no clipboard, and a browser may refuse it anywhere.
    return { text, isCopied: false };
  }
}

const focus = (input: HTMLInputElement | null): void => input?.focus();

/** What could not be copied, to be copied by hand. */
export function Uncopied({ text }: Pick<Copy, "text">): ReactNode {
  if (text === null) return <p>{t("share.copy.tooLarge")}</p>;
  return (
    <label className="uncopied">
      {t("share.copy.byHand")}
      <input key={text} ref={focus} readOnly value={text} onFocus={({ target }) => target.select()} />
    </label>
  );
}

export function CopyReport({
  copy,
  onClose,
}: {
  readonly copy: Copy;
  readonly onClose: () => void;
}): ReactNode {
  const isReal = useMode((mode) => mode.isReal);
  useEffect(() => {
    const timer = copy.isCopied ? setTimeout(onClose, SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [copy, onClose]);

  if (copy.isCopied)
    return <p className="card drop-down">{t(isReal ? "share.copy.simulated" : "share.copy.done")}</p>;
  return (
    <div className="card drop-down">
      <Uncopied text={copy.text} />
      <Button onClick={onClose}>{t("page.dismiss")}</Button>
    </div>
  );
}
