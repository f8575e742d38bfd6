import fc from "fast-check";
import { FAULT_KINDS } from "../../../../sim/faults";
import { isServerName, MILESTONES } from "../../../../sim/names";

const ms = (max) => fc.noBias(fc.integer({ min: 1, max }));

const trigger = fc.oneof(
  fc.record({ atMs: ms(1500) }),
  fc.record({
    when: fc.record({
      client: fc.constantFrom("A", "B"),
      reaches: fc.constantFrom(...MILESTONES),
      afterMs: fc.oneof(fc.constant(0), ms(150)),
    }),
  }),
);

/** Faults of these kinds on these buyers and servers, at any millisecond and not only where the search looks. */
export const faultsAmong = (kinds = FAULT_KINDS, names) =>
  fc
    .tuple(
      fc.constantFrom(...kinds),
      fc.shuffledSubarray(names, { minLength: 2 }),
      ms(3000),
      fc.boolean(),
      trigger,
    )
    .map(([type, [target, other], lengthMs, restarts, fires]) => {
      const fields = {
        crash: { target, ...(restarts && isServerName(target) && { restartMs: lengthMs }) },
        pause: { target, durationMs: lengthMs },
        stall: { target, durationMs: lengthMs },
        partition: { between: [[target], [other]], durationMs: lengthMs },
        delay: { from: target, to: other, byMs: lengthMs },
        drop: { from: target, to: other },
        "clock-jump": { target, byMs: lengthMs },
      };
      return { type, ...(fields[type] ?? { target }), ...fires };
    });
