import { create } from "zustand";

/** What can take the place of the panels beside the timeline. */
export type Sheet =
  | { readonly kind: "settings" | "newFault" | "why" | "fixes" | "code" }
  | { readonly kind: "fault" | "row"; readonly index: number };

interface Sheets {
  readonly sheet: Sheet | null;
  /** What had the focus before, and gets it back. */
  readonly opener: Element | null;
}

export const useSheets = create<Sheets>(() => ({ sheet: null, opener: null }));

export const openSheet = (sheet: Sheet): void =>
  useSheets.setState({ sheet, opener: document.activeElement });

export function closeSheet(): void {
  const { opener } = useSheets.getState();
  const hadFocus = document.activeElement?.closest(".sheet") != null;
  useSheets.setState({ sheet: null, opener: null });
  if (!hadFocus) return;
  const heir = opener?.isConnected ? opener : document.querySelector(".timeline");
  if (heir instanceof HTMLElement) heir.focus();
}
