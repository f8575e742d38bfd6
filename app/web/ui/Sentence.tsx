import { createElement, Fragment, type ReactNode, use } from "react";
import { clientTone } from "../../view/tones";
import { distinct, type Phrase } from "../../words/phrase";
import { Featured } from "./featured";

export function ClientName({ id }: { readonly id: string }): ReactNode {
  return <b className={`inked ${clientTone(use(Featured), id)}`}>{id}</b>;
}

/** A phrase, with each client's name in its colour. */
export function Sentence({ of }: { readonly of: Phrase }): ReactNode {
  const parts = of.map((part) =>
    typeof part === "string" ? part : createElement(ClientName, { id: part.client }),
  );
  return createElement(Fragment, null, ...parts);
}

/** A paragraph for each of these sentences, and none twice. */
export const Sentences = ({ of, className }: { of: readonly Phrase[]; className?: string }): ReactNode =>
  distinct(of).map(([key, words]) => (
    <p key={key} className={className}>
      <Sentence of={words} />
    </p>
  ));
