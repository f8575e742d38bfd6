import type { ReactNode } from "react";
import type { Point } from "../../../sim/search/sweep/sweep";
import { t } from "../../words";
import { presetName } from "../../words/presets";
import { describePoint, openPointLabel, POINT_COLUMNS } from "../../words/sweep";

interface Props {
  readonly points: readonly Point[];
  readonly onOpen: (point: Point) => void;
}

const BEFORE_INTERVAL = /(?= \(|（)/;

/** The chart's points as a table. */
export function Figures({ points, onOpen }: Props): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls has to be reachable by keyboard
    <section className="card figures" aria-label={t("sweep.table")} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {(["lock", ...POINT_COLUMNS, "run"] as const).map((column) => (
              <th key={column} scope="col">
                {t(`sweep.column.${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {points.map((point) => {
            const words = describePoint(point);
            return (
              <tr key={`${point.lock} ${point.value}`}>
                <th scope="row">{presetName(point.lock)}</th>
                {POINT_COLUMNS.map((column) => (
                  <td key={column}>
                    {words[column].split(BEFORE_INTERVAL).map((part) => (
                      <span key={part}>{part}</span>
                    ))}
                  </td>
                ))}
                <td>
                  {point.firstFailure !== null && (
                    <button
                      type="button"
                      className="pill tone-bad"
                      aria-label={openPointLabel(point)}
                      onClick={() => onOpen(point)}
                    >
                      {t("sweep.open")}
                    </button>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
