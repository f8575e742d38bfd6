import { useEffect, useEffectEvent } from "react";
import type { Code } from "./drafts";

export const CODE_ENDINGS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"];

export const isCodeFile = ({ name }: File): boolean =>
  CODE_ENDINGS.some((ending) => name.toLowerCase().endsWith(ending));

/** The page in view, if it has an editor for code and no store to open it in. */
export const codeTaker: { current?: (code: Code) => void } = {};

export function useOpenedCode(onCode: (code: Code) => void): void {
  const take = useEffectEvent(onCode);
  useEffect(() => {
    codeTaker.current = (code) => take(code);
    return () => {
      codeTaker.current = undefined;
    };
  }, []);
}
