import type { en } from "../en";
import type { Translation } from "../translation";
import { cause } from "./cause";
import { caveat } from "./caveat";
import { fault } from "./fault";
import { learn } from "./learn";
import { list } from "./list";
import { page } from "./page";
import { preset } from "./preset";
import { script } from "./script";
import { step } from "./step";
import { time } from "./time";
import { timeline } from "./timeline";
import { verdict } from "./verdict";

/** The first screen's catalogues, which load as one file. */
export const zh: Translation<typeof en> = {
  cause,
  caveat,
  fault,
  learn,
  list,
  page,
  preset,
  script,
  step,
  time,
  timeline,
  verdict,
};
