import { defineFault } from "../descriptor";

export const delay = defineFault(
  {
    type: "delay",
    strikes: "message",
    causes: "lateness",
    size: { field: "byMs" },
    lasts: false,
    drawnAs: "diamond",
  },
  {
    strike: (message, { byMs }, { lieInWait }) => lieInWait(message.delay(byMs)),
    place: ({ distinctMessages, longMs }) =>
      distinctMessages.map(({ from, to, trigger }) => ({
        type: "delay",
        from,
        to,
        byMs: longMs,
        ...trigger,
      })),
    onset: () => "delay",
  },
);
