import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";

export const LINK_LIMITS = {
  /** Firefox takes no address of more than 2^20 characters. */
  packedCharacters: 1_000_000,
  /** Two scenarios of the largest size, as a fork has, and room for the view. */
  unpackedBytes: 5_000_000,
} as const;

const SUM_DIGITS = 8;
/** DEFLATE expands at most a thousandfold, so one piece takes us at most a megabyte past the limit. */
const PIECE_BYTES = 1024;

/** Text as it travels in an address. DEFLATE would not notice most damage, so a checksum goes with it. */
export interface Packed {
  readonly data: string;
  readonly sum: string;
}

export type Unpacked = { readonly text: string } | { readonly flaw: "cut-off" | "damaged" | "too-large" };

const sumOf = (data: string): string => bytesToHex(sha256(strToU8(data))).slice(0, SUM_DIGITS);

/** Null if no link could hold it. */
export function pack(text: string): Packed | null {
  const bytes = strToU8(text);
  if (bytes.length > LINK_LIMITS.unpackedBytes) return null;
  const base64 = btoa(strFromU8(deflateSync(bytes), true));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return data.length > LINK_LIMITS.packedCharacters ? null : { data, sum: sumOf(data) };
}

export function unpack({ data, sum }: Packed): Unpacked {
  if (data.length > LINK_LIMITS.packedCharacters) return { flaw: "too-large" };
  if (sum.length < SUM_DIGITS) return { flaw: "cut-off" };
  // A link at the end of a sentence often brings the full stop along.
  if (!sum.startsWith(sumOf(data))) return { flaw: "damaged" };
  try {
    return inflate(strToU8(atob(data.replaceAll("-", "+").replaceAll("_", "/")), true));
  } catch {
    return { flaw: "damaged" };
  }
}

function inflate(packed: Uint8Array): Unpacked {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  let size = 0;
  const inflater = new Inflate((bytes, isLast) => {
    size += bytes.length;
    text += decoder.decode(bytes, { stream: !isLast });
  });
  for (let start = 0; start < packed.length; start += PIECE_BYTES) {
    const end = start + PIECE_BYTES;
    inflater.push(packed.subarray(start, end), end >= packed.length);
    if (size > LINK_LIMITS.unpackedBytes) return { flaw: "too-large" };
  }
  return { text };
}
