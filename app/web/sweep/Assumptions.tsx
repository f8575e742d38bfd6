import type { ReactNode } from "react";
import type { SweepRequest } from "../../../sim/search/sweep/request";
import { t } from "../../words";
import { describeAssumptions, describeUnused } from "../../words/sweep";

/** The figures that a result rests on. They stay with it when the form moves on. */
export function Assumptions({ request }: { readonly request: SweepRequest }): ReactNode {
  return (
    <section className="card group" aria-label={t("sweep.assumed.title")}>
      <h2>{t("sweep.assumed.title")}</h2>
      <dl className="assumptions">
        {describeAssumptions(request).map(({ name, label, figure }) => (
          <div key={name}>
            <dt>{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <p className="aside">{describeUnused(request)}</p>
    </section>
  );
}
