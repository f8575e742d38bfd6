import { type ChildNode, parse, type Rule } from "postcss";
import theme from "../theme.css?raw";
import marks from "../timeline/marks.css?raw";

/** What a rule says about how a shape or a text is drawn. */
export interface Paint {
  readonly selector: string;
  readonly styles: Readonly<Record<string, string>>;
}

/** Classes and element names, whose specificity is easily counted. */
const PLAIN_SELECTOR = /^[\w\s.>-]+$/;

function stylesOf(rule: Rule): Record<string, string> {
  const styles: Record<string, string> = {};
  rule.walkDecls(({ prop, value }) => {
    const [, size, family] = (prop === "font" && /^(\d+px) (.*)$/.exec(value)) || [];
    if (size) Object.assign(styles, { "font-family": family, "font-size": size, "font-weight": "400" });
    else styles[prop] = value.replace(/\s+/g, " ");
  });
  return styles;
}

/** A mark's rule is never left out: one that a file could not follow fails the build. */
function paintsOf(node: ChildNode): Paint[] {
  if (node.type === "comment") return [];
  if (node.type !== "rule" || !node.selectors.every((selector) => PLAIN_SELECTOR.test(selector))) {
    throw new Error(`An exported picture cannot follow this rule of marks.css: ${node.toString()}`);
  }
  return node.selectors.map((selector) => ({ selector, styles: stylesOf(node) }));
}

/** The variables that some rules set. Those under `@media` are left out, and with them the dark theme. */
const variablesOf = (stylesheet: string, wanted: RegExp): Paint[] =>
  parse(stylesheet)
    .nodes.filter((node) => node.type === "rule")
    .filter(({ selector }) => wanted.test(selector))
    .map((rule) => ({
      selector: rule.selector.replace(":root", "svg.timeline"),
      styles: Object.fromEntries(Object.entries(stylesOf(rule)).filter(([name]) => name.startsWith("--"))),
    }));

const countOf = (pattern: RegExp, selector: string): number => selector.match(pattern)?.length ?? 0;

const specificityOf = ({ selector }: Paint): number =>
  countOf(/\./g, selector) * 100 + countOf(/(^|\s)\w/g, selector);

/** The page's own rules for a timeline, the weakest first. The build computes this ahead. */
export const PAINTS: readonly Paint[] = [
  ...variablesOf(theme, /^(:root|\.tone-[\w-]+)$/),
  ...parse(marks).nodes.flatMap(paintsOf),
].sort((one, other) => specificityOf(one) - specificityOf(other));
