import { useLayoutEffect } from "react";
import { create } from "zustand";

/** The ids of the elements on the page whose input is refused. */
const useRefused = create<readonly string[]>(() => []);

/** Tells the page, for as long as the element is drawn, whether its input is refused. */
export function useRefusal(id: string, isRefused: boolean): void {
  useLayoutEffect(() => {
    if (!isRefused) return;
    useRefused.setState((ids) => [...ids, id], true);
    return () => useRefused.setState((ids) => ids.filter((each) => each !== id), true);
  }, [id, isRefused]);
}

/** Whether any field of the page shows something that is not in use. Nothing should start while one does. */
export const useIsAnyRefused = (): boolean => useRefused((ids) => ids.length > 0);

/** Unfolds the first refused field and moves the focus to it. Tells whether there was one. */
export function showRefused(within: ParentNode = document): boolean {
  const ids = useRefused.getState();
  const field = [...within.querySelectorAll<HTMLElement>("[id]")].find(({ id }) => ids.includes(id));
  if (field === undefined) return false;
  for (let fold = field.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  field.focus({ preventScroll: true });
  field.scrollIntoView({ block: "center" });
  return true;
}
