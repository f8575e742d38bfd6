import { type DependencyList, useMemo, useSyncExternalStore } from "react";
import { i18n, type Language, language, workloadSpokenOf } from "../../words/i18n";

function subscribe(onChange: () => void): () => void {
  i18n.on("languageChanged", onChange);
  return () => i18n.off("languageChanged", onChange);
}

/**
 * The whole page draws again when the language changes, so most components need no more than `t`.
 * One under `memo` that has words of its own calls this, to be drawn again too.
 */
export const useLanguage = (): Language => useSyncExternalStore(subscribe, language, language);

/** `useMemo` for a value that has words in it. */
export function useWordedMemo<Value>(make: () => Value, dependencies: DependencyList): Value {
  // biome-ignore lint/correctness/useExhaustiveDependencies: they are checked where this hook is called
  return useMemo(make, [...dependencies, useLanguage(), workloadSpokenOf()]);
}
