import { withoutServers } from "../../../servers/lock-servers";
import { reach, step } from "../../machines/states";
import type { Family } from "../family";
import { NoLock } from "./no-lock";

export const none: Family<NoLock> = {
  states: () => ({ taking: ({ held }) => ({ granted: step(reach("granted"), { next: held }) }) }),
  deploy: () => ({
    servers: withoutServers("none"),
    createLock: (thread, token) => new NoLock(thread, token),
  }),
};
