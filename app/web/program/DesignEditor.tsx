import type { ReactNode } from "react";
import { isProgramStop } from "../../../sim/sandbox/stop";
import type { Program } from "../../../sim/scenario/schema";
import { presetName } from "../../words/presets";
import ProgramEditor, { type EditorProps } from "./ProgramEditor";

interface Props extends Pick<EditorProps, "program" | "owner" | "onChange" | "onSubmit" | "isBusy"> {
  /** What ended the page's last job, and the program that it was run on. */
  readonly failure?: { readonly thrown: unknown; readonly program?: Program };
}

/** The editor on a page that searches. */
export default function DesignEditor({ failure, ...editor }: Props): ReactNode {
  const { thrown, program = {} } = failure ?? {};
  return (
    <section className="design-code" aria-label={presetName("program")}>
      <ProgramEditor
        {...editor}
        heading={<h2>{presetName("program")}</h2>}
        trouble={isProgramStop(thrown) ? { stop: thrown, program } : undefined}
        isStopTold
      />
    </section>
  );
}
