import { expect, test } from "vitest";
import { THREATS } from "../../sim/analysis/matrix";
import { GUIDE } from "./guide";
import { EVIDENCE } from "./guide.static";

test.each(GUIDE.map((advice, at) => [advice.pick.en, advice, EVIDENCE[at]]))(
  "the matrix bears out: %s",
  (_, { withstands, lock, fencing }, { oversell, doubt }) => {
    const threats = withstands === "all" ? THREATS : withstands;
    expect(threats.filter((threat) => [...oversell, ...doubt].includes(threat))).toEqual([]);
    // The course's own point: without the store's help, a pause beats any lock that can expire.
    expect(oversell.includes("gc-pause")).toBe(lock !== "atomic" && fencing === "off");
  },
);
