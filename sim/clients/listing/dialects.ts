export const LANGUAGES = ["java", "node"] as const;
export type Language = (typeof LANGUAGES)[number];

/**
 * A listing is written once, in Java with two of JavaScript's words: `await` before a call that
 * blocks, and `let` before a variable that changes. A dialect turns that into its own language.
 */
export interface Dialect {
  translate(text: string): string;
  /** For the few calls that the two languages' libraries spell differently. */
  pick<Choice>(java: Choice, node: Choice): Choice;
  equals(known: string, value: string): string;
  /** A number as a command's word. */
  word(number: string): string;
  /** The call's result, or nothing if it timed out or got an error reply. */
  quietly(call: string): string;
}

const TYPE = "(?:var|void|int|long|Long|boolean|String|Object|Runnable)";

const TO_NODE: readonly (readonly [RegExp, string])[] = [
  [new RegExp(`^${TYPE} (\\w+)\\((?:String )?(\\w*)\\)(?: throws Exception)?`), "async function $1($2)"],
  [new RegExp(`^let ${TYPE} `), "let "],
  [new RegExp(`^${TYPE} `), "const "],
  [new RegExp(`\\(${TYPE}\\) `, "g"), ""],
  [/catch \(\w+ e\)/, "catch (e)"],
  [/!(await [\w.]+\(\w*\))/, "!($1)"],
  [/ == /g, " === "],
  [/ != /g, " !== "],
  [/ -> /g, " => "],
];

export const DIALECTS: Readonly<Record<Language, Dialect>> = {
  java: {
    translate: (text) => text.replace(/^let |await /g, ""),
    pick: (java) => java,
    equals: (known, value) => `${known}.equals(${value})`,
    word: (number) => (number.includes(" ") ? `"" + (${number})` : `"" + ${number}`),
    quietly: (call) => `quietly(() -> ${call})`,
  },
  node: {
    translate: (text) => TO_NODE.reduce((result, [from, to]) => result.replace(from, to), text),
    pick: (_java, node) => node,
    equals: (known, value) => `${value} == ${known}`,
    word: (number) => number,
    quietly: (call) => `await ${call}.catch(ignore)`,
  },
};
