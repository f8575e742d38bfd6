import { mix, mixInteger, mixText } from "../../mix";

/** What the run has told this service of itself. */
export const service = { name: "", steadyMs: 0, findsPlaces: false, isReady: false };

let key = 0;
let drawn = 0;

/** Until the run begins, draws follow the service's name alone, so that one setup serves every seed. */
export function nameService(name: string): void {
  service.name = name;
  key = mixText(0, name);
}

export function seedDraws(seed: number): void {
  key = mixInteger(mix(key, 1), seed);
}

/** 32 random bits. */
export const drawWord = (): number => mix(mix(key, drawn++), key) >>> 0;

/** From 0, included, to 1, with all 53 bits. */
export const drawShare = (): number => ((drawWord() >>> 5) * 2 ** 26 + (drawWord() >>> 6)) / 2 ** 53;
