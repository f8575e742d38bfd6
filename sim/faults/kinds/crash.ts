import { isServerName } from "../../names";
import { defineFault } from "../descriptor";

export const crash = defineFault(
  {
    type: "crash",
    strikes: "process",
    causes: "outage",
    size: { field: "restartMs", optional: true },
    lasts: true,
    drawnAs: "band",
  },
  {
    strike(process, { restartMs }, { endAfter }) {
      if (!process.isUp()) return;
      process.crash();
      if (restartMs === undefined || process.leastDowntimeMs === null) return;
      endAfter(Math.max(restartMs, process.leastDowntimeMs), process.restart, process.boot);
    },
    place: ({ pointsOn, processes, clients, aim, longMs }) =>
      pointsOn(processes).flatMap(({ target, trigger }) => {
        const forGood = { type: "crash", target, ...trigger } as const;
        const restarting = { type: "crash", target, ...trigger, restartMs: longMs } as const;
        if (clients.includes(target) || aim.restarts === false) return [forGood];
        return aim.restarts ? [restarting] : [forGood, restarting];
      }),
    variant({ target, restartMs }) {
      if (!isServerName(target)) return undefined;
      return restartMs === undefined ? "server" : "restart";
    },
  },
);
