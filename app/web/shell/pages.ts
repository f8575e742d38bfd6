import { type ComponentType, lazy } from "react";
import type { Scenario } from "../../../sim/scenario/schema";
import type { LabStore } from "../lab/store";
import { LearnPage } from "../learn/LearnPage";
import { challengeName, readingName } from "../learn/names";

/** How the Lab opens on a run. */
export interface LabEntry {
  readonly cursor?: number;
  readonly isVerdictHidden?: boolean;
  /** The run is no longer the one that its title was written for. */
  readonly isEdited?: boolean;
}

export interface PageProps {
  readonly lab: LabStore;
  /** Shows a scenario in the Lab. Back returns to this page. */
  readonly openInLab: (scenario: Scenario, entry?: LabEntry) => void;
  /** What the address has after the page's name, such as a lesson's id. */
  readonly path: readonly string[];
  /** What the page last gave `onView`. It may have come from a link, so check it as you would a file. */
  readonly view: unknown;
  /** Keeps the page's own settings, as JSON, in the address. */
  readonly onView: (view: unknown) => void;
}

export interface Page {
  /** Draws its own `<main>`. */
  readonly Component: ComponentType<PageProps>;
  /** It works on the Lab's scenario, which the masthead then offers and the address holds. */
  readonly usesLab?: true;
  /** It brings all that it shows. The address is then only its path, and the Lab is not started for it. */
  readonly standsAlone?: true;
  /** It is reached from this page, and has no place of its own in the navigation. */
  readonly under?: "learn";
  /** Names the tab after what the first segment of the path leads to, in place of the page. */
  readonly nameOf?: (id: string) => string | undefined;
  /** The store of a page that has a scenario of its own instead. */
  readonly loadWork?: () => Promise<LabStore>;
}

/**
 * The pages, in the order of the navigation. A name is part of links, and `page.nav` has its label.
 * All but the front page load on demand, with React's `lazy`.
 */
const PAGES = {
  learn: { Component: LearnPage, standsAlone: true, nameOf: readingName },
  lab: {
    Component: lazy(async () => ({ default: (await import("../lab/LabPage")).LabPage })),
    usesLab: true,
  },
  compare: {
    Component: lazy(async () => ({ default: (await import("../compare/ComparePage")).ComparePage })),
    loadWork: async () => (await import("../compare/store")).comparisons,
  },
  break: { Component: lazy(() => import("../break/BreakPage")) },
  matrix: { Component: lazy(() => import("../matrix/MatrixPage")) },
  sweep: { Component: lazy(() => import("../sweep/SweepPage")) },
  incidents: { Component: lazy(() => import("../incidents/IncidentsPage")), standsAlone: true },
  challenges: {
    Component: lazy(() => import("../challenges/ChallengesPage")),
    standsAlone: true,
    under: "learn",
    nameOf: challengeName,
  },
} as const satisfies Record<string, Page>;

export type PageName = keyof typeof PAGES;

export const PAGE_NAMES = Object.keys(PAGES) as PageName[];

export const FRONT_PAGE = "learn" satisfies PageName;

export const pageOf = (name: PageName): Page => PAGES[name];
