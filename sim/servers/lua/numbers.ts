/** The digits of C's `%e`, `%f` or `%g` for a number that is not negative. */
export function formatMagnitude(size: number, style: "e" | "f" | "g", precision: number): string {
  if (!Number.isFinite(size)) return Number.isNaN(size) ? "nan" : "inf";
  if (style === "f") {
    if (size >= 1e21) return BigInt(size) + (0).toFixed(precision).slice(1);
    return roundHalfEven(size.toFixed(precision), size.toFixed(100));
  }
  if (style === "e") {
    const [digits = "", exponent = ""] = size.toExponential(precision).split("e");
    const [exact = ""] = size.toExponential(100).split("e");
    return `${roundHalfEven(digits, exact)}e${exponent[0]}${exponent.slice(1).padStart(2, "0")}`;
  }
  const significant = Math.max(precision, 1);
  const scientific = formatMagnitude(size, "e", significant - 1);
  const exponent = Number(scientific.split("e")[1]);
  const isPlain = exponent >= -4 && exponent < significant;
  const text = isPlain ? formatMagnitude(size, "f", Math.min(significant - 1 - exponent, 100)) : scientific;
  return text.includes(".") ? text.replace(/\.?0*(?=e|$)/, "") : text;
}

/** JavaScript rounds an exact half up, and C to the even digit. */
function roundHalfEven(rounded: string, exact: string): string {
  const kept = exact.slice(0, rounded.length);
  return /[02468]$/.test(kept) && /^\.?50*$/.test(exact.slice(rounded.length)) ? kept : rounded;
}

export const isNegative = (value: number): boolean => value < 0 || Object.is(value, -0);

/** A number as Lua 5.1 prints it, with `%.14g`. */
export function numberToText(value: number): string {
  const size = Math.abs(value);
  const digits = Number.isInteger(size) && size < 1e14 ? String(size) : formatMagnitude(size, "g", 14);
  return isNegative(value) ? `-${digits}` : digits;
}

/** A score, or a script's number in a command, as Redis 8 spells it: in full if whole, else in the fewest digits. */
export function numberToWord(value: number): string {
  if (Number.isSafeInteger(value)) return String(value);
  if (!Number.isFinite(value)) return numberToText(value);
  if (Number.isInteger(value) && Math.abs(value) <= 2 ** 62) return String(BigInt(value));
  const scientific = value.toExponential();
  const [mantissa = "", power = ""] = scientific.split("e");
  const digits = mantissa.replace(/\D/g, "");
  const exponent = Number(power);
  const zeros = exponent + 1 - digits.length;
  if (zeros >= 0) return zeros < 8 ? mantissa.replace(".", "") + "0".repeat(zeros) : scientific;
  return zeros > -7 || Math.abs(exponent) < 4 ? String(value) : scientific;
}

/** C's cast to a 64-bit integer, with x86's answer for a number that does not fit. */
export const truncate = (value: number): number =>
  Math.abs(value) < 2 ** 63 ? Math.trunc(value) + 0 : -(2 ** 63);

const NUMERAL =
  /^[\t-\r ]*([+-]?)((?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|0x[\da-f]+|inf(?:inity)?|nan)[\t-\r ]*$/i;

/** Reads a number as Lua 5.1 does, through C's `strtod`. */
export function textToNumber(text: string): number | undefined {
  const [, sign, digits] = NUMERAL.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const size = /^i/i.test(digits) ? Infinity : Number(digits);
  return sign === "-" ? -size : size;
}
