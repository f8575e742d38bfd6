// Test files that share their modules each start with a sale's words, in English.
import { setLanguage, setWorkload } from "../i18n";

await setLanguage("en");
setWorkload("sale");
