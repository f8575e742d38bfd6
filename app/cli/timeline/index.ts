import { parse } from "node:path";
import { type Playback, playbackOf } from "../../../sim/playback/playback";
import type { Run } from "../../../sim/run";
import { t } from "../../words";
import { withWords } from "../../words/i18n";
import { editedTitle } from "../../words/share";
import { shownTitle } from "../../words/titles";
import type { Reason } from "../exit";
import type { RealOptions } from "../options";
import { showProgress } from "../progress";
import { save } from "../save";
import { columnsOf, type Line } from "../terminal";
import { timelineLines } from "./text";

export interface DrawOptions extends RealOptions {
  readonly timeline?: boolean;
  readonly svg?: string;
}

export interface Drawn {
  readonly lines: readonly Line[];
  readonly unsaved?: readonly Reason[];
}

/** Where a run came from, and whether an option has made it another than the one written there. */
interface Source {
  readonly file: string;
  readonly isEdited: boolean;
}

function playbackFor(run: Run, isReal: boolean): Playback {
  const playback = playbackOf([run]);
  return isReal
    ? { ...playback, runs: playback.runs.map((view) => ({ ...view, source: "real" })) }
    : playback;
}

/** What `--timeline` and `--svg` ask for. The lines are made to fit `stream`. */
export async function draw(
  run: Run,
  { file, isEdited }: Source,
  { timeline, svg, real = false }: DrawOptions,
  stream: NodeJS.WriteStream,
): Promise<Drawn> {
  showProgress(() => t("cli.progress.drawing"));
  const playback = playbackFor(run, real);
  const lines = timeline ? playback.runs.flatMap((view) => timelineLines(view, columnsOf(stream))) : [];
  if (svg === undefined) return { lines };
  const { timelineSvg } = await withWords(import("./svg"));
  const { title = parse(file).name, seed } = run.scenario;
  const shown = shownTitle(title);
  const unsaved = save(svg, timelineSvg(playback, isEdited ? editedTitle(shown) : shown, seed));
  return unsaved ? { lines, unsaved } : { lines: [...lines, [], [t("cli.timeline.written", { file: svg })]] };
}
