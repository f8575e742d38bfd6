import type { World } from "../../sim/run/world";
import type { Session } from "../proxy/session";
import type { RealTime } from "./real-time";

/** What the processes of one real run share. Ending the session ends the run, and every one of them. */
export interface Stage {
  readonly world: World;
  readonly time: RealTime;
  readonly session: Session;
}
