import { type ParseErrorCode, printParseErrorCode } from "jsonc-parser";
import type { Flaw, SyntaxSlip } from "./problem";

const SLIPS: Record<ReturnType<typeof printParseErrorCode>, SyntaxSlip> = {
  InvalidSymbol: "unquoted",
  InvalidNumberFormat: "bad-number",
  UnexpectedEndOfNumber: "bad-number",
  PropertyNameExpected: "field-name",
  ValueExpected: "value",
  ColonExpected: "colon",
  CommaExpected: "comma",
  CloseBraceExpected: "cut-off",
  CloseBracketExpected: "cut-off",
  EndOfFileExpected: "extra-text",
  InvalidCommentToken: "open-comment",
  UnexpectedEndOfComment: "open-comment",
  UnexpectedEndOfString: "open-string",
  InvalidUnicode: "bad-escape",
  InvalidEscapeCharacter: "bad-escape",
  InvalidCharacter: "control-character",
  "<unknown ParseErrorCode>": "value",
};

/** What Chinese keyboards and word processors type for JSON's punctuation, beyond what NFKC maps back. */
const LOOKALIKES: Readonly<Record<string, string>> = {
  "“": '"',
  "”": '"',
  "‘": '"',
  "’": '"',
  "【": "[",
  "】": "]",
  "「": "{",
  "」": "}",
  "、": ",",
  "−": "-",
};

/** Digits with separators, a leading zero, a unit or a product: 1,000, 010, 1s, 5 秒, 30 * 1000. */
const WORDED_NUMBER = /^-?[\d.]+(?:(?:[,，_ ]?\d+)+| ?\*[ \d*]*\d)? ?[\p{L}\d]*/u;
/** No number that anyone types is longer, and the pattern is slow on one that is. */
const LONGEST_NUMBER = 24;

/** Where the parser gave up. */
export interface Stumble {
  readonly text: string;
  readonly error: ParseErrorCode;
  readonly offset: number;
  readonly found: string;
  /** Whether any bracket had opened by then. */
  readonly hasBegun: boolean;
  /** The last string, number or word that it took for a value. */
  readonly lastValue: { readonly value: unknown; readonly offset: number; readonly end: number } | undefined;
}

/** A flaw, and its offset in the text. */
type Slip = readonly [Flaw, number];

function wordedNumber({ text, offset, lastValue }: Stumble): Slip | undefined {
  if (typeof lastValue?.value !== "number") return undefined;
  const start = lastValue.offset;
  const found = WORDED_NUMBER.exec(text.slice(start, start + LONGEST_NUMBER))?.[0].trimEnd() ?? "";
  return start + found.length > offset ? [{ code: "syntax", slip: "bad-number", found }, start] : undefined;
}

function oddCharacter({ offset, found }: Stumble): Slip | undefined {
  const odd = /[^ -~]/u.exec(found);
  if (odd === null) return undefined;
  const [character] = odd;
  const where = offset + odd.index;
  // Every other byte of UTF-16 is a zero.
  if (character === "\0") return [{ code: "not-utf8" }, where];
  const plain = LOOKALIKES[character] ?? character.normalize("NFKC");
  if (/^[ -~]$/.test(plain)) return [{ code: "lookalike", found: character, plain }, where];
  return /[\p{C}\p{Z}]/u.test(character) ? [{ code: "invisible", found: character }, where] : undefined;
}

/** A curly quote does not close a string, so the parser stumbles only later in the line. */
function curlyClose({ text, offset, found }: Stumble): Slip | undefined {
  const lineStart = Math.max(text.lastIndexOf("\n", offset), text.lastIndexOf("\r", offset)) + 1;
  const curly = /"[^"“”]*[“”](?=\s*(?:[:：,，}\]]|$))/.exec(text.slice(lineStart, offset + found.length));
  if (curly === null) return undefined;
  const where = lineStart + curly.index + curly[0].length - 1;
  return [{ code: "lookalike", found: text.charAt(where), plain: '"' }, where];
}

function slipOf({ offset, found, hasBegun, lastValue }: Stumble, parsers: SyntaxSlip): SyntaxSlip {
  if (found === "" && parsers !== "open-comment") return hasBegun ? "cut-off" : "empty";
  if (/^(```|~~~)/.test(found)) return "code-fence";
  if (parsers !== "unquoted") return parsers;
  if (!hasBegun) return "not-json";
  if (found.startsWith("'")) return "single-quotes";
  if (/^[;；。]$/.test(found)) return "separator";
  if (/^[+.]\d/.test(found)) return "bad-number";
  return typeof lastValue?.value === "string" && lastValue.end === offset ? "inner-quote" : parsers;
}

/** What a person most likely did, which is often not what the parser complains of. */
export function diagnose(stumble: Stumble): Slip {
  const parsers = SLIPS[printParseErrorCode(stumble.error)];
  const slip = slipOf(stumble, parsers);
  const isStray = parsers === "unquoted" && slip !== "separator";
  return (
    wordedNumber(stumble) ??
    (isStray ? oddCharacter(stumble) : undefined) ??
    (isStray || parsers === "open-string" ? curlyClose(stumble) : undefined) ?? [
      { code: "syntax", slip, found: stumble.found },
      stumble.offset,
    ]
  );
}
