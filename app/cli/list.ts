import { t } from "../words";
import { shownTitle } from "../words/titles";
import { Refusal } from "./exit";
import { libraryFile, libraryNames } from "./library";
import { readNamed } from "./load";
import { print, printJson, styled, table } from "./terminal";

export function listCommand({ json }: { readonly json?: boolean }): void {
  const entries = libraryNames().map((name) => {
    const file = libraryFile(name);
    const { title = name, lock } = readNamed(file).scenario;
    return { name, title, lock: lock.preset, file };
  });
  if (entries.length === 0) throw new Refusal([{ message: t("cli.error.notBuilt") }]);
  if (json) printJson(entries);
  else print(table(entries.map(({ name, title }) => [styled("bold", name), shownTitle(title)])));
}
