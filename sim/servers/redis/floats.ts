import { unmodelled } from "../lua/stop";

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;

/** Reads a number as C's `strtod` does, with nothing before or after it, and not NaN. */
export function parseDouble(text: string): number | undefined {
  if (/^[+-]?inf(inity)?$/i.test(text)) return text[0] === "-" ? -Infinity : Infinity;
  if (/^[+-]?0x\.?[\da-f]/i.test(text)) throw unmodelled("a hexadecimal float");
  return DECIMAL.test(text) ? Number(text) : undefined;
}

/** Whether a number that was read had to become infinity or zero. */
export const isOutOfRange = (text: string, value: number): boolean =>
  (value === 0 || !Number.isFinite(value)) && /^[^e]*[1-9]/i.test(text);

/** Sums are exact in units of 2 to the minus this, which is finer than a long double near the least double. */
const SCALE = 1200n;
const MANTISSA_BITS = 64;
const DECIMALS = 17;

const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);

/** Rounds to the nearest, and a half to the even. */
function divide(dividend: bigint, divisor: bigint): bigint {
  const size = magnitude(dividend);
  const quotient = size / divisor;
  const rounded = 2n * (size % divisor) + (quotient % 2n) > divisor ? quotient + 1n : quotient;
  return dividend < 0n ? -rounded : rounded;
}

function toLongDouble(units: bigint, divisor = 1n): bigint {
  const dropped = BigInt(Math.max(0, magnitude(units / divisor).toString(2).length - MANTISSA_BITS));
  return divide(units, divisor << dropped) << dropped;
}

function readLongDouble(text: string): bigint {
  if (Number(text) === 0) return 0n;
  const [, sign, whole, fraction = "", exponent = "0"] = DECIMAL.exec(text) as RegExpExecArray;
  const units = BigInt(`${sign}${whole}${fraction}`) << SCALE;
  const power = BigInt(exponent) - BigInt(fraction.length);
  return power < 0n ? toLongDouble(units, 10n ** -power) : toLongDouble(units * 10n ** power);
}

/** Adds two finite decimals as Redis does on x86, in long doubles. With doubles, 0.1 and 0.2 would not make 0.3. */
export function addDecimals(left: string, right: string): string {
  const sum = toLongDouble(readLongDouble(left) + readLongDouble(right));
  const fixed = divide(sum * 10n ** BigInt(DECIMALS), 1n << SCALE);
  const digits = String(magnitude(fixed)).padStart(DECIMALS + 1, "0");
  const text = `${digits.slice(0, -DECIMALS)}.${digits.slice(-DECIMALS)}`.replace(/\.?0*$/, "");
  return fixed < 0n ? `-${text}` : text;
}
