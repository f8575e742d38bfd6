import { type ReactNode, useId } from "react";
import type { Scenario } from "../../../sim/scenario/schema";
import { type Cell, cellRequest, type MatrixSettings } from "../../../sim/search/matrix";
import { t } from "../../words";
import { describeThreat, lockName, threatName } from "../../words/matrix";
import { describeBounds, searchHeadline } from "../../words/search";
import { Points } from "../analysis/parts";
import { Button } from "../ui/Button";

interface Props {
  readonly cell: Cell;
  readonly settings: MatrixSettings;
  readonly onOpen: (scenario: Scenario) => void;
  readonly onClose: () => void;
}

const showModal = (dialog: HTMLDialogElement | null): void => dialog?.showModal();

/** What "none found" rests on. */
export function EmptyCell({ cell, settings, onOpen, onClose }: Props): ReactNode {
  const id = useId();
  const { lock, threat } = cell;
  const request = cellRequest(lock, threat, settings);
  const title = t("matrix.runTitle", { threat: threatName("no-fault") });
  return (
    <dialog ref={showModal} className="card empty-cell" aria-labelledby={id} closedby="any" onClose={onClose}>
      <form method="dialog" className="group">
        <div className="result-heading">
          <h2 id={id}>{t("matrix.cell", { lock: lockName(lock), threat: threatName(threat) })}</h2>
          <button type="submit" className="button">
            {t("matrix.close")}
          </button>
        </div>
        <p className="aside">{describeThreat(threat, settings)}</p>
        <h3>{searchHeadline(request, cell)}</h3>
        <Points of={describeBounds(request, cell)} />
        <div className="buttons">
          <Button onClick={() => onOpen({ ...request.scenario, title })}>{t("matrix.openPlain")}</Button>
        </div>
      </form>
    </dialog>
  );
}
