import { editor } from "./en/editor";
import { addWords } from "./i18n";

addWords("editor", { en: editor, zh: () => import("./zh/editor") });
