const MOST_CHARACTERS = 160;

/** A program's text on one line, and short enough for a sentence. Its event has it whole. */
export function excerptOf(text: string, most = MOST_CHARACTERS): string {
  const characters = [...text.trim().replace(/\s+/g, " ")];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
}
