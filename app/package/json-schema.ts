import * as z from "zod/mini";
import { LOCKS } from "../../sim/names";
import { hasOption, isOption } from "../../sim/scenario/presets";
import { scenarioSchema } from "../../sim/scenario/schema";
import { t } from "../words";
import { schema } from "../words/en/schema";
import { addWords } from "../words/i18n";
import { type Key, list } from "../words/phrase";
import { presetSummary } from "../words/presets";

addWords("schema", { en: schema, zh: () => import("../words/zh/schema") });

type Node = z.core.JSONSchema.JSONSchema;

const nodesIn = (...values: unknown[]): Node[] =>
  values.flat().filter((value): value is Node => typeof value === "object");

/** Which presets have an option, by the shorter of the two lists. */
function reachOf(field: string): string[] {
  if (!isOption(field)) return [];
  const having = LOCKS.filter((preset) => hasOption(preset, field));
  const lacking = LOCKS.filter((preset) => !having.includes(preset));
  if (lacking.length === 0) return [];
  return having.length < lacking.length
    ? [t("schema.onlyFor", { presets: list(having) })]
    : [t("schema.notFor", { presets: list(lacking) })];
}

function descriptionOf(owner: string, field: string, node: Node): string {
  if (field === "type" && owner !== "workload") return t(`schema.faultType.${node.const}` as Key);
  // A fix changes the scenario's own sections.
  const meaning = t(`schema.${owner === "change" ? "scenario" : owner}.${field}` as Key);
  const choices = LOCKS.map((name) => t("schema.choice", { name, meaning: presetSummary(name) }));
  return [meaning, ...(field === "preset" ? choices : reachOf(`${owner}.${field}`))].join("\n");
}

/** `owner` is the field that holds this value, through any lists, choices and maps. */
function describe(node: Node, owner: string): void {
  for (const [field, value] of Object.entries(node.properties ?? {})) {
    for (const child of nodesIn(value)) {
      child.description = descriptionOf(owner, field, child);
      describe(child, field);
    }
  }
  for (const child of nodesIn(node.items, node.anyOf, node.oneOf, node.additionalProperties))
    describe(child, owner);
}

/** A file as it is typed (`input`), or with its defaults filled in. Draft 7 is what editors know best. */
export function describedSchema(io: "input" | "output"): Node {
  const root = z.toJSONSchema(scenarioSchema, {
    io,
    target: "draft-7",
    // The one format, a link's, has a pattern too, and a strict validator refuses formats that it was not taught.
    override: ({ jsonSchema }) => void delete jsonSchema.format,
  });
  describe(root, "scenario");
  return { $schema: root.$schema, title: t("schema.title"), description: t("schema.summary"), ...root };
}

/** For editors. It also has the one rule about a fault's shape that the reader checks by hand. */
export function editorSchema(): Node {
  const root = describedSchema("input");
  for (const fault of nodesIn(root.properties?.faults).flatMap(({ items }) => nodesIn(items))) {
    fault.allOf = [{ type: "object", oneOf: [{ required: ["atMs"] }, { required: ["when"] }] }];
  }
  return root;
}
