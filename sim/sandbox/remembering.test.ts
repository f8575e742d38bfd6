import fc from "fast-check";
import { expect, test } from "vitest";
import { remembering } from "./remembering";

const NEWBORN = { memory: new Uint8Array(10), heard: "" };

/** It answers with all that it has heard, and is stopped by a negative timer. */
function echo() {
  let heard = "";
  const vm = {
    sends: 0,
    send({ timer }, { wallMs }) {
      vm.sends++;
      heard += `${timer}@${wallMs} `;
      if (timer < 0) throw new Error(heard);
      return [{ kind: "log", text: heard }];
    },
    save: () => ({ ...NEWBORN, heard }),
    restore(snapshot = NEWBORN) {
      heard = snapshot.heard;
    },
  };
  return vm;
}

function play(vm, snapshot, inputs) {
  vm.restore(snapshot);
  try {
    return [inputs.map(([timer, wallMs]) => vm.send({ timer }, { wallMs })), vm.save().heard];
  } catch (error) {
    return error.message;
  }
}

const polls = (count) => Array.from({ length: count }, (_, at) => [0, at]);

test("a VM that remembers answers as one that does not, however little room it has", () => {
  const input = fc.tuple(fc.integer({ min: -1, max: 3 }), fc.nat(1));
  const start = fc.constantFrom(undefined, NEWBORN, { ...NEWBORN, heard: "ready " });
  const runs = fc.array(fc.tuple(fc.nat(1), start, fc.nat(30), fc.array(input, { maxLength: 3 })), {
    minLength: 20,
  });
  const limits = fc.record({
    stateBytes: fc.nat(200_000),
    snapshotBytes: fc.nat(50),
    inputsPerSnapshot: fc.nat(8),
  });
  const property = fc.property(runs, limits, (runs, limits) => {
    const { vms } = remembering({ vms: [echo(), echo()] }, limits);
    for (const [at, snapshot, count, ending] of runs) {
      const inputs = [...polls(count), ...ending];
      expect(play(vms[at], snapshot, inputs)).toEqual(play(echo(), snapshot, inputs));
    }
  });
  fc.assert(property, { seed: 1 });
});

test("runs that share a long beginning pay for it about twice in all", () => {
  const inner = echo();
  const [vm] = remembering({ vms: [inner] }).vms;
  for (let run = 1; run <= 20; run++) play(vm, NEWBORN, [...polls(500 - run), [run, 0]]);
  expect(inner.sends).toBeLessThan(2.5 * 500);
});
