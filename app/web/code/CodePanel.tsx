import { lazy, type ReactNode, Suspense, useState } from "react";
import type { RunView } from "../../../sim/analysis/story/stage";
import type { ScriptName } from "../../../sim/scenario/names";
import { t } from "../../words";
import { describeFailure } from "../../words/scripts";
import { Boundary } from "../ui/Boundary";
import { Icon } from "../ui/Icon";
import { Sentence } from "../ui/Sentence";
import { Choices } from "./Choices";
import "./code.css";
import { ListingTab } from "./ListingTab";
import type { Drafts } from "./LuaTab";
import { marksAt } from "./marks";

const LuaTab = lazy(() => import("./LuaTab"));
const ChartTab = lazy(() => import("./ChartTab"));

const TABS = ["java", "node", "lua", "chart"] as const;

interface Props {
  readonly run: RunView;
  readonly cursor: number;
  /** Which run this is, if two are on screen. */
  readonly heading?: ReactNode;
  /** Leaves out what the scripts did over the whole run. */
  readonly hidesFuture?: boolean;
  /** Why the last change gave no run. */
  readonly trouble?: string;
  /** A null source goes back to the bundled script. */
  readonly onEdit: (script: ScriptName, source: string | null) => void;
}

/** What the clients execute, and where each of them is at the cursor. */
export function CodePanel({ run, cursor, heading, hidesFuture, trouble, onEdit }: Props): ReactNode {
  const [tab, setTab] = useState<(typeof TABS)[number]>("java");
  const [isEnlarged, setEnlarged] = useState(false);
  // Kept here, so that a look at another tab loses no typing.
  const [drafts, setDrafts] = useState<Drafts>({});
  const { listings, scripts, shape } = run.code;
  const isEdited = scripts.some(({ edit }) => edit !== null);
  const marks = marksAt(run, cursor);

  return (
    <section className={`card code${isEnlarged ? " enlarged" : ""}`} aria-label={t("code.title")}>
      {heading}
      <div className="code-bar">
        <Choices
          label={t("code.view")}
          choices={TABS}
          chosen={tab}
          nameOf={(each) => t(`code.tab.${each === "lua" && isEdited ? "editedLua" : each}`)}
          onChoose={setTab}
        />
        <button
          type="button"
          className="button"
          aria-label={t("code.enlarge")}
          title={t("code.enlarge")}
          aria-pressed={isEnlarged}
          onClick={() => setEnlarged(!isEnlarged)}
        >
          <Icon name={isEnlarged ? "shrink" : "enlarge"} />
        </button>
      </div>
      <Boundary subject={tab}>
        <Suspense fallback={<p className="hint">{t("code.loading")}</p>}>
          {tab === "lua" ? (
            <LuaTab
              scripts={scripts}
              hidesFuture={hidesFuture}
              drafts={drafts}
              trouble={trouble}
              onDrafts={setDrafts}
              onEdit={onEdit}
            />
          ) : tab === "chart" ? (
            <ChartTab
              shape={shape}
              marks={marks}
              isNarrow={!isEnlarged || matchMedia("(width < 44rem)").matches}
            />
          ) : (
            <ListingTab language={tab} listing={listings[tab]} marks={marks} />
          )}
        </Suspense>
      </Boundary>
      <div className="script-failures inked tone-bad" aria-live="polite">
        {(hidesFuture ? [] : scripts.flatMap(({ firstFailure }) => firstFailure ?? [])).map((failed) => (
          <p key={failed.script}>
            <Sentence of={describeFailure(failed)} />
          </p>
        ))}
      </div>
    </section>
  );
}
