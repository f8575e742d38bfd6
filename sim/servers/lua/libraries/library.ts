import type { Native } from "../fengari";

/** The functions and constants that a script may reach under one name. Null is `cjson.null`. */
export type Library = Readonly<Record<string, Native | number | string | null>>;
