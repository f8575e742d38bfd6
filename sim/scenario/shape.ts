import type { core } from "zod/mini";
import { fieldsAt, fieldsAwayFrom } from "./fields";
import type { Flaw, Path, Problem, ValueType } from "./problem";
import { suggest } from "./suggest";

type Issue = core.$ZodIssue;

export const valueAt = (root: unknown, path: Path): unknown =>
  path.reduce((value: unknown, step) => (value as Record<string, unknown> | null | undefined)?.[step], root);

const JSON_TYPES: Readonly<Record<string, ValueType>> = {
  int: "number",
  number: "number",
  string: "string",
  boolean: "boolean",
  array: "array",
  tuple: "array",
  null: "null",
};

/** Translates the type names of zod and of `typeof`. */
const jsonType = (name: string): ValueType => JSON_TYPES[name] ?? "object";

const typeOf = (value: unknown): ValueType =>
  jsonType(value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

function typeFlaw(value: unknown, expected: readonly ValueType[]): Flaw {
  if (typeof value === "string") {
    const meant = /^-?\d+$/.test(value) ? "number" : /^(true|false)$/.test(value) ? "boolean" : "string";
    if (meant !== "string" && expected.includes(meant)) return { code: "quoted", found: value };
    if (expected.includes("number") && /\p{Nd}/u.test(value)) return { code: "worded", found: value };
  }
  if (typeof value === "number" && expected.includes("number")) {
    return Number.isFinite(value) ? { code: "fraction", found: value } : { code: "invalid" };
  }
  return { code: "wrong-type", expected, found: typeOf(value) };
}

function choiceFlaw(value: unknown, allowed: readonly unknown[]): Flaw {
  const type = typeOf(allowed[0]);
  if (typeOf(value) !== type) return typeFlaw(value, [type]);
  const found = String(value);
  const choices = allowed.map(String);
  return { code: "unknown-choice", found, choices, suggestion: suggest(found, choices) };
}

function fieldFlaw(root: unknown, path: Path, field: string): Flaw {
  const known = fieldsAt(path, valueAt(root, [...path, "type"]));
  const suggestion = suggest(field, known);
  const away = fieldsAwayFrom(path);
  const homes = away.get(away.has(field) ? field : (suggest(field, [...away.keys()]) ?? field));
  return homes && !suggestion
    ? { code: "misplaced-field", field, homes: [...homes] }
    : { code: "unknown-field", field, known, suggestion };
}

/** The values that an enum, a literal or a fault's `type` would have taken. */
function choicesOf(issue: Issue): readonly unknown[] | undefined {
  if (issue.code === "invalid_value") return issue.values;
  return issue.code === "invalid_union" && "options" in issue ? issue.options : undefined;
}

/** The type that one side of a union wanted the whole value to have, if it complained of that. */
function typeWanted(issues: readonly Issue[]): ValueType | undefined {
  const [first] = issues;
  if (first?.path.length !== 0) return undefined;
  if (first.code === "invalid_value") return typeOf(first.values[0]);
  return first.code === "invalid_type" ? jsonType(first.expected) : undefined;
}

function* explain(root: unknown, issue: Issue, path: Path): Generator<Problem> {
  const value = valueAt(root, path);
  const choices = choicesOf(issue);
  if (value === undefined && path.length > 0) {
    yield { code: "missing", field: String(path.at(-1)), choices: choices?.map(String) ?? [], path };
  } else if (choices) {
    yield { ...choiceFlaw(value, choices), path };
  } else if (issue.code === "invalid_type") {
    yield { ...typeFlaw(value, [jsonType(issue.expected)]), path };
  } else if (issue.code === "unrecognized_keys") {
    for (const field of issue.keys) yield { ...fieldFlaw(root, path, field), path: [...path, field] };
  } else if (issue.code === "invalid_union") {
    // The user meant the side that takes this type of value, so its complaints are the ones to pass on.
    const meant = issue.errors.find((side) => (typeWanted(side) ?? typeOf(value)) === typeOf(value));
    const expected = issue.errors.flatMap((side) => typeWanted(side) ?? []);
    const flaw = typeFlaw(value, expected);
    if (meant && flaw.code !== "quoted") yield* shapeProblems(root, meant, path);
    else yield { ...flaw, path };
  } else if (issue.code === "invalid_key") {
    yield* shapeProblems(root, issue.issues, path);
  } else if (issue.code === "too_small" || issue.code === "too_big") {
    const of = (["array", "string"] as const).find((type) => type === issue.origin) ?? "number";
    yield issue.code === "too_small"
      ? { code: "too-small", of, limit: Number(issue.minimum), path }
      : { code: "too-big", of, limit: Number(issue.maximum), path };
  } else {
    // An address is the only text with a format.
    yield { code: issue.code === "invalid_format" ? "not-https" : "invalid", path };
  }
}

/** Turns zod's issues about `root` into problems. Lazy, since a bad file can have a million. */
export function* shapeProblems(root: unknown, issues: readonly Issue[], base: Path = []): Generator<Problem> {
  for (const issue of issues) yield* explain(root, issue, [...base, ...(issue.path as Path)]);
}
