import { join } from "node:path";
import { compile, type JSONSchema } from "json-schema-to-typescript";
import { build } from "rolldown";
import { dts } from "rolldown-plugin-dts";
import { type Plugin, runnerImport } from "vite";
import { BUILD_CHECKS } from "../setup/build-checks.mjs";
import type { describedSchema } from "./json-schema.ts";

/** The types that zod infers would need zod installed. These are plain, and carry the descriptions. */
async function scenarioTypes(): Promise<string> {
  const { module } = await runnerImport<{ describedSchema: typeof describedSchema }>(
    join(import.meta.dirname, "json-schema.ts"),
  );
  const typeOf = (title: string, io: "input" | "output"): Promise<string> =>
    compile({ ...module.describedSchema(io), title } as JSONSchema, title, {
      bannerComment: "",
      format: false,
      ignoreMinAndMaxItems: true,
    });
  return (await typeOf("ScenarioFile", "input")) + (await typeOf("Scenario", "output"));
}

/** Writes the entries' declarations, which import no package but Playwright for its helper. */
export const declarations = (entries: Record<string, string>): Plugin => ({
  name: "declarations",
  async generateBundle() {
    const { output } = await build({
      input: entries,
      external: ["@playwright/test"],
      write: false,
      checks: BUILD_CHECKS,
      plugins: [
        {
          name: "scenario-types",
          load: { filter: { id: /sim[\\/]scenario[\\/]schema\.ts$/ }, handler: scenarioTypes },
        },
        dts({ oxc: true, emitDtsOnly: true }),
      ],
    });
    for (const file of output) {
      if (file.type === "chunk") this.emitFile({ type: "asset", fileName: file.fileName, source: file.code });
    }
  },
});
