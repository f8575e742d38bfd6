// Redis stores bytes, and the model text, so that a trace can be read. A byte that is no part of valid UTF-8 stands
// as a lone surrogate from U+DC80 to U+DCFF, which no valid text has. So nothing is lost either way.

const STRAY_BYTE = 0xdc00;
/** The marks of a sequence's first byte, by how many bytes follow it. */
const LEADS = [0x00, 0xc0, 0xe0, 0xf0];

/** A well-formed sequence, as in table 3-7 of the Unicode standard, or else one byte beyond ASCII. */
const SEQUENCE =
  /(?:[\xc2-\xdf]|\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf])[\x80-\xbf]|[\x80-\xff]/g;
const BEYOND_ASCII = /[\x80-\u{10ffff}]/gu;

function characterOf(sequence: string): string {
  const lead = sequence.charCodeAt(0);
  if (sequence.length === 1) return String.fromCharCode(STRAY_BYTE + lead);
  let point = lead - (LEADS[sequence.length - 1] as number);
  for (let at = 1; at < sequence.length; at++) point = (point << 6) | (sequence.charCodeAt(at) & 0x3f);
  return String.fromCodePoint(point);
}

function sequenceOf(character: string): string {
  const point = character.codePointAt(0) as number;
  if (point >= STRAY_BYTE + 0x80 && point <= STRAY_BYTE + 0xff)
    return String.fromCharCode(point - STRAY_BYTE);
  const following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  let sequence = String.fromCharCode((LEADS[following] as number) | (point >> (6 * following)));
  for (let left = following - 1; left >= 0; left--)
    sequence += String.fromCharCode(0x80 | ((point >> (6 * left)) & 0x3f));
  return sequence;
}

/** `bytes` has one character for each. */
export const textOf = (bytes: string): string => bytes.replace(SEQUENCE, characterOf);

export const bytesOf = (text: string): string => text.replace(BEYOND_ASCII, sequenceOf);
