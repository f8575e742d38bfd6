import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../sim/scenario/limits";
import { readScenario, validateScenario } from "../../sim/scenario/read";
import { mangledText, mangledValue } from "../../sim/scenario/testing/mangled";
import { describeProblem } from "./problems";

const messages = (reading) => (reading.ok ? [] : reading.problems.map(describeProblem));
const withFields = (fields) => ({ version: 1, clients: [{ id: "A" }, { id: "B" }], ...fields });
const withFault = (fault) => withFields({ faults: [{ atMs: 0, ...fault }] });

describe("a slip in the text", () => {
  test.each([
    ["", "Line 1, column 1: The scenario is empty."],
    ['{"version": 1,\r\n "clients": [', "Line 2, column 14: The text ends too soon."],
    ['{"version": 1 "seed": 2}', 'column 15: A comma or a closing bracket is missing before "seed".'],
    ['{"version": 1，"seed": 2}', "column 14: ， is a full-width or typographic character. Type ,"],
    ['{"version"：1}', "column 11: ： is a full-width or typographic character. Type :"],
    ["{“version”: 1}", 'column 2: “ is a full-width or typographic character. Type "'],
    ['{"version”: 1}', "column 10: ” is a full-width"],
    ['{"title”: "x"}', "column 8: ” is a full-width"],
    ['{"clients": 【', "【 is a full-width or typographic character. Type ["],
    ['{\u3000"version": 1}', "column 2: This is a full-width or non-breaking space."],
    ['{"title": "秒杀，\n}', "column 11: This text has no closing double quote"],
    ["{'version': 1}", "JSON has no single quotes."],
    ["```json\n{}\n```", "This line is a Markdown code fence."],
    ["{version: 1}", "version is not JSON."],
    ["// to do\n", "The scenario is empty."],
    [
      'Here it is:\n{"version": 1}',
      "Line 1, column 1: A scenario is JSON and starts with {, but this starts with Here.",
    ],
    ["version: 1\nclients: []", "but this starts with version."],
    ['{"version": 1; "seed": 2}', "column 14: JSON separates values with commas."],
    ['{"title": "x"；"seed": 2}', "Replace ； with a comma."],
    ['{"title": "他说"你好"了"}', "The double quote before 你好 ends the text."],
    ['{\u200b"version": 1}', "column 2: There is an invisible character here, U+200B."],
    ...[
      "1s",
      "100 ms",
      "1秒",
      "1,000",
      "1，000",
      "1_000",
      "010",
      "30 * 1000",
      "1000L",
      "0x10",
      "+5",
      ".5",
      "1.",
    ].map((number) => [`{"seed": ${number}, "version": 1}`, `column 10: ${number} is not a plain number.`]),
    ['{"seed": 1, version: 1}', "version is not JSON."],
    ['{"version": 1}}', "The scenario has ended, but } follows."],
    ['{"lock": {"ttlMs": 1,\n"ttlMs": 2}}', 'Line 2, column 1, lock.ttlMs: "ttlMs" appears twice'],
    ["[".repeat(100_000), "column 33: Brackets are nested more than 32 deep."],
    [" ".repeat(LIMITS.fileBytes + 1), "larger than the limit of 2 MB"],
    ['\uFEFF{"version": 1,\n "clients": [{}]}', 'Line 2, column 14, clients[0].id: "id" is missing.'],
    ['{"version": 1, "clients": {"count": 1},\n  "sede": 1}', "Line 2, column 3, sede:"],
  ])("%# is located and explained", (text, message) => {
    expect(messages(readScenario(text))).toEqual([expect.stringContaining(message)]);
  });
});

