import { code } from "./en/code";
import { addWords } from "./i18n";

addWords("code", { en: code, zh: () => import("./zh/code") });
