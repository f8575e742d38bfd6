import type { SettingFlaw } from "../../sim/search/settings";
import { t } from ".";
import { setting } from "./en/setting";
import { addWords } from "./i18n";
import { list } from "./phrase";
import { duration } from "./time";

addWords("setting", { en: setting, zh: () => import("./zh/setting") });

const MOST_CHARACTERS = 80;

/** `nameOf` names a preset or a setting. By default it is spelt as in files and options. */
export function describeFlaw(flaw: SettingFlaw, nameOf: (id: string) => string = String): string {
  switch (flaw.code) {
    case "out-of-range": {
      const { min, max, isWhole } = flaw.range;
      return t(`setting.flaw.out-of-range.${isWhole ? "whole" : "any"}`, { min, max });
    }
    case "item-out-of-range":
      return t("setting.flaw.item-out-of-range", { min: flaw.range.min, max: flaw.range.max });
    case "unknown-choice": {
      const found = JSON.stringify(flaw.found.slice(0, MOST_CHARACTERS));
      return flaw.suggestion
        ? t("setting.flaw.misspelt", { found, suggestion: flaw.suggestion })
        : t("setting.flaw.unknown-choice", { found, choices: list(flaw.choices, "or") });
    }
    case "below-median":
      return t("setting.flaw.below-median", { median: duration(flaw.medianMs) });
    case "lacks-variable": {
      const { locks, variable } = flaw;
      return t("setting.flaw.lacks-variable", {
        locks: list(locks.map(nameOf)),
        count: locks.length,
        variable: nameOf(variable),
      });
    }
    default:
      return t(`setting.flaw.${flaw.code}`, flaw);
  }
}