describe("a wrong value", () => {
  const together = [
    { id: "A", service: "web" },
    { id: "B", service: "web" },
  ];
  test.each([
    [[], "Expected an object in { }, but found a list in [ ]."],
    [{ version: 3, novelty: true }, "version: This scenario is version 3"],
    [withFields({ version: "1" }), "version: In quotes, 1 is text. Remove the quotes."],
    [{ version: 1, client: [] }, 'client: "client" is not known here. Did you mean "clients"?'],
    [withFields({ lock: { ttl: 5 } }), 'Did you mean "ttlMs"?'],
    [withFields({ lock: { TTL_MS: 5 } }), 'Did you mean "ttlMs"?'],
    [withFields({ ttlMs: 5 }), '"ttlMs" does not belong here. Did you mean lock.ttlMs?'],
    [withFields({ network: { colour: 5 } }), "Use latencyMs or jitterMs."],
    [withFields({ lock: { waitReplicas: "conected" } }), 'Did you mean "connected"?'],
    [withFields({ lock: { retryOnError: "4" } }), "quotes"],
    [withFields({ lock: { waitReplicas: 10 } }), "9"],
    [withFields({ lock: { preset: "redison" } }), 'Did you mean "redisson"?'],
    [withFields({ lock: "redlock" }), "lock: Expected an object in { }, but found text"],
    [withFields({ lock: { finally: "false" } }), "lock.finally: In quotes, false is text."],
    ...["1s", "1,000", "１０００", "1.5"].map((ttlMs) => [
      withFields({ lock: { ttlMs } }),
      `"${ttlMs}" is not a plain number.`,
    ]),
    [withFields({ clients: [{ id: "A" }, "B"] }), 'For example: {"id": "A"}'],
    [withFields({ "lock\u200b": {} }), '"lock\\u200B" is not known here. Did you mean "lock"?'],
    [
      { ...withFault({ type: "crash", target: "Jose\u0301" }), clients: [{ id: "Jos\u00e9" }] },
      "its accents are stored differently",
    ],
    [withFields({ lock: { ttlMs: 1.5 } }), "lock.ttlMs: 1.5 is not a whole number."],
    [withFields({ lock: { ttlMs: 1e30 } }), "lock.ttlMs: This can be at most 86,400,000."],
    [withFields({ shop: { workMs: "5" } }), "shop.workMs: In quotes, 5 is text."],
    [withFields({ shop: { workMs: 0.5 } }), "shop.workMs: 0.5 is not a whole number."],
    [withFields({ shop: { workMs: { minMs: 1 } } }), 'shop.workMs.maxMs: "maxMs" is missing.'],
    [withFields({ shop: { workMs: { minMs: 2, maxMs: 1 } } }), "minMs (2) is above maxMs (1)."],
    [withFields({ seed: null }), "but found null. To get a default, leave the field out."],
    [withFields({ clients: 2 }), "Expected a list in [ ] or an object in { }, but found a number."],
    [withFields({ clients: [] }), "clients: This list needs at least 1 entry."],
    [withFields({ clients: { count: "2" } }), "clients.count: In quotes"],
    [withFields({ clients: { count: 10_001 } }), "clients.count: This can be at most 10,000."],
    [withFields({ clients: Array(10_001).fill(0) }), "clients: This list can have at most 10,000 entries."],
    [withFields({ clients: [{ id: "A", workMs: { minMs: "1", maxMs: 2 } }] }), "clients[0].workMs.minMs: In"],
    [withFields({ clients: [{ id: "A" }, { id: "A" }] }), 'clients[1].id: Two clients have the id "A".'],
    [withFields({ clients: [{ id: "m1" }] }), '"m1" is the name of a server.'],
    [withFields({ clients: [{ id: "A", service: "store" }] }), '"store" is the name of a server.'],
    [withFields({ clients: [together[0], { id: "B", service: "A" }] }), 'clients[1].service: "A" is also'],
    [
      withFault({ type: "puase" }),
      'faults[0].type: "puase" is not a value that this field takes. Did you mean "pause"?',
    ],
    [withFault({}), '"type" is missing. Add it, set to crash, pause,'],
    [withFault({ type: "pause", target: "A", duration: 5 }), 'Did you mean "durationMs"?'],
    [withFault({ type: "crash", target: "A", durationMs: 5 }), "Use type, target, restartMs, atMs, or when."],
    [withFault({ type: "crash", target: "A", afterMs: 5 }), "Did you mean faults[0].when.afterMs?"],
    [withFault({ type: "crash", target: "A", atMs: undefined }), 'Add "atMs" or "when".'],
    [withFault({ type: "crash", target: "A", when: { client: "A", reaches: "read" } }), "has both"],
    [
      withFault({ type: "crash", target: "A", when: { client: "A", reaches: "aquired" } }),
      'mean "acquired"?',
    ],
    [withFault({ type: "crash", target: "a" }), 'Nobody is called "a". Did you mean "A"?'],
    [withFault({ type: "crash", target: "redis" }), "a server such as m1"],
    [withFault({ type: "throw", target: "m1" }), '"m1" is a server, but this field takes a client'],
    [withFault({ type: "evict", target: "A" }), '"A" is a client, but this field takes a server'],
    [withFault({ type: "drop", from: "A", to: "A" }), 'No link leads from "A" to itself.'],
    [
      { ...withFault({ type: "drop", from: "A", to: "B" }), clients: together },
      '"A" and "B" are one process',
    ],
    [withFault({ type: "partition", between: [["A"], ["m1", "A"]] }), 'between[1][1]: "A" is on both sides'],
    [withFields({ expect: { watchdgo: {} } }), 'Did you mean "watchdog"?'],
    [
      withFields({ expect: { none: { clients: { C: "bought" } } } }),
      'expect.none.clients.C: Nobody is called "C".',
    ],
    [withFields({ expect: { none: { order: ["A", "C"] } } }), "expect.none.order[1]: Nobody"],
    [withFields({ expect: JSON.parse('{"none": {"clients": {"__proto__": "busy"}}}') }), "cannot be a key"],
    [withFields({ expect: JSON.parse('{"__proto__": {}}') }), "cannot be a key"],
  ])("%# names its field, its cause and a fix", (value, message) => {
    expect(messages(validateScenario(value))).toEqual([expect.stringContaining(message)]);
  });
});

test("any input gives a scenario or finished sentences, never a throw", () => {
  const readings = fc.oneof(
    fc.oneof(mangledText, fc.string({ unit: "binary" })).map(readScenario),
    mangledValue.map((value) => readScenario(JSON.stringify(value))),
    fc.oneof(mangledValue, fc.anything({ withBigInt: true, withNullPrototype: true })).map(validateScenario),
  );
  fc.assert(
    fc.property(readings, (reading) => {
      expect(messages(reading).length > 0).toBe(!reading.ok);
      for (const message of messages(reading)) expect(message).not.toMatch(/\{\{\w+\}\}|problem\.|Use \.$/);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
