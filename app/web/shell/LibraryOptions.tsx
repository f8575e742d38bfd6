import { memo, type ReactNode } from "react";
import { t } from "../../words";
import { LIBRARY, libraryTitle } from "../lab/library";
import { Options } from "../ui/Picker";
import { useLanguage } from "../ui/use-language";

/** The library's scenarios, shelf by shelf, for a `<select>`. */
export const LibraryOptions = memo(function LibraryOptions(): ReactNode {
  useLanguage();
  return LIBRARY.map(({ name, ids }) => (
    <optgroup key={name} label={t(`page.shelf.${name}`)}>
      <Options choices={ids} nameOf={libraryTitle} />
    </optgroup>
  ));
});
