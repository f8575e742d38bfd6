import type { ReactNode } from "react";
import { t } from "../../words";
import "../../words/gallery";
import type { Setup } from "../lab/setup";
import type { PageProps } from "../shell/page-props";
import { Heading } from "../ui/Heading";
import { IncidentCard } from "./IncidentCard";
import { SYMPTOMS, symptomOf } from "./incident";
import "./incidents.css";
import { INCIDENTS } from "./incidents.static";

const GROUPS = SYMPTOMS.map((symptom) => ({
  symptom,
  incidents: INCIDENTS.filter((incident) => symptomOf(incident) === symptom),
})).filter(({ incidents }) => incidents.length > 0);

/** The library's incidents, grouped by what went wrong. A path such as `#/incidents/oversold` keeps one group. */
export default function IncidentsPage({ lab, path }: PageProps): ReactNode {
  const chosen = GROUPS.find(({ symptom }) => symptom === path[0]);
  function open(setup: Setup): void {
    void lab.getState().show(setup);
    location.hash = "/lab";
  }
  const filter = (href: string, isOn: boolean, label: string, amount: number): ReactNode => (
    <a key={href} href={href} className="button" aria-current={isOn || undefined}>
      {label} <small>{t("page.number", { amount })}</small>
    </a>
  );

  return (
    <main className="gallery" aria-busy={false}>
      <Heading>{t("gallery.title")}</Heading>
      <p className="gallery-lead">{t("gallery.lead")}</p>
      <nav aria-label={t("gallery.filter")}>
        {filter("#/incidents", !chosen, t("gallery.all"), INCIDENTS.length)}
        {GROUPS.map(({ symptom, incidents }) =>
          filter(
            `#/incidents/${symptom}`,
            symptom === chosen?.symptom,
            t(`gallery.symptom.${symptom}`),
            incidents.length,
          ),
        )}
      </nav>
      {(chosen ? [chosen] : GROUPS).map(({ symptom, incidents }) => (
        <section key={symptom}>
          <h2>{t(`gallery.symptom.${symptom}`)}</h2>
          <div className="gallery-cards">
            {incidents.map((incident) => (
              <IncidentCard key={incident.id} incident={incident} onOpen={open} />
            ))}
          </div>
        </section>
      ))}
      <p className="gallery-lead">{t("gallery.caveat")}</p>
    </main>
  );
}
