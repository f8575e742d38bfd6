import { spend } from "../budget";
import { lauxlib, type State } from "../fengari";
import { formatMagnitude, isNegative, truncate } from "../numbers";
import { bytesArgument, pushBytes, refuseUnmodelled } from "../stack";

const DIRECTIVE = /%([-+ 0]{0,5})(\d{0,2})(?:\.(\d{0,2}))?(.?)/gs;
const STEPS_PER_DIRECTIVE = 50;

function formatNumber(
  value: number,
  conversion: string,
  flags: string,
  width: number,
  precision?: number,
): string {
  const style = conversion.toLowerCase();
  const isFloat = style === "e" || style === "f" || style === "g";
  const whole = BigInt(truncate(value));

  let digits: string;
  if (isFloat) digits = formatMagnitude(Math.abs(value), style, precision ?? 6);
  else if (style === "x") digits = BigInt.asUintN(64, whole).toString(16);
  else digits = String(whole < 0 ? -whole : whole);
  if (!isFloat && precision !== undefined) digits = digits.replace(/^0$/, "").padStart(precision, "0");

  const plus = flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  const sign = style === "x" ? "" : (isFloat ? isNegative(value) : whole < 0) ? "-" : plus;
  const mayPad = !flags.includes("-") && (isFloat ? Number.isFinite(value) : precision === undefined);
  const text = sign + (mayPad && flags.includes("0") ? digits.padStart(width - sign.length, "0") : digits);
  return conversion === style ? text : text.toUpperCase();
}

export function format(L: State): number {
  let index = 1;
  const fill = (
    directive: string,
    flags: string,
    width: string,
    digits: string | undefined,
    conversion: string,
  ): string => {
    spend(STEPS_PER_DIRECTIVE);
    if (directive === "%%") return "%";
    if (!/[sdixXeEfgG]/.test(conversion)) refuseUnmodelled(L, `string.format("${directive}")`);
    const precision = digits === undefined ? undefined : Number(digits);
    const text =
      conversion === "s"
        ? bytesArgument(L, ++index).slice(0, precision)
        : formatNumber(lauxlib.luaL_checknumber(L, ++index), conversion, flags, Number(width), precision);
    return flags.includes("-") ? text.padEnd(Number(width)) : text.padStart(Number(width));
  };
  const template = bytesArgument(L, 1);
  pushBytes(L, template.replace(DIRECTIVE, fill));
  return 1;
}
