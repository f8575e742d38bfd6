import type { Redis } from "ioredis";
import { ObstacleError } from "../../sim/real/obstacle";
import { isAtLeast, nameOf, type Software } from "../../sim/real/protocol";

/** The fields of a reply to INFO. */
export type Info = ReadonlyMap<string, string>;

export async function infoOf(redis: Redis, section: string): Promise<Info> {
  const text = await redis.info(section);
  return new Map(text.split("\r\n").map((line) => line.split(":", 2) as [string, string]));
}

/** Throws if it is older than 7.0, when a deadline could not be read and did not reach a replica unchanged. */
export function supportedSoftware(info: Info): Software {
  const valkey = info.get("valkey_version");
  const version = valkey ?? info.get("redis_version") ?? "";
  const software = { product: valkey ? "Valkey" : "Redis", version } as const;
  if (!isAtLeast(software, 7, 0)) throw new ObstacleError({ code: "old-redis", detail: nameOf(software) });
  return software;
}
