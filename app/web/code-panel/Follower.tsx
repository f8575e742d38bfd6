import { type ReactNode, useEffect, useRef } from "react";

interface Props {
  readonly label: string;
  readonly className: string;
  /** When this changes, a client may have moved. */
  readonly moment: string;
  readonly children: ReactNode;
}

/** A box that scrolls to the client that has just moved, unless it can be seen already. The page stays put. */
export function Follower({ label, className, moment, children }: Props): ReactNode {
  const ref = useRef<HTMLElement>(null);
  const lastPlaces = useRef<ReadonlySet<string | undefined>>(new Set());
  // biome-ignore lint/correctness/useExhaustiveDependencies: another moment brings other badges to look for
  useEffect(() => {
    const box = ref.current as HTMLElement;
    const badges = [...box.querySelectorAll<HTMLElement>("[data-place]")];
    const moved = badges.filter(({ dataset }) => !lastPlaces.current.has(dataset.place));
    lastPlaces.current = new Set(badges.map(({ dataset }) => dataset.place));

    const frame = box.getBoundingClientRect();
    const isInView = ({ top, bottom, left, right }: DOMRect): boolean =>
      top >= frame.top && bottom <= frame.bottom && left >= frame.left && right <= frame.right;
    const wanted = (moved.length > 0 ? moved : badges).map((badge) => badge.getBoundingClientRect());
    const [first] = wanted;
    if (first === undefined || wanted.some(isInView)) return;
    box.scrollBy(first.left - frame.left - frame.width / 2, first.top - frame.top - frame.height / 2);
  }, [moment]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must take the focus to do so by keyboard.
    <section ref={ref} className={`follower ${className}`} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
