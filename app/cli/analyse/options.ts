import { t } from "../../words";
import { type Notation, NUMBER, partsOf } from "../../words/typed";
import { type Reason, Refusal } from "../exit";

export const flagOf = (field: string): string => `--${field.replace(/[A-Z]/g, "-$&").toLowerCase()}`;

export const parseList = (text: string, earlier: readonly string[] = []): string[] => [
  ...new Set([...earlier, ...partsOf(text)]),
];

export const reasonIn = (field: string, message: string): Reason => ({
  field: flagOf(field),
  message: t("analyse.inOption", { option: flagOf(field), message }),
});

/** Reads an option's value as the page reads its field. */
export const parserOf =
  <Value>(field: string, notation: Notation<Value>) =>
  (text: string): Value => {
    const reading = notation.read(text);
    if (!reading.ok) throw new Refusal([reasonIn(field, reading.reason)]);
    return reading.value;
  };

/** "crash=1,drop=2" */
export function parseBounds(text: string, earlier: object = {}): object {
  const bounds = partsOf(text).map((part) => {
    const [kind, ...most] = part.split("=");
    return [kind, parserOf("mostOfKind", NUMBER)(most.join("="))];
  });
  return { ...earlier, ...Object.fromEntries(bounds) };
}
