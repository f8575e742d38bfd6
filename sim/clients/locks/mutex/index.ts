import { withoutServers } from "../../../servers/lock-servers";
import { reach, setback, step } from "../../machines/states";
import { type Family, perService } from "../family";
import { Mutex, MutexLock } from "./mutex-lock";

/** A lock inside each service. A release hands it to the first waiter. */
export const mutex: Family<MutexLock> = {
  states: (lock) => ({
    taking: ({ held, busy }) => ({
      trying: step(lock("take"), { yes: "granted", no: setback("refused", "waiting") }),
      waiting: step(lock("awaitTurn"), { next: "trying", giveUp: "leaving" }),
      leaving: step(lock("abandon"), { next: busy }),
      granted: step(reach("granted"), { next: held }),
    }),
  }),

  deploy() {
    const mutexOf = perService((thread) => new Mutex(thread));
    return {
      servers: withoutServers("mutex"),
      createLock: (thread, token) => new MutexLock(thread, token, mutexOf(thread)),
    };
  },
};
