import { BUY_SCRIPTS } from "./buy-scripts";
import { FENCE_SCRIPTS } from "./fence-scripts";
import { RELEASE_SCRIPTS } from "./release-scripts";

/** For each challenge with knobs, the values of every setting that wins. */
export const WINNING_SETTINGS = {
  "open-for-business": [["set-nx-px", undefined]],
  "slow-work": [["watchdog", 1000]],
  "survive-the-crash": [[2, 1, "always"]],
};

/** For each challenge with a script: `right` ones, of which the hints lead to the first, `wrong` and `raising` ones. */
export const SCRIPT_ANSWERS = {
  "write-the-release": RELEASE_SCRIPTS,
  "write-the-fence": FENCE_SCRIPTS,
  "no-lock-at-all": BUY_SCRIPTS,
};
