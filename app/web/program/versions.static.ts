import { readFileSync } from "node:fs";
import type { StartName } from "./starts";

const versionOf = (name: StartName): string =>
  JSON.parse(
    readFileSync(new URL(`../../../node_modules/${name}/package.json`, import.meta.url), "utf8"),
  ).version.replace(/^v/, "");

export const VERSIONS: Readonly<Record<StartName, string>> = {
  ioredis: versionOf("ioredis"),
  redis: versionOf("redis"),
  redlock: versionOf("redlock"),
  "@sesamecare-oss/redlock": versionOf("@sesamecare-oss/redlock"),
  "redis-semaphore": versionOf("redis-semaphore"),
};
