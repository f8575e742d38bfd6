import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { fileOf } from "../../sim/scenario/write";
import { labLinkOf } from "../files/lab-link";
import { t } from "../words";
import { Refusal } from "./exit";
import { type LoadOptions, loadScenario } from "./load";
import { embeddingLines } from "./program-parts";
import { type ServeOptions, serveCommand } from "./serve";
import { print } from "./terminal";

export type OpenOptions = LoadOptions & ServeOptions;

/** Serves the page with this scenario in it, its program bundled, since the page reads no disk. */
export async function openCommand(file: string, options: OpenOptions): Promise<void> {
  const scenario = await loadScenario(file, options);
  const link = labLinkOf(fileOf(scenario), basename(file));
  if (link === null) throw new Refusal([{ file, message: t("cli.error.tooLargeToOpen") }]);
  print(embeddingLines(scenario.program));
  // A link can be too long for a terminal and for a browser's command line. Nobody else can guess this address.
  await serveCommand(options, { path: `open/${randomUUID()}`, link });
}
