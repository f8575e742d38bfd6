import { create } from "zustand";
import { storedJson, tryToStore } from "../ui/storage";

/** The stored value is `Progress` as JSON. A change of its shape needs a new key, and a migration from this one. */
const KEY = "lockstep.progress.v1";

/** The ids of the lessons that the learner has finished, and of the challenges won. */
type Progress = Readonly<Record<"finished" | "won", readonly string[]>>;

/** Adds what is stored, perhaps by another tab. Anything but a list of ids is passed over. */
function withStored(progress: Progress): Progress {
  const earlier = storedJson(KEY) as Partial<Record<keyof Progress, unknown>> | null;
  const united = (list: keyof Progress): string[] =>
    [...new Set([earlier?.[list], progress[list]].flat())].filter((id) => typeof id === "string");
  return { finished: united("finished"), won: united("won") };
}

interface Actions {
  finish(lesson: string): void;
  win(challenge: string): void;
}

export const useProgress = create<Progress & Actions>((set, get) => {
  function add(list: keyof Progress, id: string): void {
    const progress = withStored({ ...get(), [list]: [...get()[list], id] });
    set(progress);
    tryToStore(KEY, JSON.stringify(progress));
  }
  return {
    ...withStored({ finished: [], won: [] }),
    finish: (lesson) => add("finished", lesson),
    win: (challenge) => add("won", challenge),
  };
});
