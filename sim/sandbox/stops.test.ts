import { expect, test } from "vitest";
import { compileSource } from "./compile";
import { PROGRAM_LIMITS } from "./limits";
import { openSandbox } from "./open";
import { TestService } from "./testing/service";

/** `code` is on line 2. Whatever it throws is caught. */
const around = (code) => `let count = 0; module.exports = () => async (work) => { try {
  ${code}
  } catch {} };`;

const LINE_2 = { file: "lock.ts", line: 2 };

function thrownBy(act) {
  try {
    act();
  } catch (thrown) {
    return thrown;
  }
}

async function stopOf(code) {
  const service = await TestService.of(around(code), { findsPlaces: false });
  return thrownBy(() => service.request(0).wait(60_000));
}

test.each([
  ["fs.readFileSync", `require("node:fs").readFileSync("/etc/hosts")`],
  ["fs.promises.readFile", `await require("fs").promises.readFile("x")`],
  ["fetch", `await fetch("http://example.invalid")`],
  ["http.Agent", `new (class extends require("http").Agent {})()`],
  ["child_process.exec", `require("util").promisify(require("child_process").exec)("ls")`],
  ["crypto.createCipheriv", `(await import("node:crypto")).createCipheriv()`],
  ['crypto.createHash("ripemd160")', `require("crypto").createHash("ripemd160").digest()`],
  ["crypto.subtle.digest", "crypto.subtle.digest()"],
  ["Intl.DateTimeFormat", "new Intl.DateTimeFormat()"],
  ["require.resolve", `require("module").createRequire(__filename).resolve("fs")`],
  ["events with captureRejections", `new (require("events"))({ captureRejections: true })`],
  ["process.debugPort", "process.debugPort"],
  ["net.Socket.pipe", `require("net").connect(6379).pipe()`],
])("%s stops the run, whatever is caught", async (feature, code) => {
  expect(await stopOf(code)).toMatchObject({ why: "unmodelled", feature, place: LINE_2 });
});

test("import() in eval stops the run too", async () => {
  expect(await stopOf(`await eval('import("fs")')`)).toMatchObject({ feature: "import() in eval" });
});

test("every module of Node can be imported", async () => {
  const { default: names } = await import("./node-names.json");
  const modules = Object.keys(names).filter((name) => name.startsWith("node:"));
  const imports = modules.map((name, at) => `import * as m${at} from "${name}"; console.log(typeof m${at});`);
  const service = await TestService.of(`${imports.join("\n")} export default () => () => {};`);
  expect(service.logs).toHaveLength(modules.length);
});

test.each([
  ["a loop", "for (;;) {}"],
  ["a loop in a promise's executor", "new Promise(() => { for (;;) count++; }).catch(() => {});"],
  ["promises", "for (;;) await null;"],
  ["immediates", "(function again() { setImmediate(again); })();"],
])("%s without end is stopped by the count of steps", async (_name, code) => {
  const stop = { why: "limit", limit: "steps", maximum: PROGRAM_LIMITS.stepsAtOnce, place: LINE_2 };
  expect(await stopOf(code)).toMatchObject(stop);
});

test("steps are counted over the whole run too", async () => {
  const stop = await stopOf("setInterval(() => { for (let turn = 0; turn < 1e6; turn++); }, 1);");
  expect(stop).toMatchObject({ limit: "steps", maximum: PROGRAM_LIMITS.stepsInRun, place: LINE_2 });
});

test("a loop over a slow built-in is stopped by the real clock, within a few hundred turns", async () => {
  let readings = 0;
  let msPerReading = 0;
  const source = around(`for (const text = "a".repeat(1e4); ; ) text.indexOf("b");`);
  const { vms } = await openSandbox(compileSource(source), 1, () => ++readings * msPerReading);
  const service = new TestService(vms[0]).setUp("A");
  [readings, msPerReading] = [0, PROGRAM_LIMITS.msAtOnce / 2];
  expect(thrownBy(() => service.request(0))).toMatchObject({ limit: "time", place: LINE_2 });
});

test.each([
  ["bit by bit", "for (let kept; ; ) kept = [kept, new Uint8Array(200)];"],
  ["at once", "new Uint8Array(1e9);"],
  ["in a promise's executor", "new Promise(() => new Uint8Array(1e9)).catch(() => {});"],
])("memory that runs out %s stops the run", async (_name, code) => {
  expect(await stopOf(code)).toMatchObject({ why: "limit", limit: "memory", place: LINE_2 });
});

test("after a stop, a VM that is restored runs as it did before", async () => {
  const service = await TestService.of(`const kept = [];
    module.exports = () => () => { console.log(Math.random(), kept.length); setTimeout(() => { for (;;) kept.push(new Uint8Array(1e6)); }, 5); };`);
  const snapshot = service.vm.save();
  const runs = [0, 1].map(() => {
    service.vm.restore(snapshot);
    const run = new TestService(service.vm).request(0);
    const { length } = run.vm.save().memory;
    return { outputs: run.outputs, length, limit: thrownBy(() => run.wait(5)).limit };
  });
  expect(runs[0].limit).toBe("memory");
  expect(runs[1]).toEqual(runs[0]);
});

test("recursion through an async function only rejects", async () => {
  const service = await TestService.of(
    around("await (async function down() { await down(); })().catch(console.log);"),
    { findsPlaces: false },
  );
  expect(service.request(0).logs).toEqual(["RangeError: Maximum call stack size exceeded"]);
});

test("a second call of work stops the run", async () => {
  expect(await stopOf("work(); work();")).toMatchObject({ why: "work-called-twice", place: LINE_2 });
});

test.each([
  ["export const setup = () => () => {};", { why: "no-default-export" }],
  ["export default async () => 1;", { why: "setup-gave-no-function" }],
  [
    "export default () => {\n throw new Error('no'); };",
    { why: "setup-threw", text: "Error: no", place: LINE_2 },
  ],
  ["\nprocess.exit(3);", { why: "setup-threw", text: "process.exit(3)", place: LINE_2 }],
  [
    "\nimport pad from 'left-pad';\nexport default pad;",
    { why: "missing-import", specifier: "left-pad", place: LINE_2 },
  ],
  ["let twice;\nlet twice;", { why: "syntax", place: LINE_2 }],
])("%j cannot be set up", async (source, stop) => {
  await expect(TestService.of(source)).rejects.toMatchObject(stop);
});

test("a long log is cut", async () => {
  const service = await TestService.of(around(`console.log("x".repeat(1e6));`));
  expect(service.request(0).logs).toEqual([`${"x".repeat(PROGRAM_LIMITS.textLength)}…`]);
});
