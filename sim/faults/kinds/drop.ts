import { defineFault } from "../descriptor";

export const drop = defineFault(
  { type: "drop", strikes: "message", causes: "loss", lasts: false, drawnAs: "diamond" },
  {
    strike: (message, _fault, { lieInWait }) => lieInWait(message.drop()),
    place: ({ distinctMessages }) =>
      distinctMessages.map(({ from, to, trigger }) => ({ type: "drop", from, to, ...trigger })),
    onset: () => "drop",
  },
);
