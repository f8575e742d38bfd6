import { isRefusal, type Obstacle, stopsEveryRun } from "../../sim/real/obstacle";
import { checked, expectedPresets } from "../view/results/expectations";
import { t } from "../words";
import { describeObstacle } from "../words/real";
import { describeNotCompared } from "../words/real-program";
import type { Checker } from "./check";
import { Refusal } from "./exit";
import { RealRunner } from "./real";
import type { ComparisonJson } from "./real-comparison";

const countAgreeing = (comparisons: readonly ComparisonJson[]): number =>
  comparisons.filter(({ verdictsAgree }) => verdictsAgree).length;

/** Holds each real run against the file's `expect`, and against the simulation. */
export function realChecker(redisUrl: string | undefined): Checker {
  const runner = new RealRunner(redisUrl);
  const comparisons: ComparisonJson[] = [];
  const obstacles: Obstacle[] = [];
  return {
    compares: true,

    async check(scenario, words, origin) {
      const result = await runner.run({ scenario, origin, words });
      if ("code" in result) {
        const reason = { message: describeObstacle(result), code: result.code };
        if (stopsEveryRun(result)) throw new Refusal([reason]);
        obstacles.push(result);
        return { unmet: [], obstacle: { ...reason, refused: isRefusal(result) } };
      }
      const { json: real, disagreement } = result;
      comparisons.push(real);
      const { unmet, notes: own = [], ...rest } = checked(result.run);
      const notes = [...own, ...("notCompared" in real ? describeNotCompared(real) : [])];
      const onlyCompared = expectedPresets(scenario).length === 0 || undefined;
      return {
        unmet: [...unmet, ...disagreement],
        ...(notes.length > 0 && { notes }),
        ...rest,
        onlyCompared,
        real,
      };
    },

    summary() {
      const presets = comparisons.filter((each) => "repliesAgree" in each);
      const programs = comparisons.filter((each) => "notCompared" in each);
      const refused = obstacles.filter(isRefusal).length;
      const counts = {
        agreed: presets.length,
        repeated: comparisons.filter(({ tries }) => tries > 1).length,
        refused,
        noVerdict: obstacles.length - refused,
      };
      const params = {
        software: comparisons[0]?.server ?? "",
        agreed: countAgreeing(presets),
        same: presets.filter(({ repliesAgree }) => repliesAgree).length,
      };
      const ofPrograms = { ...params, agreed: countAgreeing(programs), count: programs.length };
      const others = (Object.keys(counts) as (keyof typeof counts)[])
        .filter((key) => counts[key] > 0)
        .map((key) => t(`cli.check.${key}`, { ...params, count: counts[key] }));
      return [...(programs.length > 0 ? [t("real.program.agreed", ofPrograms)] : []), ...others].map(
        (text) => [text],
      );
    },
  };
}
