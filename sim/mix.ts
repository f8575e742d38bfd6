/** Folds a 32-bit word into a hash, so that every bit of either changes about half of the result. */
export function mix(hash: number, word: number): number {
  let bits = Math.imul(hash ^ word, 0x85ebca6b) + 0x6a09e667;
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

export function mixText(hash: number, text: string): number {
  let result = mix(hash, text.length);
  for (let at = 0; at < text.length; at++) result = mix(result, text.charCodeAt(at));
  return result;
}

export const mixInteger = (hash: number, integer: number): number =>
  mix(mix(hash, integer | 0), Math.floor(integer / 2 ** 32));
