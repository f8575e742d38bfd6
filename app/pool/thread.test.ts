import { expose } from "comlink";
import { expect, onTestFinished, test, vi } from "vitest";
import { Thread } from "./thread";

/** Workers on real message ports. Each can say which one it is, or never answer. */
function threadOnPorts() {
  const workers = [];
  const thread = new Thread((fail) => {
    const { port1, port2 } = new MessageChannel();
    const terminate = vi.fn(() => port1.close());
    const number = workers.push({ fail, terminate });
    expose({ number: () => number, wait: () => new Promise(() => {}) }, port2);
    return { endpoint: port1, terminate };
  });
  onTestFinished(() => thread.end());
  return { thread, workers, ask: (name) => thread.call((remote) => remote[name]()) };
}

test("one worker starts with the first call, and serves the later ones", async () => {
  const { thread, workers, ask } = threadOnPorts();
  expect(workers).toEqual([]);
  const answers = Promise.all([ask("number"), ask("number")]);
  expect(thread.isBusy).toBe(true);
  expect([await answers, await ask("number"), thread.isBusy]).toEqual([[1, 1], 1, false]);
});

test("a worker that dies fails every call under way, and the next call starts another", async () => {
  const { workers, ask } = threadOnPorts();
  const reasons = Promise.all([ask("wait"), ask("wait")].map((call) => call.catch(String)));
  workers[0].fail(new Error("out of memory"));
  expect(await reasons).toEqual(Array(2).fill("Error: out of memory"));
  expect(workers[0].terminate).toHaveBeenCalledOnce();
  expect(await ask("number")).toBe(2);
});

test("nothing more is heard of a worker that was ended, not even its failure", async () => {
  const { thread, workers, ask } = threadOnPorts();
  const settled = vi.fn();
  ask("wait").then(settled, settled);
  thread.end();
  const next = ask("number");
  workers[0].fail(new Error("late"));
  expect(await next).toBe(2);
  expect(settled).not.toHaveBeenCalled();
});
