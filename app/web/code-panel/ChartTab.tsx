import { curveBasis, line } from "d3-shape";
import { type CSSProperties, memo, type ReactNode, use, useId, useMemo } from "react";
import type { AnyStateMachine } from "xstate";
import { machinesOf } from "../../../sim/clients/machines";
import type { MachineId } from "../../../sim/clients/machines/state-log";
import { workloadOf } from "../../../sim/clients/workloads";
import { asApplied } from "../../../sim/scenario/presets";
import type { Scenario } from "../../../sim/scenario/schema";
import { clientTone } from "../../view/tones";
import { t } from "../../words";
import "../../words/code";
import { Featured } from "../ui/featured";
import { Badges } from "./Badges";
import "./chart.css";
import { type Arrow, type Box, type Chart, chartOf, type StateBox } from "./chart-layout";
import { Follower } from "./Follower";
import type { Mark } from "./marks";

const curve = line<Arrow["points"][number]>(
  ({ x }) => x,
  ({ y }) => y,
).curve(curveBasis);

const placed = ({ x, y, width, height }: Box): CSSProperties => ({
  left: x - width / 2,
  top: y - height / 2,
  width,
  height,
});

const Arrows = memo(function Arrows({ chart }: { readonly chart: Chart }): ReactNode {
  const head = useId();
  const { width, height, arrows } = chart;
  return (
    <svg width={width} height={height} aria-hidden="true">
      <marker id={head} viewBox="0 0 6 6" refX="6" refY="3" markerWidth="6" markerHeight="6" orient="auto">
        <path d="M0 0l6 3-6 3z" />
      </marker>
      {arrows.map(({ from, to, points }) => (
        <path key={`${from} ${to}`} className="arrow" d={curve(points) ?? ""} markerEnd={`url(#${head})`} />
      ))}
      {arrows.map(({ from, to, x, y, signals }) => (
        <text key={`${from} ${to}`} x={x} y={y}>
          {signals}
        </text>
      ))}
    </svg>
  );
});

interface Props {
  readonly scenario: Scenario;
  readonly marks: readonly Mark[];
  readonly isNarrow: boolean;
}

function State({ state, marks }: { readonly state: StateBox; readonly marks: readonly Mark[] }): ReactNode {
  const tone = clientTone(use(Featured), marks[0]?.client);
  const { name, isGroup, isInitial, exits, notes } = state;
  const look = isGroup ? "compound" : marks.length > 0 ? `state current ${tone}` : "state";
  return (
    <li className={look} style={placed(state)} data-initial={isInitial || undefined}>
      <span>{name}</span>
      {marks.length > 0 && <Badges marks={marks} />}
      {notes.map((note) => (
        <small key={note} aria-hidden="true">
          {note}
        </small>
      ))}
      {exits.map(({ to, signals }) => (
        <span key={to} className="unseen">
          {t(signals === "" ? "code.chart.always" : "code.chart.exit", { signals, to })}
        </span>
      ))}
    </li>
  );
}

function Machine({
  machine,
  marks,
  isNarrow,
}: Omit<Props, "scenario"> & { readonly machine: AnyStateMachine }): ReactNode {
  const chart = useMemo(() => chartOf(machine, isNarrow), [machine, isNarrow]);
  const own = marks.filter((mark) => mark.machine === machine.id);
  return (
    <figure>
      <figcaption>{t(`code.chart.${machine.id as MachineId}`)}</figcaption>
      <div className="machine">
        <Arrows chart={chart} />
        <ul>
          {chart.states.map((state) => (
            <State key={state.path} state={state} marks={own.filter(({ path }) => path === state.path)} />
          ))}
        </ul>
      </div>
    </figure>
  );
}

/** The machines that run in this scenario, drawn from their definitions. */
export default function ChartTab({ scenario, marks, isNarrow }: Props): ReactNode {
  return (
    <Follower label={t("code.tab.chart")} className="charts" moment={JSON.stringify([marks, isNarrow])}>
      {machinesOf(asApplied(scenario), workloadOf(scenario)).map((machine) => (
        <Machine key={machine.id} machine={machine} marks={marks} isNarrow={isNarrow} />
      ))}
    </Follower>
  );
}
