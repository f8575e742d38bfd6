import { defineFault } from "../descriptor";

export const exception = defineFault(
  { type: "throw", strikes: "request", causes: "exception", lasts: false, drawnAs: "diamond" },
  {
    strike: (request, _fault, { lieInWait }) => lieInWait(request.throwNext()),
    place: ({ pointsOn, clients }) =>
      pointsOn(clients)
        .filter(({ milestone }) => milestone && milestone !== "granted" && milestone !== "deleting")
        .map(({ target, trigger }) => ({ type: "throw", target, ...trigger })),
  },
);
