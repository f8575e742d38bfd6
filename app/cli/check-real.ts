import { isRefusal, type Obstacle, stopsEveryRun } from "../../sim/real/obstacle";
import { checked, expectedPresets } from "../view/results/expectations";
import { t } from "../words";
import { describeObstacle, describeVerdicts } from "../words/real";
import type { Checker } from "./check";
import { Refusal } from "./exit";
import { type ComparisonJson, comparisonJson, RealRunner } from "./real";

/** Holds each real run against the file's `expect`, and against the simulation. */
export function realChecker(redisUrl: string | undefined): Checker {
  const runner = new RealRunner(redisUrl);
  const comparisons: ComparisonJson[] = [];
  const obstacles: Obstacle[] = [];
  return {
    compares: true,

    async check(scenario, task) {
      const result = await runner.run(scenario, task);
      if ("code" in result) {
        const reason = { message: describeObstacle(result), code: result.code };
        if (stopsEveryRun(result)) throw new Refusal([reason]);
        obstacles.push(result);
        return { unmet: [], obstacle: { ...reason, refused: isRefusal(result) } };
      }
      const real = comparisonJson(result);
      comparisons.push(real);
      const disagreement = real.verdictsAgree ? [] : [describeVerdicts(result.agreement, result.software)];
      const { unmet, ...rest } = checked(result.real);
      const onlyCompared = expectedPresets(scenario).length === 0 || undefined;
      return { unmet: [...unmet, ...disagreement], ...rest, onlyCompared, real };
    },

    summary() {
      const refused = obstacles.filter(isRefusal).length;
      const counts = {
        agreed: comparisons.length,
        repeated: comparisons.filter(({ tries }) => tries > 1).length,
        refused,
        noVerdict: obstacles.length - refused,
      };
      const params = {
        software: comparisons[0]?.server ?? "",
        agreed: comparisons.filter(({ verdictsAgree }) => verdictsAgree).length,
        same: comparisons.filter(({ repliesAgree }) => repliesAgree).length,
      };
      return (Object.keys(counts) as (keyof typeof counts)[])
        .filter((key) => counts[key] > 0)
        .map((key) => [t(`cli.check.${key}`, { ...params, count: counts[key] })]);
    },
  };
}
