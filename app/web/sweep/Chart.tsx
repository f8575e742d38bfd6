import { pairs } from "d3-array";
import {
  symbol,
  symbolCircle,
  symbolDiamond,
  symbolSquare,
  symbolStar,
  symbolTriangle,
  symbolWye,
} from "d3-shape";
import { type ReactNode, useState } from "react";
import type { Preset } from "../../../sim/names";
import type { Point } from "../../../sim/search/sweep/sweep";
import { t } from "../../words";
import { presetName } from "../../words/presets";
import { openPointLabel, summarisePoint } from "../../words/sweep";
import { textMeasure } from "../timeline/measure";
import { useWordedMemo } from "../ui/use-language";
import { useWidth } from "../ui/use-width";
import { type Layout, layOutChart, type Mark } from "./layout";

interface Props {
  readonly locks: readonly Preset[];
  readonly points: readonly Point[];
  readonly onOpen: (point: Point) => void;
}

const HEIGHT_PX = 440;
/** A lock has a shape as well as a colour. */
const SHAPES = [symbolCircle, symbolSquare, symbolDiamond, symbolTriangle, symbolStar, symbolWye].map(
  (type) => symbol(type, 80)() as string,
);
const ARROW_HEAD = "m-4 -5l4 5l4 -5";

export function Chart({ locks, points, onOpen }: Props): ReactNode {
  const [width, watchWidth] = useWidth();
  const [chosen, setChosen] = useState<Preset>();
  const alone = locks.find((lock) => lock === chosen);
  const layout = useWordedMemo(() => {
    const measure = textMeasure();
    const shown = points.filter(({ lock }) => alone === undefined || lock === alone);
    return layOutChart(shown, width, HEIGHT_PX, (text) => measure(text, "bold"));
  }, [points, alone, width]);

  return (
    <>
      <Legend locks={locks} alone={alone} onAlone={setChosen} />
      <div ref={watchWidth} className="sweep-chart" style={{ height: HEIGHT_PX }}>
        {width > 0 && (
          <svg width={width} height={HEIGHT_PX} role="img" aria-label={t("sweep.chart")}>
            <Axes {...layout} />
            {locks.map((lock, place) => (
              <Series
                key={lock}
                place={place}
                marks={layout.marks.filter(({ point }) => point.lock === lock)}
              />
            ))}
            {layout.marks.map(
              ({ point, label }) =>
                label && (
                  <text
                    key={`${point.lock} ${point.value}`}
                    className={`value tone-client-${locks.indexOf(point.lock)}`}
                    x={label.left}
                    y={label.bottom - 3}
                  >
                    {label.text}
                  </text>
                ),
            )}
          </svg>
        )}
        {width > 0 &&
          layout.marks.map(({ point, x, y, isBound }) => {
            const key = `${point.lock} ${point.value}`;
            const spot = { className: "spot", style: { left: x, top: y }, title: summarisePoint(point) };
            return isBound ? (
              <span key={key} {...spot} />
            ) : (
              <button
                key={key}
                {...spot}
                type="button"
                aria-label={openPointLabel(point)}
                onClick={() => onOpen(point)}
              />
            );
          })}
      </div>
    </>
  );
}

function Axes({ frame, xTicks, yTicks }: Layout): ReactNode {
  return (
    <g className="axes">
      <text y={14}>{t("sweep.yAxis")}</text>
      {yTicks.map(({ at, text }) => (
        <g key={text}>
          <path d={`M${frame.left} ${at}H${frame.right}`} />
          <text x={frame.left - 6} y={at + 4} textAnchor="end">
            {text}
          </text>
        </g>
      ))}
      {xTicks.map(({ at, text }) => (
        <g key={text}>
          <path d={`M${at} ${frame.top}V${frame.bottom}`} />
          <text x={at} y={frame.bottom + 16} textAnchor="middle">
            {text}
          </text>
        </g>
      ))}
      <text x={frame.right} y={frame.bottom + 38} textAnchor="end">
        {t("sweep.xAxis")}
      </text>
    </g>
  );
}

/** One lock. A stretch of line that ends at an upper bound is dashed: the truth lies somewhere below it. */
function Series({ place, marks }: { readonly place: number; readonly marks: readonly Mark[] }): ReactNode {
  return (
    <g className={`series tone-client-${place}`}>
      {pairs(marks).map(([from, to]) => (
        <path
          key={to.point.value}
          className={from.isBound || to.isBound ? "trend dashed" : "trend"}
          d={`M${from.x} ${from.y}L${to.x} ${to.y}`}
        />
      ))}
      {marks.map(({ point, x, y, isBound, interval: { left, right, top, bottom } }) => (
        <g key={point.value} data-testid={isBound ? "bound" : "estimate"}>
          <path className="interval" d={`M${left} ${y}H${right}${isBound ? "" : `M${x} ${top}V${bottom}`}`} />
          {isBound && <path d={`M${x} ${y}V${bottom}${ARROW_HEAD}`} />}
          <path
            className={isBound ? "hollow" : "shape"}
            d={SHAPES[place]}
            transform={`translate(${x} ${y})`}
          />
        </g>
      ))}
    </g>
  );
}

const Swatch = ({ children }: { readonly children: ReactNode }): ReactNode => (
  <svg className="series" width={20} height={22} viewBox="-10 -11 20 22" aria-hidden="true">
    {children}
  </svg>
);

interface LegendProps extends Pick<Props, "locks"> {
  readonly alone: Preset | undefined;
  readonly onAlone: (lock: Preset | undefined) => void;
}

/** Lines often lie close together, so a lock's name shows its line alone. */
function Legend({ locks, alone, onAlone }: LegendProps): ReactNode {
  return (
    <ul className="sweep-legend">
      {locks.map((lock, place) => (
        <li key={lock}>
          <button
            type="button"
            className={`pill tone-client-${place}`}
            title={t("sweep.legend.alone")}
            aria-pressed={lock === alone}
            onClick={() => onAlone(lock === alone ? undefined : lock)}
          >
            <Swatch>
              <path className="shape" d={SHAPES[place]} />
            </Swatch>
            {presetName(lock)}
          </button>
        </li>
      ))}
      <li className="inked tone-muted">
        <Swatch>
          <path d="M-9 0H9M0 -9V9" />
        </Swatch>
        {t("sweep.legend.point")}
      </li>
      <li className="inked tone-muted">
        <Swatch>
          <path d={`M0 -5V10${ARROW_HEAD}`} />
          <circle className="hollow" cy={-5} r={4} />
        </Swatch>
        {t("sweep.legend.bound")}
      </li>
    </ul>
  );
}
