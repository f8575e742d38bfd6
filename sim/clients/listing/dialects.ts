export const LANGUAGES = ["java", "node"] as const;
export type Language = (typeof LANGUAGES)[number];

/** How a language spells what the two listings of a lock have in common. A `type` is Java's. */
export interface Dialect {
  /** For what each says in its own way. */
  pick<Choice>(java: Choice, node: Choice): Choice;
  /** A function's first line, without its brace. Java declares the exceptions of one that `isChecked`. */
  head(type: string, name: string, parameter: string, isChecked?: boolean): string;
  constant(type: string, name: string, value: string): string;
  variable(type: string, name: string, value?: string): string;
  cast(type: string, value: string): string;
  /** The result of a call that blocks. */
  wait(call: string): string;
  /** Whether such a call came back false. */
  fails(call: string): string;
  /** The call's result, or nothing if it timed out or got an error reply. */
  quietly(call: string): string;
  catches(type: string): string;
  /** Compares numbers, or anything with null. */
  is(value: string, known: string | number): string;
  isNot(value: string, known: string | number): string;
  /** Compares strings. */
  equals(known: string, value: string): string;
  /** A number as a command's word. */
  word(number: string): string;
}

export const DIALECTS: Readonly<Record<Language, Dialect>> = {
  java: {
    pick: (java) => java,
    head: (type, name, parameter, isChecked) =>
      `${type} ${name}(${parameter && `String ${parameter}`})${isChecked ? " throws Exception" : ""}`,
    constant: (type, name, value) => `${type} ${name} = ${value};`,
    variable: (type, name, value) => `${type} ${name}${value ? ` = ${value}` : ""};`,
    cast: (type, value) => `(${type}) ${value}`,
    wait: (call) => call,
    fails: (call) => `!${call}`,
    quietly: (call) => `quietly(() -> ${call})`,
    catches: (type) => `catch (${type} e)`,
    is: (value, known) => `${value} == ${known}`,
    isNot: (value, known) => `${value} != ${known}`,
    equals: (known, value) => `${known}.equals(${value})`,
    word: (number) => (number.includes(" ") ? `"" + (${number})` : `"" + ${number}`),
  },
  node: {
    pick: (_java, node) => node,
    head: (_type, name, parameter) => `async function ${name}(${parameter})`,
    constant: (_type, name, value) => `const ${name} = ${value};`,
    variable: (_type, name, value) => `let ${name}${value ? ` = ${value}` : ""};`,
    cast: (_type, value) => value,
    wait: (call) => `await ${call}`,
    fails: (call) => `!(await ${call})`,
    quietly: (call) => `await ${call}.catch(ignore)`,
    catches: () => "catch (e)",
    is: (value, known) => `${value} === ${known}`,
    isNot: (value, known) => `${value} !== ${known}`,
    equals: (known, value) => `${value} === ${known}`,
    word: (number) => number,
  },
};
