import type { ReactNode } from "react";
import type { Evidence } from "../../course/guide.static";
import type { Tone } from "../../view/tones";
import { t } from "../../words";
import { describeToll, threatName, withRemarks } from "../../words/matrix";

const TONES: Readonly<Record<keyof Evidence, Tone>> = {
  oversell: "tone-bad",
  deadlock: "tone-fault",
  doubt: "tone-unsure",
};
const OUTCOMES = Object.keys(TONES) as (keyof Evidence)[];

/** What the matrix's searches found against a piece of advice. */
export function Findings({ evidence }: { readonly evidence: Evidence }): ReactNode {
  const isClear = evidence.oversell.length + evidence.doubt.length === 0;
  return (
    <>
      {isClear && <p>{t("lesson.guide.none")}</p>}
      {OUTCOMES.filter((outcome) => evidence[outcome].length > 0).map((outcome) => (
        <p key={outcome} className={`threats-met flow inked ${TONES[outcome]}`}>
          {t(`lesson.guide.${outcome}`)}
          {evidence[outcome].map(({ threat, toll }) => (
            <span key={threat} className="pill">
              {withRemarks(threatName(threat), [describeToll(toll)])}
            </span>
          ))}
        </p>
      ))}
    </>
  );
}
