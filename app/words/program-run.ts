// Import this before telling a program's run. The first screen does without these words.
import { programRun as en } from "./en/program-run";
import { addWords } from "./i18n";

addWords("programRun", { en, zh: () => import("./zh/program-run") });
