import { type RefObject, useEffect } from "react";
import { flushSync } from "react-dom";

const CLICKABLE = "button, summary, a, label, [type=checkbox]";

/**
 * Has a press on a button take the focus from this field as it ends, just before the click, and not as it begins.
 * Leaving a field can redraw the form, and a button that moves from under the pointer gets no click. On an iPhone
 * the focus would not leave at all, so the button would act on the old value.
 */
export function useBlurAtClick(field: RefObject<HTMLElement | null>, isWanted: boolean): void {
  useEffect(() => {
    if (!isWanted) return;
    let pressed: HTMLElement | null = null;
    function onPress(event: MouseEvent): void {
      const isLeaving = document.activeElement === field.current;
      pressed = isLeaving && event.target instanceof Element ? event.target.closest(CLICKABLE) : null;
      if (pressed) event.preventDefault();
    }
    function onRelease(): void {
      if (pressed === null) return;
      flushSync(() => field.current?.blur());
      pressed.focus({ preventScroll: true });
    }
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    document.addEventListener("mousedown", onPress, options);
    document.addEventListener("mouseup", onRelease, options);
    return () => listening.abort();
  }, [field, isWanted]);
}
