import { parse } from "node:path";
import { type Stage, stageOf } from "../../../sim/playback/stage";
import type { Run } from "../../../sim/run";
import { t } from "../../words";
import { editedTitle } from "../../words/share";
import { shownTitle } from "../../words/titles";
import type { Reason } from "../exit";
import { showProgress } from "../progress";
import type { RunOptions } from "../run";
import { save } from "../save";
import { columnsOf, type Line } from "../terminal";
import { timelineLines } from "./text";

export interface Drawn {
  readonly lines: readonly Line[];
  readonly unsaved?: readonly Reason[];
}

/** Where a run came from, and whether an option has made it another than the one written there. */
interface Source {
  readonly file: string;
  readonly isEdited: boolean;
}

function stageFor(run: Run, isReal: boolean): Stage {
  const stage = stageOf([run]);
  return isReal ? { ...stage, runs: stage.runs.map((view) => ({ ...view, source: "real" })) } : stage;
}

/** What `--timeline` and `--svg` ask for. The lines are made to fit `stream`. */
export async function draw(
  run: Run,
  { file, isEdited }: Source,
  { timeline, svg, real = false }: RunOptions,
  stream: NodeJS.WriteStream,
): Promise<Drawn> {
  showProgress(() => t("cli.progress.drawing"));
  const stage = stageFor(run, real);
  const lines = timeline ? stage.runs.flatMap((view) => timelineLines(view, columnsOf(stream))) : [];
  if (svg === undefined) return { lines };
  const { timelineSvg } = await import("./svg");
  const { title = parse(file).name, seed } = run.scenario;
  const shown = shownTitle(title);
  const unsaved = save(svg, timelineSvg(stage, isEdited ? editedTitle(shown) : shown, seed));
  return unsaved ? { lines, unsaved } : { lines: [...lines, [], [t("cli.timeline.written", { file: svg })]] };
}
