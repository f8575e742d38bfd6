import { listingOf } from "../clients/listing/listing";
import { programAround, sourceOf } from "../clients/listing/program";
import { withListedProgram } from "../clients/listing/stand-in";

const WORDING = { note: JSON.stringify, remark: String, script: String };

/** The module that a scenario's Node listing is part of, or null if that is only an illustration. */
export function listedSourceOf(scenario) {
  const program = programAround(listingOf(scenario, "node"), scenario, WORDING);
  return program && sourceOf(program, WORDING);
}

/** The scenario with its own listing as its lock. `epilogue` is added to the text. */
export const asListedProgram = (scenario, epilogue = "") =>
  withListedProgram(scenario, listedSourceOf(scenario) + epilogue);
