import type { ReactNode } from "react";
import type { Change } from "../../../sim/scenario/change";
import { describeChange } from "../../words/edit";

export default function ChangeName({ change }: { readonly change: Change }): ReactNode {
  return <p className="change-name pill tone-text">{describeChange(change)}</p>;
}
