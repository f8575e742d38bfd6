import { barOf, type Layer, rectOf } from "./layer";

/** The folds in time, and a line for each lane. */
export const ground: Layer = (plot, { marks }) => {
  const { axis, lanes, height, run } = plot;
  for (const fold of axis.folds) {
    marks.push(<rect className="fold" {...rectOf(barOf(plot, { top: 0, bottom: height }, fold))} />);
  }
  for (const { kind, y, bottom } of lanes) {
    const level = kind === "stock" || kind === "crowd" ? bottom : y;
    marks.push(<line className="rail" x1={axis.x(0)} x2={axis.x(run.story.endMs)} y1={level} y2={level} />);
  }
};
