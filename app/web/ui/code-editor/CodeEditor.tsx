import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import "./editor.css";
import { LINE_NOTES, type LineNote, showLines, useLineNotes } from "./line-notes";

/** Something wrong at a place in the text. Both numbers count from 1; without a column it is the whole line. */
export interface Complaint {
  readonly line: number;
  readonly column?: number;
  readonly message: string;
}

interface Props {
  readonly value: string;
  /** Its name for screen readers. */
  readonly label: string;
  /** A new one starts the editor afresh: keep it in a constant. */
  readonly language: Extension;
  readonly diagnostics: readonly Complaint[];
  /** Scrolls to them. It does not suit text that is checked as it is typed. */
  readonly revealsComplaints?: boolean;
  readonly notes?: readonly LineNote[];
  readonly onChange: (value: string) => void;
  /** Ctrl+Enter, or Cmd+Enter on a Mac. */
  readonly onSubmit?: () => void;
}

const fromProps = Annotation.define<true>();
const naming = new Compartment();

function diagnosticOf({ state: { doc } }: EditorView, { line, column, message }: Complaint): Diagnostic {
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return { from: Math.min(from + (column ?? 1) - 1, to), to, message, severity: "error" };
}

/** CodeMirror in the page's colours. It is large: import it only from a module that loads on demand. */
export function CodeEditor(props: Props): ReactNode {
  const { value, label, language, diagnostics, revealsComplaints, notes = [], onChange, onSubmit } = props;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const change = useEffectEvent(onChange);
  const submit = useEffectEvent((): boolean => {
    onSubmit?.();
    return onSubmit !== undefined;
  });
  const current = useEffectEvent((): string => value);

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current as HTMLDivElement,
      doc: current(),
      extensions: [
        // Tab is left unbound, so that it moves the focus on as it does everywhere else.
        keymap.of([{ key: "Mod-Enter", run: () => submit() }, ...defaultKeymap, ...historyKeymap]),
        history(),
        lineNumbers(),
        bracketMatching(),
        indentOnInput(),
        syntaxHighlighting(classHighlighter),
        language,
        EditorView.lineWrapping,
        naming.of([]),
        LINE_NOTES,
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((edit) => edit.annotation(fromProps)))
            change(state.doc.toString());
        }),
      ],
    });
    // Arrows, the space bar and undo mean something else to the page.
    editor.dom.addEventListener("keydown", (event) => event.stopPropagation());
    view.current = editor;
    return () => editor.destroy();
  }, [language]);

  // Changed in place, so that another language costs neither the selection nor the undo history.
  useEffect(() => {
    const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    view.current?.dispatch({ effects: naming.reconfigure(attributes) });
  }, [label]);

  useEffect(() => {
    const editor = view.current as EditorView;
    const { state } = editor;
    if (state.doc.eq(state.toText(value))) return;
    editor.dispatch({
      changes: { from: 0, to: state.doc.length, insert: value },
      annotations: fromProps.of(true),
    });
  }, [value]);

  useEffect(() => {
    const editor = view.current as EditorView;
    const marks = diagnostics.map((complaint) => diagnosticOf(editor, complaint));
    editor.dispatch(setDiagnostics(editor.state, marks));
    if (revealsComplaints)
      showLines(
        editor,
        diagnostics.map(({ line }) => line),
      );
  }, [diagnostics, revealsComplaints]);

  const noted = useLineNotes(view, value, notes);

  return (
    <>
      <div className="editor" ref={parent} />
      {noted}
    </>
  );
}
