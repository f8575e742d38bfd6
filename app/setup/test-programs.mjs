// Makes sure that the programs which the tests drive are on this computer.
import { ensureChromium } from "./chromium.mjs";
import { ensureFirefox } from "./firefox.mjs";
import { ensureServer, OTHER_SERVERS } from "./other-servers.mjs";
import { ensureRedisServer } from "./redis.mjs";

ensureRedisServer();
await ensureChromium();
ensureFirefox();
for (const name of OTHER_SERVERS) ensureServer(name);
