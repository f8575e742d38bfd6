import type { Outcome } from "./signals";

/** Machines do nothing themselves. They return these, and their thread carries them out. */
export interface Effect {
  readonly type: string;
  readonly params?: unknown;
}

/** Declares an effect, and the type of its parameter, as one of `setup()`'s actions. */
export const effect =
  <Params = undefined>() =>
  (_args: unknown, _params: Params): void => {};

/** The effects that a `setup()` declares, for a thread to switch on. */
export type EffectOf<Actions extends Record<string, (args: unknown, params: never) => void>> = {
  [Type in keyof Actions & string]: { readonly type: Type; readonly params: Parameters<Actions[Type]>[1] };
}[keyof Actions & string];

/** The methods of a lock or a workload that its states may ask for. */
export type OperationOf<Part> = {
  [Name in keyof Part & string]: Part[Name] extends () => Outcome ? Name : never;
}[keyof Part & string];

/** The part's descriptor has proved to the compiler that it has every operation that its states name. */
export const operate = <Name extends string>(part: object, operation: Name): Outcome =>
  (part as Record<Name, () => Outcome>)[operation]();
