import { defineFault } from "../descriptor";

export const evict = defineFault(
  { type: "evict", strikes: "server", causes: "eviction", lasts: false, drawnAs: "diamond" },
  {
    canStrike: (server) => server.hasKeys,
    strike: (server) => server.evictLock(),
    place: ({ pointsOn, servers, locksAreKeys }) =>
      pointsOn(locksAreKeys ? servers : [])
        .filter(({ target, locks }) => locks.get(target))
        .map(({ target, trigger }) => ({ type: "evict", target, ...trigger })),
  },
);
