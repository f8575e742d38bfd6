import { createContext, use } from "react";
import { createDrafts, isRewrite, type Rewrite } from "../drafts";

/** By the field's name. */
type Typing = Readonly<Record<string, Rewrite>>;

const typing = createDrafts("fields", {
  isSound: (value): value is Typing => value instanceof Object && Object.values(value).every(isRewrite),
});

/** Names what the fields inside it belong to, such as a page or one scenario. It owns their drafts. */
export const FieldOwner = createContext("");

const NOTHING: Typing = {};

/** The text that the owner's fields hold and have not passed on. */
export const useTyping = (): Typing => typing.use(use(FieldOwner)) ?? NOTHING;

export function setTyping(owner: string, name: string, rewrite: Rewrite | undefined): void {
  const { [name]: _, ...others } = typing.get(owner) ?? NOTHING;
  const all = rewrite ? { ...others, [name]: rewrite } : others;
  typing.set(owner, Object.keys(all).length > 0 ? all : undefined);
}

/** Has the owner's fields show the values in use again. */
export const discardTyping = (owner: string): void => typing.set(owner, undefined);
