import { isServerName } from "../../names";
import { defineFault } from "../descriptor";
import { haltFor } from "../victims";

export const pause = defineFault(
  {
    type: "pause",
    strikes: "process",
    causes: "halt",
    size: { field: "durationMs" },
    lasts: true,
    drawnAs: "band",
  },
  {
    strike: haltFor,
    place: ({ pointsOn, processes, longMs }) =>
      pointsOn(processes).map(({ target, trigger }) => ({
        type: "pause",
        target,
        durationMs: longMs,
        ...trigger,
      })),
    onset: ({ target }) => (isServerName(target) ? "pause.server" : "pause.client"),
  },
);
