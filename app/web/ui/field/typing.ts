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

function changeTyping(owner: string, change: (all: [string, Rewrite][]) => [string, Rewrite][]): void {
  const all = change(Object.entries(typing.get(owner) ?? NOTHING));
  typing.set(owner, all.length > 0 ? Object.fromEntries(all) : undefined);
}

export const setTyping = (owner: string, name: string, rewrite: Rewrite | undefined): void =>
  changeTyping(owner, (all) => {
    const others = all.filter(([each]) => each !== name);
    return rewrite ? [...others, [name, rewrite]] : others;
  });

/** Hands each field's text to the field that `heirOf` names, if any. */
export const renameTyping = (owner: string, heirOf: (name: string) => string | undefined): void =>
  changeTyping(owner, (all) =>
    all.flatMap(([name, rewrite]) => {
      const heir = heirOf(name);
      return heir === undefined ? [] : [[heir, rewrite]];
    }),
  );

/** Has the owner's fields show the values in use again. */
export const discardTyping = (owner: string): void => typing.set(owner, undefined);
