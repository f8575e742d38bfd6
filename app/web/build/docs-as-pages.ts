import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import type { Plugin } from "vite";

const markdown = new Marked(gfmHeadingId(), {
  walkTokens(token) {
    if (token.type !== "link") return;
    // The built site has what is in public/ at its root.
    token.href = token.href.replace(/^([\w-]+)\.md\b/, "$1.html").replace(/^\.\.\/public\//, "../");
  },
});

/** Every page of docs/ as HTML, and the pictures that they show, by their paths in the built site. */
function renderDocs(root: string): Map<string, string | Buffer> {
  const read = (path: string): string => readFileSync(join(root, path), "utf8");
  const style = read("app/view/theme.css") + read("app/web/build/docs.css");
  // The README's index gives the pages their order and their short names.
  const index = [...read("README.md").matchAll(/\[([^\]]+)\]\(docs\/([\w-]+)\.md\)/g)];
  const links = index.map(([, label, name]) => `<a href="${name}.html">${label}</a>`);

  const files = new Map<string, string | Buffer>();
  for (const name of readdirSync(join(root, "docs")).filter((file) => file.endsWith(".md"))) {
    const body = markdown.parse(read(`docs/${name}`), { async: false });
    const title = /<h1.*?>(.*?)<\/h1>/.exec(body)?.[1] ?? name;
    const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Lockstep</title>
<link rel="icon" href="../icon.svg">
<style>${style}</style>
<nav><a href="../">Lockstep</a>${links.join("")}</nav>
<main>${body}</main>
</html>`;
    files.set(`docs/${name.replace(/md$/, "html")}`, page);
    for (const [, picture] of body.matchAll(/<img src="([^"]+)"/g)) {
      files.set(`docs/${picture}`, readFileSync(join(root, `docs/${picture}`)));
    }
  }
  return files;
}

/** Ships the docs with the page, so that its links to them need no other host. */
export function docsAsPages(): Plugin {
  let root = "";
  return {
    name: "docs-as-pages",
    configResolved(config) {
      root = config.root;
    },
    configureServer(server) {
      server.middlewares.use(({ url = "" }, response, next) => {
        const file = url.startsWith("/docs/") ? renderDocs(root).get(url.slice(1)) : undefined;
        if (file === undefined) next();
        else response.setHeader("Content-Type", url.endsWith(".png") ? "image/png" : "text/html").end(file);
      });
    },
    generateBundle() {
      for (const [fileName, source] of renderDocs(root)) this.emitFile({ type: "asset", fileName, source });
    },
  };
}
