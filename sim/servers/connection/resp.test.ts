import fc from "fast-check";
import { expect, test } from "vitest";
import { textOf } from "../redis/text";
import { CommandReader } from "./resp";
import { requestOf } from "./testing/model";

const word = fc.oneof(
  fc.constantFrom("", "锁:订单", "\r\n", "$1\r\n"),
  fc.uint8Array().map((bytes) => textOf(String.fromCharCode(...bytes))),
);

test("commands are read alike, however their bytes are split", () => {
  const pipelines = fc.array(fc.array(word, { minLength: 1 }));
  fc.assert(
    fc.property(pipelines, fc.integer({ min: 1, max: 40 }), (commands, size) => {
      const reader = new CommandReader();
      const bytes = commands.map(requestOf).join("");
      const chunks = bytes.match(new RegExp(`.{1,${size}}`, "gs")) ?? [];
      expect(chunks.flatMap((chunk) => reader.read(chunk))).toEqual(commands);
    }),
    { seed: 1 },
  );
});

test("inline commands are read, and empty ones skipped", () => {
  expect(new CommandReader().read("PING\r\n\r\n*0\r\nSET  k v\nGET")).toEqual([["PING"], ["SET", "k", "v"]]);
});

test.each(["*x\r\n", "*1\r\n:1\r\n", 'SET k "a b"\r\n'])("%j stops the run", (bytes) => {
  expect(() => new CommandReader().read(bytes)).toThrow(expect.objectContaining({ why: "unmodelled" }));
});
