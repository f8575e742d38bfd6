import type { ErrorReply } from "../../trace/protocol";

export const SYNTAX: ErrorReply = { error: "ERR syntax error" };
export const NOT_AN_INTEGER: ErrorReply = { error: "ERR value is not an integer or out of range" };
export const NOT_A_FLOAT: ErrorReply = { error: "ERR value is not a valid float" };
export const NO_SUCH_KEY: ErrorReply = { error: "ERR no such key" };
export const OVERFLOW: ErrorReply = { error: "ERR increment or decrement would overflow" };
export const READONLY: ErrorReply = { error: "READONLY You can't write against a read only replica." };
export const WRONG_TYPE: ErrorReply = {
  error: "WRONGTYPE Operation against a key holding the wrong kind of value",
};

export const wrongArity = (name: string): ErrorReply => ({
  error: `ERR wrong number of arguments for '${name.toLowerCase()}' command`,
});

export const invalidExpiry = (name: string): ErrorReply => ({
  error: `ERR invalid expire time in '${name.toLowerCase()}' command`,
});

/** Ends a command with an error reply, from any depth. It is no `Error`, since a stack trace is slow to make. */
export class Refusal {
  constructor(readonly reply: ErrorReply) {}
}

export function refuse(reply: ErrorReply): never {
  throw new Refusal(reply);
}
