import fc from "fast-check";
import { expect, test } from "vitest";
import { bytesOf, textOf } from "./text";

const anyText = fc.string({ unit: "binary" });
const utf8 = (text) => Buffer.from(text).toString("latin1");

test("text travels as UTF-8", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      expect([bytesOf(text), textOf(utf8(text))]).toEqual([utf8(text), text]);
    }),
    { seed: 1, examples: [["锁:订单"], ["\ufeff\u{10080}"]] },
  );
});

test("any bytes come back as they were", () => {
  const piece = fc.oneof(
    anyText.map(utf8),
    fc.uint8Array({ min: 0x7f }).map((bytes) => String.fromCharCode(...bytes)),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      expect(bytesOf(textOf(pieces.join("")))).toBe(pieces.join(""));
    }),
    { seed: 1, examples: [[["\xed\xb2\x80", "\xc0\x80", "\xf4\x90\x80\x80"]]] },
  );
});
