/** A command as a Redis user would type it, one word an item. */
export type Command = readonly string[];

/** A RESP2 reply: nil, an integer, a bulk string, a status, an error or an array. */
export type Reply = null | number | string | StatusReply | ErrorReply | readonly Reply[];

export interface StatusReply {
  readonly status: string;
}

export interface ErrorReply {
  readonly error: string;
}

export const OK: StatusReply = { status: "OK" };

/** Client libraries spell it in either case. */
export const isEval = ([name]: Command): boolean => name?.toUpperCase() === "EVAL";

export const isError = (reply: Reply): reply is ErrorReply =>
  typeof reply === "object" && reply !== null && "error" in reply;

export const isStatus = (reply: Reply): reply is StatusReply =>
  typeof reply === "object" && reply !== null && "status" in reply;

/** The characters in a reply or a command, plus `perItem` for itself and for everything in it. */
export function sizeOf(value: Reply, perItem: number): number {
  if (typeof value === "string") return perItem + value.length;
  if (typeof value !== "object" || value === null) return perItem;
  let size = perItem;
  for (const item of Array.isArray(value) ? value : Object.values(value)) size += sizeOf(item, perItem);
  return size;
}

/** The whole number that a reply or a stored value spells, if it does. An edited script can leave anything. */
export function integerIn(value: unknown): number | undefined {
  const number = typeof value === "string" && value !== "" ? Number(value) : value;
  return Number.isSafeInteger(number) ? (number as number) : undefined;
}
