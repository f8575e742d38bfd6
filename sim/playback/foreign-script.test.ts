import { expect, test } from "vitest";
import { explain } from "../story/why/explain";
import { run } from "../testing/scenarios";
import { listedTrace } from "../trace/listed";
import { playbackOf } from "./playback";

const FOREIGN = "return redis.call('DEL', KEYS[1])";

/** A preset's run, as if its client had released the lock with a script of its own. */
function withForeignRelease(original) {
  const events = [...original.trace].map((event) =>
    event.purpose === "release" ? { ...event, command: ["EVAL", FOREIGN, "1", "lock"] } : event,
  );
  return { ...original, trace: listedTrace(original.trace, events) };
}

test("a script that is not the preset's is played back, and counts as none of the preset's", () => {
  const [{ story, code }] = playbackOf([withForeignRelease(run())]).runs;
  expect(story.messages.at(-1).command).toEqual(["EVAL", "<script>", "1", "lock"]);
  expect(code.scripts).toMatchObject([{ name: "release", calls: 0 }]);
});

test("when it deletes another's lock, nothing is said of tokens that it may never have compared", () => {
  const foreign = withForeignRelease(
    run({ shop: { stock: 5, workMs: 150 }, lock: { preset: "set-nx-px", ttlMs: 100 } }),
  );
  const violation = foreign.verdict.violations.find(({ kind }) => kind === "wrong-release");
  const kinds = explain(foreign, violation).map(({ kind }) => kind);
  expect(kinds.at(-1)).toBe("deletes-blindly");
  expect(kinds).not.toContain("shares-token");
});
