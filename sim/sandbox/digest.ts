import { hmac } from "@noble/hashes/hmac.js";
import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha224, sha256, sha384, sha512 } from "@noble/hashes/sha2.js";
import type { HostCalls } from "./bridge";

const HASHES = new Map(Object.entries({ md5, sha1, sha224, sha256, sha384, sha512 }));

export const bytesOf = (text: string): Uint8Array<ArrayBuffer> => {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
};

/** Hashing is done outside QuickJS, where it is a hundred times as fast. */
export const digest: HostCalls["digest"] = (algorithm, data, hmacKey) => {
  const hash = HASHES.get(algorithm.toLowerCase().replace("-", ""));
  if (hash === undefined) return null;
  const bytes = bytesOf(data);
  return String.fromCharCode(...(hmacKey === null ? hash(bytes) : hmac(hash, bytesOf(hmacKey), bytes)));
};
