import { type ReactNode, useState } from "react";
import type { RunView } from "../../../sim/playback/playback";
import { t } from "../../words";
import "../../words/code";
import { presetName } from "../../words/presets";
import { marksAt } from "../code-panel/marks";
import type { LabStore } from "../lab/store";
import { IconButton } from "../ui/Button";
import WorkEditor from "./WorkEditor";

interface Props {
  readonly lab: LabStore;
  readonly run: RunView;
  readonly cursor: number;
  /** Which run this is, if two are on screen. */
  readonly heading: ReactNode;
  readonly isOfFork: boolean;
}

/** The Lab's code panel under a program: its editor, with each client at its line. */
export default function ProgramPanel({ lab, run, cursor, heading, isOfFork }: Props): ReactNode {
  const [isEnlarged, setEnlarged] = useState(false);
  return (
    <section
      className={`card code program-panel${isEnlarged ? " enlarged" : ""}`}
      aria-label={t("code.title")}
    >
      {heading}
      <WorkEditor
        work={lab}
        isOfFork={isOfFork}
        marks={marksAt(run, cursor)}
        heading={<h2>{presetName("program")}</h2>}
        tools={
          <IconButton
            icon={isEnlarged ? "shrink" : "enlarge"}
            label={t("code.enlarge")}
            aria-pressed={isEnlarged}
            onClick={() => setEnlarged(!isEnlarged)}
          />
        }
      />
    </section>
  );
}
