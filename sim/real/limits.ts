export const REAL_LIMITS = {
  /** In one run, the store included. */
  servers: 10,
  /** Runs that one proxy serves at a time. */
  runs: 8,
  /** The scenario's time. */
  runMs: 120_000,
  /** How long the proxy keeps a run's servers, however slowly the run goes. */
  sessionMs: 300_000,
  /** How long a key that could not be removed stays on the user's own Redis. It outlasts any run. */
  leftoverMs: 600_000,
  /** The memory that the user's own Redis must have free, for as many runs as go on at a time. */
  roomMegabytes: 2,
  /** A run for which the computer was too slow is repeated, up to this many in all. */
  tries: 3,
  events: 250_000,
  messageBytes: 8192,
  requestsPerSecond: 20_000,
  /** How far a time to live that a client is told may be from the scenario's clock. */
  driftMs: 50,
  /** How long a program's processes may take to start and run its setup. */
  setupMs: 30_000,
  /** How far a program's run may fall behind its schedule. */
  lateMs: 1000,
} as const;
