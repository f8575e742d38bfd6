import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { setLanguage } from "./i18n";
import { duration } from "./time";
import { NUMBER, optional, TIME, TIMES } from "./typed";

const SEEDED = { seed: 13, numRuns: 300 };
const timeMs = fc.oneof(fc.nat(2000), fc.nat(86_400_000));

describe("a time", () => {
  test.each([
    ["1500", 1500],
    ["1,500", 1500],
    ["1，500", 1500],
    ["30s", 30_000],
    [" 1.5 S ", 1500],
    ["1.005s", 1005],
    [".5 sec", 500],
    ["2 min", 120_000],
    ["1 min 30 s", 90_000],
    ["1m30s", 90_000],
    ["1 hour", 3_600_000],
    ["250ms", 250],
    ["-2 s", -2000],
    ["1e3", 1000],
    ["3k", 3000],
    ["３０秒", 30_000],
    ["1。5秒", 1500],
    ["1分30秒", 90_000],
    ["500 毫秒", 500],
    ["1万毫秒", 10_000],
  ])("%s is %d ms", (text, value) => expect(TIME.read(text)).toEqual({ ok: true, value }));

  test.each([
    ["1.5", "Is 1.5 in seconds or milliseconds?"],
    ["2.0", "Is 2.0 in seconds or milliseconds?"],
    ["1.000", "Is 1.000 in seconds or milliseconds?"],
    ["1,5 s", "write 1.5"],
    ["0,500", "write 0.500"],
    ["5m", "Write 5 min or 5 ms"],
    ["", "Give a time"],
    ...["soon", "5 x", "1 500", "1s 2s", "1 min 30", "2s-", "1s+2ms", "0x10", "1e999", "-", "1.2.3s"].map(
      (text) => [text, "is not a time"],
    ),
  ])("%j is refused: %s", (text, reason) => expect(TIME.read(text).reason).toContain(reason));

  test.each(["en", "zh"])("is read back from the way that the page says it, in %s", async (language) => {
    await setLanguage(language);
    fc.assert(
      fc.property(timeMs, (value) => TIME.read(duration(value)).value === value),
      SEEDED,
    );
    await setLanguage("en");
  });
});

describe("a list of times", () => {
  test.each([
    ["500,1000,4000", [500, 1000, 4000]],
    ["100,200", [100, 200]],
    ["50,100,200", [50, 100, 200]],
    ["1, 500", [1, 500]],
    ["10 20  30", [10, 20, 30]],
    ["30,000", [30_000]],
    ["1,500, 3,000", [1500, 3000]],
    ["500 ms, 1.5 s, 2 min", [500, 1500, 120_000]],
    ["1s 2s", [1000, 2000]],
    ["100,1s", [100, 1000]],
    ["100,200ms,1s,", [100, 200, 1000]],
    ["10, 20, 50 ms", [10, 20, 50]],
    ["1秒、2秒，１分30秒", [1000, 2000, 90_000]],
  ])("%s", (text, value) => expect(TIMES.read(text)).toEqual({ ok: true, value }));

  test.each([
    ["1,500", "Write 1500 for one, or 1, 500 for several"],
    ["500, 1,500 ms", "Is 1,500ms one time or several?"],
    ["1 min 30 s", "Write 1min30s for one, or 1min, 30s for several"],
    ["1, 2, 5 s", "Has 1 the same unit as 5s?"],
    ["1,000,2,000", "with commas between them"],
    ["30 000", "with commas between them"],
    ["1s, 1.5", "in seconds or milliseconds?"],
    [" , ", "Give times"],
  ])("%j is refused: %s", (text, reason) => expect(TIMES.read(text).reason).toContain(reason));

  test("is read back as it was written", () => {
    fc.assert(
      fc.property(fc.array(timeMs, { minLength: 1 }), (value) => {
        expect(TIMES.read(TIMES.write(value))).toEqual({ ok: true, value });
      }),
      SEEDED,
    );
  });
});

test("a number has no unit", () => {
  const values = ["0.5", "10,000", "１２", "1.5万", "4s", "1,5", ""].map((text) => NUMBER.read(text).value);
  expect(values).toEqual([0.5, 10_000, 12, 15_000, undefined, undefined, undefined]);
  expect(optional(NUMBER).read(" ")).toEqual({ ok: true, value: undefined });
});

test("any text gives finite numbers or a reason", () => {
  const text = fc.string({ unit: fc.constantFrom(..."0159,.-+e ms、秒k") });
  fc.assert(
    fc.property(text, fc.constantFrom(NUMBER, TIME, TIMES), (typed, { read }) => {
      const reading = read(typed);
      return reading.ok ? [reading.value].flat().every(Number.isFinite) : !reading.reason.includes("{{");
    }),
    SEEDED,
  );
});
