import { findNodeAtLocation, getNodeValue, type Node, parseTree } from "jsonc-parser";
import { LIMITS } from "./limits";
import { meaningProblems } from "./meaning";
import { dotted, type Flaw, type Path, type Problem } from "./problem";
import { programProblems } from "./program";
import { type Scenario, type ScenarioFile, scenarioSchema } from "./schema";
import { shapeProblems, valueAt } from "./shape";
import { findSyntaxProblem, JSONC, placeAt } from "./syntax";
import { VERSION } from "./versions";

export type Reading =
  | { readonly ok: true; readonly scenario: Scenario; readonly file: ScenarioFile }
  | { readonly ok: false; readonly problems: Problem[] };

/** For a flaw of the scenario as a whole. */
export const refusal = (flaw: Flaw): Reading => ({ ok: false, problems: [{ ...flaw, path: [] }] });

/** The first few problems, one for each field. */
function firstFew(problems: Iterable<Problem>): Problem[] {
  const byField = new Map<string, Problem>();
  for (const problem of problems) {
    // Of a number's several bounds, the narrowest is reported last.
    byField.set(dotted(problem.path), problem);
    if (byField.size >= LIMITS.problems) break;
  }
  // A misspelt field is not also missing.
  for (const problem of byField.values()) {
    if (problem.code !== "unknown-field" || problem.suggestion === undefined) continue;
    const meant = dotted([...problem.path.slice(0, -1), problem.suggestion]);
    if (byField.get(meant)?.code === "missing") byField.delete(meant);
  }
  return [...byField.values()];
}

/** A reason not to look at the fields one by one. */
function findOverridingProblem(value: unknown): Problem | undefined {
  const version = valueAt(value, ["version"]);
  if (typeof version === "number" && version > VERSION)
    return { code: "newer-version", found: version, path: ["version"] };
  for (const field of ["clients", "faults"] as const) {
    const items = valueAt(value, [field]);
    if (Array.isArray(items) && items.length > LIMITS[field]) {
      return { code: "too-big", of: "array", limit: LIMITS[field], path: [field] };
    }
  }
  return undefined;
}

/** Checks a value from outside, and fills in its defaults. */
export function validateScenario(value: unknown): Reading {
  const overriding = findOverridingProblem(value);
  if (overriding) return { ok: false, problems: [overriding] };

  let parsed: ReturnType<typeof scenarioSchema.safeParse>;
  try {
    parsed = scenarioSchema.safeParse(value);
  } catch (error) {
    // zod passes its issues around as arguments, so some 100,000 of them overflow the stack.
    if (error instanceof RangeError) return refusal({ code: "countless" });
    throw error;
  }
  if (!parsed.success) return { ok: false, problems: firstFew(shapeProblems(value, parsed.error.issues)) };

  const file = value as ScenarioFile;
  const problems = firstFew(meaningProblems(parsed.data, file)).concat([
    ...programProblems(parsed.data.program),
  ]);
  return problems.length > 0 ? { ok: false, problems } : { ok: true, scenario: parsed.data, file };
}

/** Where the field at `path` starts or, if it is missing, the object that lacks it. */
function offsetOf(tree: Node, path: Path): number {
  const node = findNodeAtLocation(tree, [...path]);
  if (!node) return offsetOf(tree, path.slice(0, -1));
  return (node.parent?.type === "property" ? node.parent : node).offset;
}

/** Reads a scenario as people type it: JSON, with comments and trailing commas allowed. Never throws. */
export function readScenario(source: string): Reading {
  // No character takes less than a byte, so a text that is refused here is surely too large.
  if (source.length > LIMITS.fileBytes) return refusal({ code: "too-large", maxBytes: LIMITS.fileBytes });
  const text = source.replace(/^\uFEFF/, "");
  const syntaxProblem = findSyntaxProblem(text);
  if (syntaxProblem) return { ok: false, problems: [syntaxProblem] };

  const tree = parseTree(text, [], JSONC) as Node;
  const reading = validateScenario(getNodeValue(tree));
  if (reading.ok) return reading;
  const problems = reading.problems
    .map((problem) => ({ problem, offset: offsetOf(tree, problem.path) }))
    .sort((one, other) => one.offset - other.offset)
    .map(({ problem, offset }) => ({ ...problem, place: placeAt(text, offset) }));
  return { ok: false, problems };
}
