import { type ReactNode, useEffect } from "react";
import { useStore } from "zustand";
import { t } from "../../words";
import { IconButton } from "../ui/Button";
import { isTyping } from "./keys";
import type { LabStore } from "./store";
import "./lab.css";

const SHORTCUTS = { undo: "Control+Z Meta+Z", redo: "Control+Shift+Z Meta+Shift+Z Control+Y" } as const;

function moveOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): "undo" | "redo" | null {
  if (altKey || !(ctrlKey || metaKey)) return null;
  if (key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return key.toLowerCase() === "y" && ctrlKey ? "redo" : null;
}

/** Undo and redo, and their keys. A text field keeps those keys for its own text. */
export function UndoButtons({ lab }: { readonly lab: LabStore }): ReactNode {
  const history = useStore(lab, (state) => state.history);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const move = isTyping(event) ? null : moveOf(event);
      if (move === null) return;
      event.preventDefault();
      void lab.getState()[move]();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [lab]);

  return (["undo", "redo"] as const).map((move) => (
    <IconButton
      key={move}
      icon={move}
      className="bare"
      title={t(`page.${move}.hint`)}
      label={t(`page.${move}.label`)}
      aria-keyshortcuts={SHORTCUTS[move]}
      aria-disabled={!history?.[move === "undo" ? "past" : "future"].length}
      onClick={lab.getState()[move]}
    />
  ));
}
