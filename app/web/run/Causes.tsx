import type { ReactNode } from "react";
import type { Cause } from "../../../sim/story/why/explain";
import { t } from "../../words";
import { describeCause } from "../../words/causes";
import { plain } from "../../words/phrase";
import { Sentence } from "../ui/Sentence";

interface Props {
  readonly causes: readonly Cause[];
  /** Without it, the links are only to be read. */
  readonly onSeek?: (event: number) => void;
}

/** A chain of causes. Each link moves the cursor. */
export function Causes({ causes, onSeek }: Props): ReactNode {
  if (causes.length === 0) return null;
  const links = causes.map((cause) => ({ cause, words: describeCause(cause) }));
  return (
    <>
      <span className="because">{t("page.because")}</span>
      <ol className="causes" aria-label={t("page.causes")}>
        {links.map(({ cause, words }) => (
          <li key={`${cause.event} ${plain(words)}`}>
            <button
              type="button"
              className={`pill ${cause.kind === "fault" ? "tone-fault" : "tone-text"}`}
              disabled={onSeek === undefined}
              onClick={() => onSeek?.(cause.event)}
            >
              <Sentence of={words} />
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}
