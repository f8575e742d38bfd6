import { createElement, type ReactNode } from "react";
import type { CodeLine } from "../../../sim/clients/listing/code";
import type { Listing } from "../../../sim/clients/listing/listing";
import { programAround, sourceOf } from "../../../sim/clients/listing/program";
import { obstacleOf, troublesConnections, withListedProgram } from "../../../sim/clients/listing/stand-in";
import type { RunView } from "../../../sim/playback/playback";
import { LIMITS } from "../../../sim/scenario/limits";
import { isOnRedis, recipeOf } from "../../../sim/scenario/recipes";
import type { Scenario } from "../../../sim/scenario/schema";
import { t } from "../../words";
import { WORDING } from "../../words/listed";
import { Button } from "../ui/Button";
import { useWordedMemo } from "../ui/use-language";
import { type ListingProps, ListingTab, Source } from "./ListingTab";
import "./node-tab.css";

export interface NodeProps extends Pick<ListingProps, "marks" | "spotlight" | "isFolded"> {
  readonly run: RunView;
  /** Is given the run's scenario, with this code as its lock. */
  readonly onOpen: (scenario: Scenario) => void;
}

/** The Node listing. Where it is a program, the rest of its text is folded around it, and it can be edited. */
export default function NodeTab({ run: { scenario, code }, onOpen, ...view }: NodeProps): ReactNode {
  const listing = code.listings.node;
  const [program, obstacle] = useWordedMemo(
    () =>
      [
        programAround(code.listings.node, scenario, WORDING),
        obstacleOf(scenario, code.stallsLocking),
      ] as const,
    [scenario, code],
  );
  if (program === null) {
    const about = (
      <p className="hint">
        {t("listed.illustration")} {isOnRedis(recipeOf(scenario.lock)) && t("listed.noProgram")}
      </p>
    );
    return <ListingTab language="node" listing={listing} {...view} below={about} />;
  }
  return (
    <>
      <ListingTab
        language="node"
        listing={listing}
        {...view}
        above={!view.isFolded && <Rest title={t("listed.before")} paragraphs={program.before} />}
        below={
          <>
            {!view.isFolded && <Rest title={t("listed.after")} paragraphs={program.after} />}
            {obstacle && (
              <p className="hint">{t(`listed.obstacle.${obstacle}`, { most: LIMITS.programServices })}</p>
            )}
          </>
        }
      />
      {obstacle === null && (
        <div className="code-bar">
          <p className="hint">{t(troublesConnections(scenario) ? "listed.mayDiffer" : "listed.runs")}</p>
          <Button onClick={() => onOpen(withListedProgram(scenario, sourceOf(program, WORDING)))}>
            {t("listed.edit")}
          </Button>
        </div>
      )}
    </>
  );
}

const row = (line: CodeLine): ReactNode => (
  <div className="line">
    <Source line={line} />
  </div>
);

function Rest({ title, paragraphs }: { readonly title: string; readonly paragraphs: Listing }): ReactNode {
  return createElement(
    "details",
    { className: "rest" },
    <summary>{title}</summary>,
    ...paragraphs.map((lines) => createElement("div", { className: "function" }, ...lines.map(row))),
  );
}
