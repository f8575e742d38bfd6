import { graphlib, layout } from "@dagrejs/dagre";
import type { AnyStateMachine, AnyStateNode } from "xstate";

/** A rectangle, by its centre. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** All the transitions from a state to one other. `signals` is empty if it needs none. */
interface Exit {
  readonly to: string;
  readonly signals: string;
}

export interface StateBox extends Box {
  readonly path: string;
  readonly name: string;
  /** A state with others inside it. */
  readonly isGroup: boolean;
  readonly isInitial: boolean;
  readonly exits: readonly Exit[];
  /** The exits that have no arrow, spelt out. */
  readonly notes: readonly string[];
}

/** The box is its label's. */
export interface Arrow extends Box, Exit {
  readonly from: string;
  readonly points: readonly { readonly x: number; readonly y: number }[];
}

export interface Chart {
  readonly width: number;
  readonly height: number;
  readonly states: readonly StateBox[];
  readonly arrows: readonly Arrow[];
}

// Names are set in a monospace font, so their widths need no measuring.
const STATE = { characterPx: 7.3, paddingPx: 14, height: 22 };
const LABEL = { characterPx: 6.1, paddingPx: 4, height: 11 };
const SPACING = { ranksep: 20, nodesep: 14, edgesep: 6, marginx: 4, marginy: 4 };

const widthOf = (text: string, { characterPx, paddingPx }: typeof STATE): number =>
  text.length * characterPx + paddingPx;

const pathOf = (node: AnyStateNode): string => node.path.join(".");

const descendantsOf = (node: AnyStateNode): AnyStateNode[] =>
  Object.values<AnyStateNode>(node.states).flatMap((child) => [child, ...descendantsOf(child)]);

/** Where a transition to this state really ends. */
const entranceOf = (node: AnyStateNode): AnyStateNode =>
  node.type === "compound" ? entranceOf(node.initial.target[0] as AnyStateNode) : node;

function exitsOf(node: AnyStateNode): Exit[] {
  const exits = new Map<string, string[]>();
  for (const { target = [], eventType } of [
    ...[...node.transitions.values()].flat(),
    ...(node.always ?? []),
  ]) {
    for (const to of target.map((state) => pathOf(entranceOf(state)))) {
      exits.set(to, [...(exits.get(to) ?? []), eventType]);
    }
  }
  return [...exits].map(([to, types]) => ({ to, signals: types.join("/") }));
}

const isOnTheWay = ({ signals }: Exit): boolean => /^(yes|next|$)/.test(signals);

/** A way out of the sale, past the states that would have come next. */
const isEarly = (node: AnyStateNode, exit: Exit): boolean =>
  !isOnTheWay(exit) && /^(releasing|done)\b/.test(exit.to) && node.path[0] !== "releasing";

/**
 * Lays out the states and transitions of a machine, as XState has them. Early exits are long arrows
 * that double its width, so a narrow chart writes them in their states instead.
 */
export function chartOf({ root }: AnyStateMachine, isNarrow: boolean): Chart {
  const graph = new graphlib.Graph({ compound: true }).setGraph({ ...SPACING });
  for (const node of descendantsOf(root)) {
    const path = pathOf(node);
    const exits = exitsOf(node);
    const written = exits.filter((exit) => isNarrow && isEarly(node, exit));
    const notes = written.map(({ signals, to }) => `${signals} → ${to.split(".")[0]}`);
    graph.setNode(path, {
      path,
      name: node.key,
      isGroup: node.type === "compound",
      isInitial: node === entranceOf(root),
      exits,
      notes,
      width: Math.max(
        widthOf(node.key, STATE),
        ...notes.map((note) => widthOf(note, LABEL) + STATE.paddingPx),
      ),
      height: STATE.height + notes.length * LABEL.height,
    });
    if (node.parent !== undefined && node.parent !== root) graph.setParent(path, pathOf(node.parent));

    for (const exit of exits.filter((each) => !written.includes(each))) {
      const leavesGroup = node.path.length > 1 && !exit.to.startsWith(`${node.path[0]}.`);
      graph.setEdge(path, exit.to, {
        ...exit,
        from: path,
        // The way that a request goes when all is well is kept the straightest.
        weight: isOnTheWay(exit) ? 4 : 1,
        // What follows a group goes below it, and not beside it.
        minlen: isNarrow && leavesGroup && node.path[0] === "taking" ? 2 : 1,
        labelpos: "c",
        width: widthOf(exit.signals, LABEL),
        height: LABEL.height,
      });
    }
  }
  layout(graph);
  const { width, height } = graph.graph();
  return {
    width,
    height,
    states: descendantsOf(root).map((node) => graph.node(pathOf(node))),
    arrows: graph.edges().map((edge) => graph.edge(edge)),
  };
}
