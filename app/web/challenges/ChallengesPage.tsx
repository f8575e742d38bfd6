import { lazy, type ReactNode } from "react";
import { CHALLENGES } from "../../course/challenges";
import { withWords } from "../../words/i18n";
import "../../words/challenge";
import type { PageProps } from "../shell/page-props";
import { ChallengeList } from "./ChallengeList";
import "./challenges.css";

const BreakPlay = lazy(() => withWords(import("./BreakPlay")));
const RepairPlay = lazy(() => withWords(import("./RepairPlay")));

export default function ChallengesPage({ path: [id], openInLab }: PageProps): ReactNode {
  const challenge = CHALLENGES.find((each) => each.id === id);
  if (challenge === undefined) return <ChallengeList isLost={Boolean(id)} />;
  return challenge.kind === "break" ? (
    <BreakPlay key={id} challenge={challenge} openInLab={openInLab} />
  ) : (
    <RepairPlay key={id} challenge={challenge} openInLab={openInLab} />
  );
}
