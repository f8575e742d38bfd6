import type { core } from "zod/mini";
import { getOrAdd } from "../collections";
import { dotted, type Path } from "./problem";
import { scenarioSchema } from "./schema";

/** Stands for any list index. */
const ANY_INDEX = 0;

/** One kind of object that the schema allows. */
interface Section {
  readonly path: Path;
  readonly fields: readonly string[];
  /** The `type` that selects it, among faults. */
  readonly type?: unknown;
}

const defOf = (schema: core.$ZodType): core.$ZodTypes["_zod"]["def"] => (schema as core.$ZodTypes)._zod.def;

function* sectionsOf(schema: core.$ZodType, path: Path): Generator<Section> {
  const def = defOf(schema);
  if ("innerType" in def) yield* sectionsOf(def.innerType, path);
  else if (def.type === "array") yield* sectionsOf(def.element, [...path, ANY_INDEX]);
  else if (def.type === "union") for (const option of def.options) yield* sectionsOf(option, path);
  else if (def.type === "object") {
    // A workload has a `type` too, but the same fields whichever it is.
    const types = [...(def.shape.type?._zod.values ?? [])];
    const type = types.length === 1 ? types[0] : undefined;
    yield { path, fields: Object.keys(def.shape), type };
    for (const [field, inner] of Object.entries(def.shape)) yield* sectionsOf(inner, [...path, field]);
  } else if (def.type === "record") {
    const fields = [...(def.keyType._zod.values ?? [])].map(String);
    yield { path, fields };
    for (const field of fields) yield* sectionsOf(def.valueType, [...path, field]);
  }
}

export const allSections = (): Section[] => [...sectionsOf(scenarioSchema, [])];

const isAt = (section: Section, path: Path): boolean =>
  section.path.length === path.length &&
  path.every((step, index) => section.path[index] === (typeof step === "number" ? ANY_INDEX : step));

/** The fields that the object at `path` may have, given its own `type` field. */
export const fieldsAt = (path: Path, type: unknown): string[] =>
  allSections()
    .filter((section) => isAt(section, path) && (section.type === undefined || section.type === type))
    .flatMap((section) => section.fields);

/** Every field that is known somewhere other than at `path`, with its dotted names there. */
export function fieldsAwayFrom(path: Path): Map<string, Set<string>> {
  const homes = new Map<string, Set<string>>();
  // A fix repeats the scenario's own fields, which are the likelier meaning anywhere outside it.
  const isLikely = (section: Section): boolean =>
    path[0] === "fix" || section.path[0] !== "fix" || section.path.length === 1;
  for (const section of allSections().filter((other) => !isAt(other, path) && isLikely(other))) {
    for (const field of section.fields) {
      getOrAdd(homes, field, () => new Set()).add(dotted([...section.path, field]));
    }
  }
  return homes;
}
