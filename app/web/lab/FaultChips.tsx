import type { ReactNode } from "react";
import type { Fault } from "../../../sim/faults";
import { t } from "../../words";
import { describeFault } from "../../words/faults";
import { plain } from "../../words/phrase";
import { Icon } from "../ui/Icon";
import { Sentence } from "../ui/Sentence";
import { SheetButton } from "./SheetButton";
import "./lab.css";

const MOST_CHIPS = 6;

interface Props {
  readonly faults: readonly Fault[];
  readonly clients: ReadonlyMap<string, unknown>;
  readonly onRemove: (index: number) => void;
}

export function FaultChips({ faults, clients, onRemove }: Props): ReactNode {
  if (faults.length === 0) return null;
  const chips = faults
    .slice(0, MOST_CHIPS)
    .map((fault, index) => ({ index, words: describeFault(fault, clients) }));
  return (
    <ul className="faults" aria-label={t("page.faults")}>
      {chips.map(({ index, words }) => (
        <li key={index} className="pill chip tone-fault">
          <SheetButton sheet={{ kind: "fault", index }} className="chip-words" title={plain(words)}>
            <Sentence of={words} />
          </SheetButton>
          <button
            type="button"
            aria-label={t("page.removeFault", { fault: words })}
            onClick={() => onRemove(index)}
          >
            <Icon name="close" />
          </button>
        </li>
      ))}
      {faults.length > MOST_CHIPS && (
        <li>
          <SheetButton sheet={{ kind: "settings" }} className="pill tone-fault">
            {t("list.more", { count: faults.length - MOST_CHIPS })}
          </SheetButton>
        </li>
      )}
    </ul>
  );
}
