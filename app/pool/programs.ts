import type { Program, Scenario } from "../../sim/scenario/schema";

/** The fields of a task's input that hold a scenario, or something that does. */
const HOLDERS = ["scenario", "request", "sale"] as const;

const isScenario = (input: object): input is Scenario => "version" in input;

function* heldBy(input: object): Generator<[field: string, held: object]> {
  for (const field of HOLDERS) {
    const held = Reflect.get(input, field);
    if (typeof held === "object") yield [field, held];
  }
}

/** The scenario that a task runs, or makes its runs of. */
export function scenarioIn(input: unknown): Scenario | undefined {
  if (typeof input !== "object" || input === null) return undefined;
  if (isScenario(input)) return input;
  const [first] = heldBy(input);
  return scenarioIn(first?.[1]);
}

/** A copy of a task's input, with this program in each of its scenarios. */
export function withProgram(input: object, program: Program | undefined): object {
  if (isScenario(input)) return { ...input, program };
  const held = Array.from(heldBy(input), ([field, value]) => [field, withProgram(value, program)]);
  return { ...input, ...Object.fromEntries(held) };
}
