import type { ReactNode } from "react";
import { describeThrown } from "../../words/thrown";

/** Loaded on demand, since the first screen does without the words for a program's stops. */
export default function ThrownItem({ thrown }: { readonly thrown: unknown }): ReactNode {
  return <li>{describeThrown(thrown)}</li>;
}
