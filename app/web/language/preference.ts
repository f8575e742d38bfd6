import { type Language, languageOf } from "../../words/i18n";
import { stored, tryToStore } from "../ui/storage";

const STORAGE_KEY = "lockstep.language";

/** The choice made with the switch since the page was loaded. */
let switchedTo: Language | undefined;

/** Makes an address that names a language name the chosen one. Returns whether that changed it. */
function correctAddress(): boolean {
  const url = new URL(location.href);
  if (switchedTo === undefined || (url.searchParams.get("lang") ?? switchedTo) === switchedTo) return false;
  url.searchParams.set("lang", switchedTo);
  history.replaceState(history.state, "", url);
  return true;
}

/** An earlier entry of the history still names the old language. */
function onTraverse(): void {
  // Chromium reports no change of the hash when the query changed with it.
  if (correctAddress()) dispatchEvent(new HashChangeEvent("hashchange"));
}

export function remember(choice: Language): void {
  switchedTo = choice;
  tryToStore(STORAGE_KEY, choice);
  if (correctAddress()) addEventListener("popstate", onTraverse);
}

/** What the address asks for, or else the reader's last choice, or else the browser's first that we speak. */
export const preferredLanguage = (): Language =>
  languageOf([new URLSearchParams(location.search).get("lang"), stored(STORAGE_KEY), ...navigator.languages]);
