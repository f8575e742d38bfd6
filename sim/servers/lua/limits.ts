/** What one run of a script may use. All are counts, not times, so a run stops at the same point anywhere. */
export const LUA_LIMITS = {
  /** Characters in the script. */
  sourceLength: 65_536,
  /** Lua instructions, plus the work that libraries do for them. */
  steps: 5_000_000,
  /** Strings, tables, closures and command words made during the run, whether or not they are still in use. */
  memoryBytes: 16_000_000,
  /** Calls in progress, or tables nested in the result. */
  depth: 150,
  /** Items, keys or bytes that the script's commands search or move. */
  listWork: 10_000_000,
  /** Roughly the characters in one command or reply, in a simulation that has an edited script or a program. */
  outputLength: 10_000,
  /** The steps of all the scripts in such a simulation. */
  runSteps: 30_000_000,
} as const;

export type LuaLimit = keyof typeof LUA_LIMITS;
