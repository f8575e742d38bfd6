import { type ReactNode, use, useState } from "react";
import { dotted, type Path } from "../../../../sim/scenario/problem";
import { t } from "../../../words";
import { Button } from "../../ui/Button";
import { FieldOwner, renameTyping, useTyping } from "../../ui/field/typing";
import { startsWith } from "./edits";
import { useForm } from "./Form";

const isUnder = (name: string, path: Path): boolean =>
  name.startsWith(dotted(path)) && !/^\w/.test(name.slice(dotted(path).length));

interface FoldProps {
  readonly summary: ReactNode;
  /** Where its fields are in the scenario, if they are in use. */
  readonly paths?: readonly Path[];
  readonly isOpenAtFirst?: boolean;
  readonly children: ReactNode;
}

/** A part of a form. Folded, it is drawn only while it holds something unapplied, which the page must know of. */
export function Fold({ summary, paths = [], isOpenAtFirst = false, children }: FoldProps): ReactNode {
  const { held } = useForm();
  const typed = Object.keys(useTyping());
  const hasUnapplied = paths.some(
    (path) => typed.some((name) => isUnder(name, path)) || held.some((edit) => startsWith(edit.path, path)),
  );
  const [isOpen, setOpen] = useState(isOpenAtFirst || hasUnapplied);
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {(isOpen || hasUnapplied) && children}
    </details>
  );
}

const MOST_ITEMS = 50;

interface ItemsProps<Item> {
  readonly list: "clients" | "faults";
  readonly of: readonly Item[];
  readonly summary: (item: Item, index: number) => ReactNode;
  readonly removal: (item: Item) => string;
  readonly children: (index: number) => ReactNode;
}

/** The start of a list, each item in a fold with a button to remove it, and a count of the rest. */
export function Items<Item>({ list, of, summary, removal, children }: ItemsProps<Item>): ReactNode {
  const { set } = useForm();
  const owner = use(FieldOwner);

  function remove(index: number): void {
    // Fields are named by their place, so text that they hold moves up with its item.
    renameTyping(owner, (name) => {
      const place = name.startsWith(`${list}[`) ? Number.parseInt(name.slice(list.length + 1), 10) : -1;
      if (place === index) return undefined;
      return place > index ? name.replace(/\d+/, String(place - 1)) : name;
    });
    set([list], of.toSpliced(index, 1));
  }

  return (
    <ul className="form-items">
      {of.slice(0, MOST_ITEMS).map((item, index) => (
        <li key={index}>
          <Fold summary={summary(item, index)} paths={[[list, index]]}>
            {children(index)}
            <Button onClick={() => remove(index)}>{removal(item)}</Button>
          </Fold>
        </li>
      ))}
      {of.length > MOST_ITEMS && <li>{t("edit.rest", { count: of.length - MOST_ITEMS })}</li>}
    </ul>
  );
}
