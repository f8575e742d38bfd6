import { isIP } from "node:net";
import { Redis } from "ioredis";
import { ObstacleError } from "../../sim/real/obstacle";
import type { Endpoint } from "./endpoint";

/** A server that is silent for this long counts as lost. */
const PATIENCE_MS = 5000;

/** A connection that fails at once and for good: a command sent twice would falsify the run. */
export async function connect({ isTls, ...endpoint }: Endpoint): Promise<Redis> {
  const redis = new Redis({
    ...endpoint,
    // Hosted servers are routed by this name (SNI), which Node sends only if asked. It may not be an IP address.
    tls: isTls ? { servername: isIP(endpoint.host) ? undefined : endpoint.host } : undefined,
    lazyConnect: true,
    retryStrategy: null,
    enableOfflineQueue: false,
    enableReadyCheck: false,
    disableClientInfo: true,
    protocol: 2,
    connectTimeout: PATIENCE_MS,
    socketTimeout: PATIENCE_MS,
    disconnectTimeout: 0,
  });
  // `connect` says only that the connection closed, and succeeds when SELECT has failed. The events say why.
  const errors: Error[] = [];
  redis.on("error", (error) => errors.push(error));
  await redis
    .connect()
    .then(() => redis.call("PING"))
    .catch((error) => errors.push(error));
  if (errors[0] === undefined) return redis;
  redis.disconnect();
  // A name with several addresses fails with an AggregateError, which has a code and no message.
  const { message, code = "" } = errors[0] as NodeJS.ErrnoException;
  throw new ObstacleError({ code: "cannot-connect", detail: message || code });
}

/** Does one errand over a connection of its own. */
export async function withConnection<Result>(
  endpoint: Endpoint,
  errand: (redis: Redis) => Promise<Result>,
): Promise<Result> {
  const redis = await connect(endpoint);
  return errand(redis).finally(() => redis.disconnect());
}
