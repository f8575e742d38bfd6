import { bytesOf } from "../../../redis/text";
import { exceed, spend } from "../../budget";
import { lauxlib, lua, type State } from "../../fengari";
import { LUA_LIMITS } from "../../limits";
import { textToNumber } from "../../numbers";
import { popField, pushBytes, pushNull, raise, refuseUnmodelled } from "../../stack";

const STEPS_PER_MATCH = 4;

/** cjson's names for the tokens of one character. It reads C strings, which end at a zero byte. */
const MARKS: Readonly<Record<string, string>> = {
  "{": "T_OBJ_BEGIN",
  "}": "T_OBJ_END",
  "[": "T_ARR_BEGIN",
  "]": "T_ARR_END",
  ":": "T_COLON",
  ",": "T_COMMA",
  "\0": "T_END",
};

const SPACE = /[ \t\r\n]*/y;
const WORD = /true|false|null/y;
/** All that C's `strtod` takes, which is more than JSON allows. */
const NUMBER = /[+-]?(?:0x\.?[\da-f]|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf(?:inity)?|nan(?:\(\w*\))?)/iy;
/** Plain bytes, or one escape. Half of a surrogate pair is none. */
const STRING_PART =
  /[^"\\\0]+|\\["\\/bfnrt]|\\u(?:[Dd][89ABab][\dA-Fa-f]{2}\\u[Dd][C-Fc-f][\dA-Fa-f]{2}|(?![Dd][89A-Fa-f])[\dA-Fa-f]{4})/y;

/** `JSON.parse` would neither take what cjson takes nor word its errors alike. */
class Decoder {
  private at = 0;
  /** The last token: its name or what is wrong with it, its place, and its value if it has one. */
  private token = "";
  private tokenAt = 0;
  private value: string | number | boolean | null | undefined;

  constructor(
    private readonly L: State,
    private readonly json: string,
  ) {}

  pushDocument(): void {
    this.advance();
    this.pushValue(1);
    this.advance();
    this.expect("T_END", "the end");
  }

  private pushValue(depth: number): void {
    const { L, value } = this;
    if (typeof value === "string") pushBytes(L, value);
    else if (typeof value === "number") lua.lua_pushnumber(L, value);
    else if (typeof value === "boolean") lua.lua_pushboolean(L, value);
    else if (value === null) pushNull(L);
    else if (this.token === "T_OBJ_BEGIN")
      this.pushTable(depth, "T_OBJ_END", "comma or object end", () => this.addField(depth));
    else {
      this.expect("T_ARR_BEGIN", "value");
      this.pushTable(depth, "T_ARR_END", "comma or array end", (index) => {
        this.pushValue(depth + 1);
        popField(L, -2, index);
      });
    }
  }

  private pushTable(depth: number, end: string, wanted: string, add: (index: number) => void): void {
    if (depth > LUA_LIMITS.depth) exceed("depth");
    lauxlib.luaL_checkstack(this.L, 3, null);
    lua.lua_newtable(this.L);
    if (this.advance() === end) return;
    for (let index = 1; ; index++) {
      add(index);
      if (this.advance() === end) return;
      this.expect("T_COMMA", wanted);
      this.advance();
    }
  }

  private addField(depth: number): void {
    this.expect("T_STRING", "object key string");
    this.pushValue(depth);
    this.advance();
    this.expect("T_COLON", "colon");
    this.advance();
    this.pushValue(depth + 1);
    lua.lua_rawset(this.L, -3);
  }

  private expect(token: string, wanted: string): void {
    if (this.token !== token)
      raise(this.L, `Expected ${wanted} but found ${this.token} at character ${this.tokenAt + 1}`);
  }

  private advance(): string {
    this.take(SPACE);
    this.tokenAt = this.at;
    this.value = undefined;
    this.token = this.readToken();
    return this.token;
  }

  private readToken(): string {
    const first = this.json[this.at] ?? "\0";
    const mark = MARKS[first];
    if (mark !== undefined || first === '"') {
      this.at++;
      return mark ?? this.readString();
    }
    const word = this.take(WORD);
    if (word !== undefined) {
      this.value = JSON.parse(word);
      return word === "null" ? "T_NULL" : "T_BOOLEAN";
    }
    const numeral = first === "." ? undefined : this.take(NUMBER);
    if (numeral === undefined) return first === "+" || first === "-" ? "invalid number" : "invalid token";
    if (/^[+-]?0x/i.test(numeral)) refuseUnmodelled(this.L, "cjson.decode with a hexadecimal number");
    this.value = textToNumber(numeral) ?? Number.NaN;
    return "T_NUMBER";
  }

  private readString(): string {
    let bytes = "";
    for (let part = this.take(STRING_PART); part !== undefined; part = this.take(STRING_PART)) {
      bytes += part[0] === "\\" ? bytesOf(JSON.parse(`"${part}"`)) : part;
    }
    if (this.json[this.at] === '"') {
      this.at++;
      this.value = bytes;
      return "T_STRING";
    }
    this.tokenAt = this.at;
    if (this.json[this.at] !== "\\") return "unexpected end of string";
    return this.json[this.at + 1] === "u" ? "invalid unicode escape code" : "invalid escape code";
  }

  private take(pattern: RegExp): string | undefined {
    spend(STEPS_PER_MATCH);
    pattern.lastIndex = this.at;
    const text = pattern.exec(this.json)?.[0];
    this.at += text?.length ?? 0;
    return text;
  }
}

/** `json` has one character a byte. */
export function pushDecoded(L: State, json: string): void {
  if (json.length >= 2 && json.slice(0, 2).includes("\0"))
    raise(L, "JSON parser does not support UTF-16 or UTF-32");
  new Decoder(L, json).pushDocument();
}
