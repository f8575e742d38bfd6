import type { ReactNode } from "react";
import { LIMITS } from "../../../sim/scenario/limits";
import { t } from "../../words";
import { optional, TIME, timeWithin } from "../../words/typed";
import { TypedField } from "../ui/field/TypedField";

const TIME_OR_NONE = optional(TIME);

interface Props {
  readonly name: "ttl" | "work";
  /** Undefined when the scenario has no single value. */
  readonly valueMs: number | undefined;
  readonly minMs: number;
  readonly onChange: (valueMs: number, gesture: symbol) => void;
}

/** A time in the toolbar. */
export function TimeField({ name, valueMs, minMs, onChange }: Props): ReactNode {
  const varies = valueMs === undefined;
  return (
    <TypedField
      isCompact
      // Times that vary could not be put back.
      isLive={!varies}
      name={name}
      label={t(`page.${name}`)}
      help={t("typed.noTime")}
      placeholder={varies ? t("page.varies") : undefined}
      notation={TIME_OR_NONE}
      value={valueMs}
      check={(ms) =>
        ms === undefined ? (varies ? undefined : t("typed.noTime")) : timeWithin(minMs, LIMITS.timeMs)(ms)
      }
      step={(ms = minMs, by) => Math.max(minMs, ms + by)}
      onChange={(ms, gesture) => ms !== undefined && onChange(ms, gesture)}
    />
  );
}
