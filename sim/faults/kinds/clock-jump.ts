import { defineFault } from "../descriptor";

export const clockJump = defineFault(
  {
    type: "clock-jump",
    strikes: "server",
    causes: "skew",
    size: { field: "byMs", signed: true },
    lasts: false,
    drawnAs: "diamond",
  },
  {
    canStrike: (server) => server.hasClock,
    strike: (server, { byMs }) => server.jumpClock(byMs),
    // Just far enough forward to expire the server's lock.
    place: ({ pointsOn, servers }) =>
      pointsOn(servers).flatMap(({ target, trigger, locks, atMs }) => {
        const expiresAtMs = locks.get(target)?.expiresAtMs ?? atMs - 1;
        return expiresAtMs < atMs
          ? []
          : [{ type: "clock-jump", target, byMs: expiresAtMs + 1 - atMs, ...trigger }];
      }),
    onset: ({ byMs }) => (byMs < 0 ? "clock.back" : "clock.forward"),
    variant: ({ byMs }) => (byMs < 0 ? "back" : undefined),
  },
);
