const MOST_NAME_CHARACTERS = 60;
const END_CHARACTERS = 8;
/** Safari reads the blob only after its user has agreed to the download. */
const BLOB_LIFE_MS = 60_000;

/** A title, in any script, as the start of a file's name. A long one keeps its end, which may say "edited". */
export function fileStem(title = ""): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["lockstep"];
  const characters = [...words.join("-")];
  const excess = Math.max(0, characters.length - MOST_NAME_CHARACTERS);
  return characters.toSpliced(MOST_NAME_CHARACTERS - END_CHARACTERS, excess).join("");
}

/** Hands the browser a file to save. */
export function download(name: string, content: string | Blob): void {
  // With a type of text, some browsers add ".txt" to a name that they do not know.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), BLOB_LIFE_MS);
}
