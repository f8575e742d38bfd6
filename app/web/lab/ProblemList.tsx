import type { ReactNode } from "react";
import type { Problem } from "../../../sim/scenario/problem";
import { describeInForm } from "../../words/form-problems";
import { describeProblem } from "../../words/problems";

interface Props {
  readonly problems: readonly Problem[];
  /** They come of an edit by hand, and not of a file. */
  readonly isOfForm?: boolean;
}

/** The items of a list of a scenario's mistakes. Their words are many, so this loads on demand. */
export default function ProblemList({ problems, isOfForm }: Props): ReactNode {
  const reasons = new Set(problems.map(isOfForm ? describeInForm : describeProblem));
  return [...reasons].map((reason) => <li key={reason}>{reason}</li>);
}
