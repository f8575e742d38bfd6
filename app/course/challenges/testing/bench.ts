import { simulate } from "../../../../sim/run";
import { search } from "../../../../sim/search/break/search";

export const bench = {
  verdictOf: async (scenario) => simulate(scenario).verdict,
  search: (request) => search(request),
};

/** Every way to set a challenge's knobs. */
export const allPicks = ({ knobs }) =>
  knobs.reduce((sofar, { values }) => sofar.flatMap((picks) => values.map((_, at) => [...picks, at])), [[]]);
