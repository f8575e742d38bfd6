import { type Agreement, agreementOf } from "../../sim/real/agreement";
import { REAL_LIMITS } from "../../sim/real/limits";
import type { Obstacle } from "../../sim/real/obstacle";
import { nameOf } from "../../sim/real/protocol";
import { type RealRun, runForReal, untilInTime } from "../../sim/real/run";
import { rosterOf } from "../../sim/scenario/roster";
import type { Scenario } from "../../sim/scenario/schema";
import { realClock } from "../proxy/clock";
import type { RedisProxy } from "../proxy/proxy";
import { t } from "../words";
import { plain } from "../words/phrase";
import { describeDrift, describeObstacle, describeReplies, describeVerdicts } from "../words/real";
import { duration } from "../words/time";
import { Refusal } from "./exit";
import { showProgress } from "./progress";
import { startProxy } from "./proxy";
import { type Line, styled } from "./terminal";

export interface Compared extends RealRun {
  readonly agreement: Agreement;
  /** Above 1 if the computer was too slow for the earlier ones. */
  readonly tries: number;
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

  /** `words` say how far the work is. Without them, that is the run's own time. */
  async run(scenario: Scenario, words?: () => string): Promise<Compared | Obstacle> {
    const result = await untilInTime((tries) => this.runInTurn(scenario, words, tries > 1));
    return "code" in result ? result : { ...result, agreement: agreementOf(result) };
  }

  /** Like `run`, for a command that has nothing to show without a verdict. */
  async runOrRefuse(scenario: Scenario): Promise<Compared> {
    const result = await this.run(scenario);
    if ("code" in result) throw new Refusal([{ message: describeObstacle(result), code: result.code }]);
    return result;
  }

  /** A repeat goes first, and alone. */
  private async runInTurn(
    scenario: Scenario,
    words: (() => string) | undefined,
    isRepeat: boolean,
  ): Promise<RealRun | Obstacle> {
    const places = isRepeat || rosterOf(scenario).length > CROWD ? REAL_LIMITS.runs : 1;
    await new Promise<void>((admit) => {
      this.waiting[isRepeat ? "unshift" : "push"]({ places, admit });
      this.admitWaiting();
    });
    const onProgress = (_trace: unknown, atMs: number): void =>
      showProgress(words ?? (() => t("cli.progress.real", { time: duration(Math.round(atMs)) })));
    return runForReal(scenario, { line: this.proxy.openSession(), clock: realClock, onProgress }).finally(
      () => {
        this.freePlaces += places;
        setImmediate(() => this.admitWaiting());
      },
    );
  }

  private admitWaiting(): void {
    for (let [next] = this.waiting; next && next.places <= this.freePlaces; [next] = this.waiting) {
      this.waiting.shift();
      this.freePlaces -= next.places;
      next.admit();
    }
  }
}

/** The comparison as `--json` shows it. */
export interface ComparisonJson extends Agreement, Pick<Compared, "address" | "driftMs" | "tries"> {
  readonly server: string;
  readonly verdictsAgree: boolean;
  readonly repliesAgree: boolean;
}

export const comparisonJson = ({
  software,
  address,
  agreement,
  driftMs,
  tries,
}: Compared): ComparisonJson => ({
  server: nameOf(software),
  address,
  verdictsAgree: agreement.differingFields.length === 0,
  repliesAgree: agreement.replyDifference === null,
  ...agreement,
  driftMs,
  tries,
});

export const comparisonLines = ({ software, agreement, driftMs }: Compared): Line[] => [
  [styled(agreement.differingFields.length === 0 ? "green" : "red", describeVerdicts(agreement, software))],
  [plain(describeReplies(agreement))],
  ...(driftMs > 0 ? [[describeDrift(driftMs)]] : []),
];
