import { sum } from "d3-array";
import { Fragment, type ReactNode } from "react";
import { locale } from "../../words/i18n";
import { wrap } from "../../words/wrap";
import { AxisMarks } from "../timeline/AxisMarks";
import type { Measure } from "../timeline/layout/labels";
import { AXIS_PX, type Drawing, type Picture } from "../timeline/layout/picture";
import { Marks, OpenLabels } from "../timeline/RunPlot";
import type { Tone } from "../tones";

const MARGIN_PX = 20;
const MOST_NAMES_PX = 180;
/** The size of the text that a `Measure` measures. */
const MEASURED_PX = 12;
const SIZES_PX = { title: 20, heading: 15, body: 13 } as const;
const MOST_LINES = 4;

export interface Paragraph {
  readonly text: string;
  readonly size: keyof typeof SIZES_PX;
  readonly tone: Tone;
}

/** A timeline with all the words that it needs when it is seen alone. */
export interface Poster {
  readonly head: readonly Paragraph[];
  readonly picture: Picture;
  /** What stands over each drawing. */
  readonly headings: readonly (readonly Paragraph[])[];
  readonly foot: readonly Paragraph[];
}

interface Block {
  readonly height: number;
  readonly content: ReactNode;
}

function textBlocks(paragraphs: readonly Paragraph[], width: number, measure: Measure): Block[] {
  return paragraphs.flatMap(({ text, size, tone }) => {
    const fontSize = SIZES_PX[size];
    const face = size === "body" ? "plain" : "bold";
    const height = Math.round(fontSize * 1.5);
    // The reader's fonts may run wider than ours.
    const fits = (line: string): boolean => (measure(line, face) * fontSize) / MEASURED_PX <= width * 0.9;
    return wrap(text, fits, MOST_LINES).map((line) => ({
      height,
      content: (
        <text className={`${face} ${tone}`} y={height / 2} style={{ fontSize }}>
          {line}
        </text>
      ),
    }));
  });
}

function drawingBlock(drawing: Drawing, namesPx: number, measure: Measure): Block {
  const { plot } = drawing;
  const fits = (line: string): boolean => measure(line, "bold") <= namesPx - MARGIN_PX;
  const names = plot.lanes.map(({ kind, name, title, subtitle, y }) => (
    <Fragment key={`${kind} ${name}`}>
      <text
        className={`bold ${kind === "client" ? plot.toneOf(name) : "tone-text"}`}
        y={subtitle ? y - 7 : y}
      >
        {wrap(title, fits, 1)}
      </text>
      {subtitle && (
        <text className="tone-muted" y={y + 8}>
          {subtitle}
        </text>
      )}
    </Fragment>
  ));
  const content = (
    <>
      {names}
      <g transform={`translate(${namesPx})`}>
        <Marks drawing={drawing} />
        <OpenLabels drawing={drawing} />
      </g>
    </>
  );
  return { height: plot.height, content };
}

export function drawPoster({ head, picture, headings, foot }: Poster, measure: Measure): ReactNode {
  const names = picture.drawings.flatMap(({ plot }) =>
    plot.lanes.flatMap(({ title, subtitle = "" }) => [title, subtitle]),
  );
  const namesPx = Math.ceil(
    Math.min(MOST_NAMES_PX, Math.max(...names.map((name) => measure(name, "bold"))) + MARGIN_PX),
  );
  const inner = namesPx + picture.axis.width;
  const gap: Block = { height: 10, content: null };
  const rule: Block = { height: 6, content: <line className="rail" x2={inner} /> };
  const axis = (
    <g transform={`translate(${namesPx})`}>
      <AxisMarks picture={picture} />
    </g>
  );
  const blocks: Block[] = [
    ...textBlocks(head, inner, measure),
    gap,
    { height: AXIS_PX, content: axis },
    ...picture.drawings.flatMap((drawing, side) => {
      const heading = textBlocks(headings[side] ?? [], inner, measure);
      return [...(heading.length > 0 ? [rule] : []), ...heading, drawingBlock(drawing, namesPx, measure)];
    }),
    gap,
    ...textBlocks(foot, inner, measure),
  ];

  const width = inner + 2 * MARGIN_PX;
  const height = sum(blocks, (block) => block.height) + 2 * MARGIN_PX;
  let bottom = MARGIN_PX;
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      className="timeline"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      xmlSpace="preserve"
      xmlLang={locale()}
    >
      <title>{head[0]?.text}</title>
      <rect width={width} height={height} style={{ fill: "var(--card)" }} />
      {blocks.map((block) => {
        const top = bottom;
        bottom += block.height;
        return (
          <g key={top} transform={`translate(${MARGIN_PX} ${top})`}>
            {block.content}
          </g>
        );
      })}
    </svg>
  );
}
