import { constants } from "node:os";
import type { UsersRedis } from "../proxy/attached";
import { endpointOf } from "../proxy/endpoint";
import { RedisProxy } from "../proxy/proxy";
import { t } from "../words";
import { describeAddress, describeLeftovers } from "../words/real";
import { EXIT, messageOf, Refusal } from "./exit";
import { print } from "./terminal";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Shells report a death by signal as this plus the signal's number. */
const SIGNAL_STATUS = 128;

const tell = (message: string): void => print([[message]], process.stderr);

/** The refusal never repeats the URL, which may hold a password. */
function usersRedisAt(url: string): UsersRedis {
  const endpoint = endpointOf(url);
  if (endpoint === undefined) throw new Refusal([{ message: t("cli.error.redisUrl") }]);
  return { endpoint, onLeftovers: (prefix) => tell(describeLeftovers(prefix)) };
}

/** A proxy that clears away its servers and keys before this process ends. */
export function startProxy(redisUrl = process.env.LOCKSTEP_REDIS_URL || undefined): RedisProxy {
  const proxy = new RedisProxy(redisUrl === undefined ? undefined : usersRedisAt(redisUrl));
  if (proxy.address !== null) tell(describeAddress(proxy.address));
  async function leave(message: string, status: number): Promise<void> {
    await proxy.stop();
    tell(message);
    process.exit(status);
  }
  for (const signal of SIGNALS) {
    process.on(signal, () => leave(t("cli.stopped"), SIGNAL_STATUS + constants.signals[signal]));
  }
  process.on("uncaughtException", (error) =>
    leave(t("cli.error.internal", { reason: messageOf(error) }), EXIT.badInput),
  );
  return proxy;
}
