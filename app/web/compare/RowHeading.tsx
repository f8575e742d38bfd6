import type { ReactNode } from "react";
import type { Preset } from "../../../sim/names";
import type { Row } from "../../../sim/scenario/rows";
import { t } from "../../words";
import "../../words/code";
import { rowName, rowSettings } from "../../words/compare";
import { list, plain } from "../../words/phrase";
import { presetSummary } from "../../words/presets";
import { PresetOptions } from "../lab/PresetOptions";
import { SheetButton } from "../lab/SheetButton";
import { Icon } from "../ui/Icon";

interface Props {
  readonly row: Row;
  readonly index: number;
  readonly onChange: (row: Row) => void;
  readonly onOpen: () => void;
  /** Absent when no row can be spared. */
  readonly onRemove?: () => void;
}

export function RowHeading({ row, index, onChange, onOpen, onRemove }: Props): ReactNode {
  const name = rowName(row);
  const settings = rowSettings(row);
  return (
    <>
      <select
        aria-label={t("compare.page.rowLock", { place: index + 1 })}
        title={presetSummary(row.lock.preset)}
        value={row.lock.preset}
        onChange={({ target }) => onChange({ ...row, lock: { ...row.lock, preset: target.value as Preset } })}
      >
        <PresetOptions />
      </select>
      {settings.length > 0 && <p className="own-settings">{plain(list(settings))}</p>}
      <div className="row-actions">
        <button type="button" aria-label={t("compare.page.openRow", { name })} onClick={onOpen}>
          {t("compare.page.open")}
        </button>
        {row.lock.preset === "program" && (
          <SheetButton sheet={{ kind: "code" }} className="">
            {t("code.title")}
          </SheetButton>
        )}
        <SheetButton
          sheet={{ kind: "row", index }}
          className=""
          aria-label={t("compare.page.settingsOf", { name })}
        >
          {t("compare.page.settings")}
        </SheetButton>
        {onRemove && (
          <button type="button" aria-label={t("compare.page.remove", { name })} onClick={onRemove}>
            <Icon name="close" />
          </button>
        )}
      </div>
    </>
  );
}
