import type { Verdict } from "../checks/verdict";
import type { Trace } from "../trace/events";
import type { KeyLog } from "../trace/key-log";

/** All that the story is told from. Nothing in it says what made the trace. */
export interface JudgedTrace {
  readonly trace: Trace;
  readonly verdict: Verdict;
  /** Without it, a server is shown with only the keys that the trace tells of. */
  readonly keys?: KeyLog;
}
