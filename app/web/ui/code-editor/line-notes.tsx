import { Compartment, type Extension } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { type ReactNode, type RefObject, useEffect, useEffectEvent, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { getOrAdd } from "../../../../sim/collections";

/** Something to show at the end of a line, which is no part of the text. */
export interface LineNote {
  readonly line: number;
  /** Of the whole line. */
  readonly className: string;
  /** The editor scrolls to a note that has a subject which no note had before. */
  readonly subjects: readonly string[];
  readonly content: ReactNode;
}

/** A place in the editor for React to draw in. */
class Slot extends WidgetType {
  readonly element = Object.assign(document.createElement("span"), { className: "line-note" });

  toDOM(): HTMLElement {
    return this.element;
  }
}

const noting = new Compartment();
export const LINE_NOTES: Extension = noting.of([]);

/** Scrolls to the first of these lines, unless one can be seen already. The page stays put. */
export function showLines(editor: EditorView, lines: readonly number[]): void {
  editor.requestMeasure({
    read({ state: { doc }, scrollDOM: { scrollTop, clientHeight } }) {
      const blocks = lines.map((line) => editor.lineBlockAt(doc.line(Math.min(line, doc.lines)).from));
      const isInView = blocks.some(
        ({ top, bottom }) => top >= scrollTop && bottom <= scrollTop + clientHeight,
      );
      return isInView || !blocks[0] ? undefined : blocks[0].top - clientHeight / 2;
    },
    write: (top) => top !== undefined && editor.scrollDOM.scrollTo({ top }),
  });
}

/** Puts the notes in an editor that has `LINE_NOTES`, and gives what to draw for them. */
export function useLineNotes(
  view: RefObject<EditorView | null>,
  text: string,
  notes: readonly LineNote[],
): ReactNode {
  const [slots] = useState(() => new Map<number, Slot>());
  const slotOf = (line: number): Slot => getOrAdd(slots, line, () => new Slot());
  const known = useRef<readonly string[]>([]);

  const decorate = useEffectEvent(() => {
    const editor = view.current as EditorView;
    const { doc } = editor.state;
    const ranges = notes.flatMap(({ line, className }) => {
      const { from, to } = doc.line(Math.min(line, doc.lines));
      return [
        Decoration.line({ class: className }).range(from),
        Decoration.widget({ widget: slotOf(line), side: 1 }).range(to),
      ];
    });
    // Any edit makes them untrue.
    const decorations = EditorView.decorations.compute(["doc"], (state) =>
      Decoration.set(state.doc === doc ? ranges : [], true),
    );
    editor.dispatch({ effects: noting.reconfigure(decorations) });
    const fresh = notes.filter(({ subjects }) => subjects.some((each) => !known.current.includes(each)));
    known.current = notes.flatMap(({ subjects }) => subjects);
    showLines(
      editor,
      fresh.map(({ line }) => line),
    );
  });
  const layout = JSON.stringify(notes.map(({ line, className, subjects }) => [line, className, subjects]));
  // biome-ignore lint/correctness/useExhaustiveDependencies: the notes are made anew at every drawing
  useEffect(() => decorate(), [layout, text]);

  return notes.map(({ line, content }) => createPortal(content, slotOf(line).element, line));
}
