import { defineFault } from "../descriptor";
import { haltFor } from "../victims";

export const stall = defineFault(
  {
    type: "stall",
    strikes: "request",
    causes: "halt",
    size: { field: "durationMs" },
    lasts: true,
    drawnAs: "band",
  },
  {
    strike: haltFor,
    place: ({ pointsOn, clients, longMs }) =>
      pointsOn(clients).map(({ target, trigger }) => ({
        type: "stall",
        target,
        durationMs: longMs,
        ...trigger,
      })),
    onset: () => "stall",
  },
);
