export const SHIPPED_VERSIONS: ReadonlyMap<string, string> = new Map([
  ["ioredis", "6.2.0"],
  ["redis", "6.4.0"],
  ["redlock", "v5.0.0-beta.2"],
  ["@sesamecare-oss/redlock", "1.4.0"],
  ["redis-semaphore", "5.8.0"],
]);
