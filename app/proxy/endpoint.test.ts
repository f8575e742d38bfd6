import fc from "fast-check";
import { expect, test } from "vitest";
import { addressOf, endpointOf } from "./endpoint";

test.each([
  ["redis://cache", "cache:6379", { isTls: false }],
  ["rediss://me:p%2Fw@cache:6380/2", "cache:6380/2", { username: "me", password: "p/w", db: 2, isTls: true }],
  ["redis://:p@ss@cache/", "cache:6379", { password: "p@ss" }],
  ["redis://secret@cache", "cache:6379", { username: "secret" }],
  [
    "redis://[::1]:7000?password=secret&db=3&family=6",
    "[::1]:7000/3",
    { host: "::1", password: "secret", family: 6 },
  ],
])("%s is at %s", (url, address, fields) => {
  expect(endpointOf(url)).toMatchObject(fields);
  expect(addressOf(endpointOf(url))).toBe(address);
});

test.each([
  "cache:6379",
  "http://cache",
  "redis://",
  "redis://cache/two",
  "redis://cache?ssl=true",
  "redis://:100%@cache",
  "redis://me:1234/5678@cache",
  "redis://me:1234?password=5678@cache",
  "redis://me:1234#5678@cache",
])("%s is refused", (url) => {
  expect(endpointOf(url)).toBeUndefined();
});

test("a password that is pasted in unescaped never becomes part of the address", () => {
  const passwords = fc.string({ unit: fc.constantFrom(..."12ab:/?#@%=&[]\\ ") });
  fc.assert(
    fc.property(fc.constantFrom("", "me"), passwords, (user, password) => {
      const endpoint = endpointOf(`redis://${user}:${password}@cache:7000`);
      expect([undefined, "cache:7000"]).toContain(endpoint && addressOf(endpoint));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
