/**
 * A ref for a control that may go while it has the focus, as Cancel does. The focus then passes to the nearest
 * ancestor with a `tabindex`, and not back to the top of the page.
 */
export const keepFocus = (control: HTMLElement | null) => (): void => {
  if (document.activeElement === control)
    control?.parentElement?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
};
