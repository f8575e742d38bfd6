// The Redis serialization protocol. Bytes are strings with one character for each.

import type { Command, ErrorReply, StatusReply } from "../../trace/protocol";
import { oneLine } from "../lua/replies";
import { unmodelled } from "../lua/stop";
import { bytesOf, textOf } from "../redis/text";

export type Protocol = 2 | 3;

/** A reply with the type that it has in RESP3. A map's items are its keys and values in turn. */
export type Frame =
  | null
  | number
  | string
  | StatusReply
  | ErrorReply
  | readonly Frame[]
  | { readonly type: "map" | "set" | "push"; readonly items: readonly Frame[] }
  | { readonly type: "double" | "verbatim"; readonly text: string }
  | { readonly type: "null-array" };

const END = "\r\n";

function bulk(mark: string, text: string): string {
  const bytes = bytesOf(text);
  return mark + bytes.length + END + bytes + END;
}

function aggregate(mark: string, count: number, items: readonly Frame[], protocol: Protocol): string {
  let bytes = mark + count + END;
  for (const item of items) bytes += encodeFrame(item, protocol);
  return bytes;
}

export function encodeFrame(frame: Frame, protocol: Protocol): string {
  const isTyped = protocol === 3;
  if (frame === null) return isTyped ? `_${END}` : `$-1${END}`;
  if (typeof frame === "string") return bulk("$", frame);
  if (typeof frame === "number") return `:${BigInt(frame)}${END}`;
  if ("status" in frame) return `+${bytesOf(frame.status)}${END}`;
  if ("error" in frame) return `-${bytesOf(oneLine(frame.error))}${END}`;
  if (!("type" in frame)) return aggregate("*", frame.length, frame, protocol);
  switch (frame.type) {
    case "null-array":
      return isTyped ? `_${END}` : `*-1${END}`;
    case "double":
      return isTyped ? `,${frame.text}${END}` : bulk("$", frame.text);
    case "verbatim":
      return isTyped ? bulk("=", `txt:${frame.text}`) : bulk("$", frame.text);
    default: {
      const { type, items } = frame;
      if (!isTyped) return encodeFrame(items, protocol);
      if (type === "map") return aggregate("%", items.length / 2, items, protocol);
      return aggregate(type === "set" ? "~" : ">", items.length, items, protocol);
    }
  }
}

function lengthIn(line: string, mark: string): number {
  if (line[0] !== mark || !/^.\d{1,9}\r$/.test(line)) throw unmodelled("a request that breaks RESP");
  return Number(line.slice(1));
}

/** A command as one types it over telnet. */
function inlineWords(line: string): string[] {
  if (/["']/.test(line)) throw unmodelled("quotes in an inline command");
  return line.match(/[^ \t\r]+/g)?.map(textOf) ?? [];
}

/** Reads the commands that a client writes, however its bytes are split. */
export class CommandReader {
  private unread = "";
  /** The command that has come in part. */
  private words: string[] = [];
  private wordsToCome = 0;

  /** Returns the commands that these bytes complete. */
  read(bytes: string): Command[] {
    const input = this.unread + bytes;
    const commands: Command[] = [];
    let at = 0;
    for (let lineEnd = input.indexOf("\n"); lineEnd >= 0; lineEnd = input.indexOf("\n", at)) {
      const line = input.slice(at, lineEnd);
      let next = lineEnd + 1;
      if (this.wordsToCome > 0) {
        const wordEnd = next + lengthIn(line, "$");
        if (wordEnd + END.length > input.length) break;
        this.words.push(textOf(input.slice(next, wordEnd)));
        this.wordsToCome--;
        next = wordEnd + END.length;
      } else if (line[0] === "*") this.wordsToCome = lengthIn(line, "*");
      else this.words = inlineWords(line);
      at = next;
      if (this.wordsToCome === 0 && this.words.length > 0) commands.push(this.words.splice(0));
    }
    this.unread = input.slice(at);
    return commands;
  }
}
