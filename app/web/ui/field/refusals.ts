import { use, useLayoutEffect } from "react";
import { create } from "zustand";
import { FieldOwner } from "./typing";

/** The elements on the page whose input is refused. */
const useRefused = create<readonly { readonly id: string; readonly owner: string }[]>(() => []);

/** Tells the page, for as long as the element is drawn, whether its input is refused. */
export function useRefusal(id: string, isRefused: boolean): void {
  const owner = use(FieldOwner);
  useLayoutEffect(() => {
    if (!isRefused) return;
    const refused = { id, owner };
    useRefused.setState((all) => [...all, refused], true);
    return () => useRefused.setState((all) => all.filter((each) => each !== refused), true);
  }, [id, owner, isRefused]);
}

/** Whether a field of the page, or of one owner, shows what is not in use. Nothing should start while one does. */
export const useIsAnyRefused = (owner?: string): boolean =>
  useRefused((all) => all.some((each) => owner === undefined || each.owner === owner));

/** Unfolds the first refused field and moves the focus to it. Tells whether there was one. */
export function showRefused(within: ParentNode = document): boolean {
  const ids = useRefused.getState().map(({ id }) => id);
  const field = [...within.querySelectorAll<HTMLElement>("[id]")].find(({ id }) => ids.includes(id));
  if (field === undefined) return false;
  for (let fold = field.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  field.focus({ preventScroll: true });
  field.scrollIntoView({ block: "center" });
  return true;
}
