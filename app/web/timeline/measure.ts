import { getOrAdd } from "../../../sim/collections";
import type { Face, Measure } from "../../view/timeline/layout/labels";

/** Measures text in the fonts that marks.css gives the labels. */
export function textMeasure(): Measure {
  const context = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  const theme = getComputedStyle(document.documentElement);
  const fonts: Readonly<Record<Face, string>> = {
    plain: `12px ${theme.getPropertyValue("--sans")}`,
    bold: `700 12px ${theme.getPropertyValue("--sans")}`,
    mono: `11px ${theme.getPropertyValue("--mono")}`,
  };
  const widths = new Map<string, number>();
  return (text, face) =>
    getOrAdd(widths, `${face} ${text}`, () => {
      context.font = fonts[face];
      return context.measureText(text).width;
    });
}
