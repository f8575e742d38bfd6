// A scenario's problems for someone who sees a form, and never the file's field names.
import type { Path, Problem } from "../../sim/scenario/problem";
import { t } from ".";
import { knownLabel } from "./edit";
import { describeProblem } from "./problems";
import { duration } from "./time";

function partName([section, index]: Path): string | undefined {
  switch (section) {
    case "clients":
    case "faults":
      return typeof index === "number"
        ? t(`edit.${section}.numbered`, { number: index + 1 })
        : t(`edit.section.${section}`);
    case "lock":
    case "shop":
    case "network":
    case "redis":
      return t(`edit.section.${section}`);
    case "scripts":
      return t("edit.script", { name: String(index) });
    default:
      return undefined;
  }
}

/** "Fault 2 › Lasts". Empty for a place that only the JSON has. */
function placeName(path: Path): string {
  const labels = path.map((step, at) => typeof step === "string" && knownLabel(path.slice(0, at + 1)));
  return [partName(path), ...labels].filter(Boolean).join(" › ");
}

/** To stand beside the field. */
export function causeInForm(problem: Problem): string {
  switch (problem.code) {
    case "missing":
      return t("edit.problem.missing");
    case "empty-range":
      return t("edit.problem.emptyRange", { least: duration(problem.minMs), most: duration(problem.maxMs) });
    case "unknown-name":
      return t("edit.problem.unknownName", { name: problem.name });
    default:
      return problem.code === "too-small" && problem.of === "array"
        ? t("edit.problem.nobody")
        : describeProblem({ ...problem, path: [], place: undefined });
  }
}

export function describeInForm(problem: Problem): string {
  const field = placeName(problem.path);
  return field ? t("problem.at.field", { field, cause: causeInForm(problem) }) : describeProblem(problem);
}
