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
    // A server's goes just far enough forward to expire its lock, and a client's past any deadline that it keeps.
    place: ({ pointsOn, servers, clockReaders, longMs }) =>
      pointsOn([...servers, ...clockReaders]).flatMap(({ target, trigger, locks, atMs }) => {
        if (clockReaders.includes(target)) return [{ type: "clock-jump", target, byMs: longMs, ...trigger }];
        const expiresAtMs = locks.get(target)?.expiresAtMs ?? atMs - 1;
        return expiresAtMs < atMs
          ? []
          : [{ type: "clock-jump", target, byMs: expiresAtMs + 1 - atMs, ...trigger }];
      }),
    onset: ({ byMs }) => (byMs < 0 ? "clock.back" : "clock.forward"),
    variant: ({ byMs }) => (byMs < 0 ? "back" : undefined),
  },
);
