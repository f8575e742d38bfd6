export const COURSE = "#/learn";
export const GUIDE_PAGE = `${COURSE}/guide`;

export const guideLink = (answers: readonly string[]): string => [GUIDE_PAGE, ...answers].join("/");

/** `card` counts from 1. */
export const lessonLink = (id: string, card = 1): string => `${COURSE}/${id}${card > 1 ? `/${card}` : ""}`;

export const CHALLENGES_PAGE = "#/challenges";

export const challengeLink = (id: string): string => `${CHALLENGES_PAGE}/${id}`;
