import { ensureServer, OTHER_SERVERS } from "../../setup/other-servers.mjs";
import { REDIS } from "./harness";

/** Each server that Lockstep is tested on, by name. */
export const PROGRAMS = {
  "the usual Redis": REDIS,
  ...Object.fromEntries(OTHER_SERVERS.map((name) => [name, ensureServer(name)])),
};
