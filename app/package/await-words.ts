import { fileURLToPath } from "node:url";
import { normalizePath, type Plugin } from "vite";

const I18N = normalizePath(fileURLToPath(new URL("../words/i18n.ts", import.meta.url)));
const APP = I18N.replace("words/i18n.ts", "");
/** All but a catalogue's own, which would wait for itself. */
const OWN_IMPORT = /\bimport\(\s*"(?![^"]*\/zh\/)\.[^"]+"\s*\)/g;

/**
 * Makes every `import()` of the app's own code also wait for the catalogues that the code adds, so that no
 * feature shows a word before it is translated. A top-level `await` beside `addWords` would need no plugin,
 * but Safari runs a module too early when two imports wait for it at once.
 */
export const awaitWords = (): Plugin => ({
  name: "await-words",
  transform: {
    filter: { id: /\.tsx?$/, code: "import(" },
    handler(code, id) {
      if (!id.startsWith(APP) || id === I18N) return;
      const waiting = code.replace(OWN_IMPORT, "$&.then(__withWords)");
      return `${waiting}\nimport { withWords as __withWords } from ${JSON.stringify(I18N)};`;
    },
  },
});
