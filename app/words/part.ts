/** A piece of a sentence: plain text, or the name of a client. */
export type Part = string | { readonly client: string };

export const textOf = (part: Part): string => (typeof part === "string" ? part : part.client);
