import fc from "fast-check";

/** Every span of time is a multiple of this, about four months, so that no delay of the machine matters. */
export const GRAIN_MS = 1e10;
export const LEASE_MS = 100 * GRAIN_MS;

export type Words = fc.Arbitrary<string | readonly string[]>;

export const oneOf = (...words: (string | string[])[]): Words => fc.constantFrom(...words);
export const mostly = <T>(usual: fc.Arbitrary<T>, rare: fc.Arbitrary<T>, odds = 4): fc.Arbitrary<T> =>
  fc.oneof({ arbitrary: usual, weight: odds }, { arbitrary: rare, weight: 1 });
export const join = (...parts: (Words | string)[]): fc.Arbitrary<string[]> =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((words) => words.flat());
export const some = (part: Words, minLength: number, maxLength: number): Words =>
  fc.array(part, { minLength, maxLength }).map((words) => words.flat());
export const multiples = (unit: number, min: number, max: number): Words =>
  fc.integer({ min, max }).map((count) => String(count * unit));

const notInteger = oneOf(
  "",
  "abc",
  "1.5",
  "1.0",
  "+5",
  "05",
  "-0",
  " 1",
  "1 ",
  "-",
  "1e3",
  "１",
  "9223372036854775808",
  "-9223372036854775809",
);
const extreme = oneOf(
  "9223372036854775807",
  "9223372036854775806",
  "-9223372036854775808",
  "-9223372036854775807",
);
export const integer: Words = mostly(
  multiples(1, -3, 3),
  fc.oneof(notInteger, extreme, oneOf("9007199254740993")),
);
export const owner: Words = oneOf("A", "B", "丙:1");
export const value: Words = fc.oneof(owner, owner, integer, oneOf("a\r\nb", "\0"));
// Plain commands leave the fair lock's deadlines alone: those hold real TTLs, which are only equal once rounded.
export const key: Words = mostly(oneOf("lock", "锁🔒"), oneOf("__proto__", "", "stock", "counter"), 2);
const badSpan = fc.oneof(oneOf("0", "-1"), notInteger, extreme);
export const spanMs: Words = mostly(multiples(LEASE_MS, 1, 3), badSpan, 8);
export const spanSeconds: Words = mostly(multiples(LEASE_MS / 1000, 1, 3), badSpan);
export const instant = (unit: string): Words =>
  mostly(
    multiples(LEASE_MS, 1, 3).map((ms) => `@${unit}:${ms}`),
    oneOf("1", "0", "x"),
  );
