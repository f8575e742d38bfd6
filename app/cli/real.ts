import { REAL_LIMITS } from "../../sim/real/limits";
import type { Obstacle } from "../../sim/real/obstacle";
import { type RealRun, runForReal, untilInTime } from "../../sim/real/run";
import { isProgram } from "../../sim/scenario/recipes";
import { rosterOf } from "../../sim/scenario/roster";
import type { Scenario } from "../../sim/scenario/schema";
import { realClock } from "../proxy/clock";
import type { RedisProxy } from "../proxy/proxy";
import { t } from "../words";
import { withWords } from "../words/i18n";
import { describeObstacle } from "../words/real";
import { duration } from "../words/time";
import { Refusal } from "./exit";
import type { Loaded } from "./load";
import { showProgress } from "./progress";
import { startProxy } from "./proxy";
import { type Comparison, comparisonOf } from "./real-comparison";

interface Job {
  readonly scenario: Scenario;
  /** Where its program came from. Only one that the command line itself named is run. */
  readonly origin: Pick<Loaded, "programPath" | "isProgramNamed">;
  /** Says how far the work is. Without it, that is the run's own time. */
  readonly words?: () => string;
}

/** More clients than this keep a core busy, and would make the runs beside them late. */
const CROWD = 20;

/** Runs scenarios on real Redis, several at a time since they mostly wait. */
export class RealRunner {
  private readonly proxy: RedisProxy;
  private readonly waiting: { readonly places: number; readonly admit: () => void }[] = [];
  private freePlaces: number = REAL_LIMITS.runs;

  constructor(redisUrl: string | undefined) {
    this.proxy = startProxy(redisUrl);
  }

  async run(job: Job): Promise<Comparison | Obstacle> {
    const result = await untilInTime((tries) => this.runInTurn(job, tries > 1));
    return "code" in result ? result : comparisonOf(result);
  }

  /** Like `run`, for a command that has nothing to show without a verdict. */
  async runOrRefuse(job: Job): Promise<Comparison> {
    const result = await this.run(job);
    if ("code" in result) throw new Refusal([{ message: describeObstacle(result), code: result.code }]);
    return result;
  }

  /** A repeat goes first, and alone. A program goes alone too, since its processes wait for nobody. */
  private async runInTurn(job: Job, isRepeat: boolean): Promise<RealRun | Obstacle> {
    const { scenario } = job;
    const goesAlone = isRepeat || isProgram(scenario.lock) || rosterOf(scenario).length > CROWD;
    const places = goesAlone ? REAL_LIMITS.runs : 1;
    await new Promise<void>((admit) => {
      this.waiting[isRepeat ? "unshift" : "push"]({ places, admit });
      this.admitWaiting();
    });
    return this.runNow(job).finally(() => {
      this.freePlaces += places;
      setImmediate(() => this.admitWaiting());
    });
  }

  private async runNow({ scenario, origin, words }: Job): Promise<RealRun | Obstacle> {
    const onProgress = (_trace: unknown, atMs: number): void =>
      showProgress(words ?? (() => t("cli.progress.real", { time: duration(Math.round(atMs)) })));
    const file = origin.isProgramNamed ? origin.programPath : undefined;
    if (file === undefined || !isProgram(scenario.lock))
      return runForReal(scenario, { line: this.proxy.openSession(), clock: realClock, onProgress });
    // Loaded late, so that a preset's run starts without the compiler.
    const { runProgramForReal } = await withWords(import("../processes/run"));
    return runProgramForReal(scenario, { file, session: this.proxy.openSession(), onProgress });
  }

  private admitWaiting(): void {
    for (let [next] = this.waiting; next && next.places <= this.freePlaces; [next] = this.waiting) {
      this.waiting.shift();
      this.freePlaces -= next.places;
      next.admit();
    }
  }
}
