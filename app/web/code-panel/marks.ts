import type { Whereabouts } from "../../../sim/playback/line-moves";
import type { RunView } from "../../../sim/playback/playback";
import type { ClientFrame } from "../../../sim/story/frames";

/** One featured client in a state, or else the count of all the others in it. */
export type Mark = Whereabouts &
  (
    | {
        readonly client: string;
        readonly status: "running" | "pause" | "stall" | "crashed" | "done";
      }
    | { readonly client: null; readonly count: number }
  );

function statusOf(
  { machine, path }: Whereabouts,
  frame?: ClientFrame,
): (Mark & { client: string })["status"] {
  // A stall stops a request, but not its watchdog.
  if (machine !== "buyer") return frame?.halt === "pause" ? "pause" : "running";
  if (frame?.result === "crashed") return "crashed";
  return path === "done" ? "done" : (frame?.halt ?? "running");
}

export function marksAt({ code, frames }: RunView, cursor: number): Mark[] {
  return (code.occupancy[cursor] ?? []).flatMap(({ clients, others, ...state }): Mark[] => {
    const named = [...new Set(clients)].map((client) => ({
      ...state,
      client,
      status: statusOf(
        state,
        frames[cursor]?.clients.find(({ id }) => id === client),
      ),
    }));
    return others > 0 ? [...named, { ...state, client: null, count: others }] : named;
  });
}
