import { type ReactNode, useState } from "react";
import { LOCALES, setLanguage } from "../../words/i18n";
import { Button } from "../ui/Button";
import { useLanguage } from "../ui/use-language";
import { remember } from "./preference";
import "./language.css";

/** In the language on offer, and so in no catalogue: they are for someone who may not read the page's. */
const OFFERS = {
  en: { name: "English", short: "EN" },
  zh: { name: "中文", short: "中" },
} as const;
const NOT_LOADED = "中文加载失败，请检查网络后刷新页面。";

/** Offers the other language. Only words change, so the reader keeps their place. */
export function LanguageSwitch(): ReactNode {
  const other = useLanguage() === "en" ? "zh" : "en";
  const [hasFailed, setFailed] = useState(false);
  const { name, short } = OFFERS[other];
  function onClick(): void {
    remember(other);
    setFailed(false);
    setLanguage(other).catch(() => setFailed(true));
  }
  return (
    <div className="language" lang={LOCALES[other]}>
      <Button aria-label={name} onClick={onClick} onBlur={() => setFailed(false)}>
        <span className="name">{name}</span>
        <span className="short">{short}</span>
      </Button>
      {hasFailed && (
        <p className="card notice tone-bad" role="alert">
          {NOT_LOADED}
        </p>
      )}
    </div>
  );
}
