import { lazy, type ReactNode, use, useState } from "react";
import type { Scenario } from "../../../sim/scenario/schema";
import { t } from "../../words";
import { withWords } from "../../words/i18n";
import type { LabStore } from "../lab/store";
import { OnDemand } from "../ui/Boundary";
import { Button } from "../ui/Button";
import { FieldOwner } from "../ui/field/typing";
import { jsonDrafts } from "./json-drafts";
import { ScenarioForm } from "./ScenarioForm";

const JsonEditor = lazy(() => withWords(import("./JsonEditor")));

interface Props {
  readonly lab: LabStore;
  readonly scenario: Scenario;
  /** Resolves once the run has been shown or has failed. */
  readonly onChange: (scenario: Scenario) => Promise<void>;
  readonly isVerdictHidden: boolean;
}

/** All of a scenario, as a form or as JSON. */
export function Settings({ lab, isVerdictHidden, ...editor }: Props): ReactNode {
  // Text that was typed with the verdict in view may hold the story and the fix, so it waits for the reveal.
  const open = use(FieldOwner);
  const blind = `${open}/verdict hidden`;
  const [hasOpen, hasBlind] = [jsonDrafts.use(open) !== undefined, jsonDrafts.use(blind) !== undefined];
  const isBlind = isVerdictHidden || (hasBlind && !hasOpen);
  const [view, setView] = useState((isBlind ? hasBlind : hasOpen) ? "json" : "form");
  return (
    <>
      <fieldset className="actions" aria-label={t("edit.view.label")}>
        {(["form", "json"] as const).map((each) => (
          <Button key={each} aria-pressed={view === each} onClick={() => setView(each)}>
            {t(`edit.view.${each}`)}
          </Button>
        ))}
      </fieldset>
      {view === "form" ? (
        <ScenarioForm {...editor} />
      ) : (
        <OnDemand>
          <JsonEditor
            // A new editor, since undoing in the old one would bring back the story, or another scenario.
            key={isVerdictHidden ? blind : open}
            {...editor}
            lab={lab}
            owner={isBlind ? blind : open}
          />
        </OnDemand>
      )}
    </>
  );
}
