import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import { type Fault, sizeOf, variantOf } from "../../../../sim/faults";
import { t } from "../../../words";
import { list } from "../../../words/phrase";
import { duration } from "../../../words/time";

const MARGIN_PX = 8;
const MOST_NAMES = 4;

export interface Offers {
  readonly heading: string;
  readonly faults: readonly Fault[];
}

interface Props {
  /** The button that opened it. */
  readonly anchor: HTMLElement;
  readonly groups: readonly Offers[];
  readonly onChoose: (fault: Fault) => void;
  readonly onClose: () => void;
}

function describeOffer(fault: Fault): string {
  const span = duration(sizeOf(fault) ?? 0);
  const others = "between" in fault ? list(fault.between[1], "and", MOST_NAMES) : "";
  return t(`edit.overlay.offer.${fault.type}`, { span, others, context: variantOf(fault) });
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const items = [...event.currentTarget.querySelectorAll("button")];
  const at = items.indexOf(event.target as HTMLButtonElement);
  const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  // The cursor stays put while the menu is about its place.
  event.stopPropagation();
  if (event.key === "Tab") event.currentTarget.hidePopover();
  if (next === undefined) return;
  event.preventDefault();
  items.at(next % items.length)?.focus();
}

/** The faults on offer for one thing, beside its button. */
export function FaultMenu({ anchor, groups, onChoose, onClose }: Props): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const menu = element.current as HTMLDivElement;
    anchor.focus({ preventScroll: true });
    menu.showPopover();
    const { right, top } = anchor.getBoundingClientRect();
    const within = (wanted: number, most: number): string =>
      `${Math.max(MARGIN_PX, Math.min(wanted, most - MARGIN_PX))}px`;
    menu.style.left = within(right + MARGIN_PX, innerWidth - menu.offsetWidth);
    menu.style.top = within(top, innerHeight - menu.offsetHeight);
    menu.querySelector("button")?.focus();
  }, [anchor]);

  return (
    <div
      ref={element}
      popover="auto"
      role="menu"
      aria-label={anchor.ariaLabel ?? undefined}
      className="card fault-menu"
      onKeyDown={moveFocus}
      onToggle={({ newState }) => newState === "closed" && onClose()}
    >
      {groups.map(({ heading, faults }) => (
        <fieldset key={heading}>
          <legend>{heading}</legend>
          {faults.map((fault) => (
            <button
              key={describeOffer(fault)}
              type="button"
              role="menuitem"
              onClick={() => {
                element.current?.hidePopover();
                onChoose(fault);
              }}
            >
              {describeOffer(fault)}
            </button>
          ))}
        </fieldset>
      ))}
    </div>
  );
}
