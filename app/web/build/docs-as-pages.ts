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

/** Every page of docs/ as HTML, by its path in the built site. */
function renderDocs(root: string): Map<string, string> {
  const style = ["app/view/theme.css", "app/web/build/docs.css"].map((name) =>
    readFileSync(join(root, name), "utf8"),
  );
  const names = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
  return new Map(
    names.map((name) => {
      const body = markdown.parse(readFileSync(join(root, "docs", name), "utf8"), { async: false });
      const title = /<h1.*?>(.*?)<\/h1>/.exec(body)?.[1] ?? name;
      const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Lockstep</title>
<link rel="icon" href="../icon.svg">
<style>${style.join("")}</style>
<nav><a href="../">Lockstep</a></nav>
<main>${body}</main>
</html>`;
      return [`docs/${name.replace(/md$/, "html")}`, page];
    }),
  );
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
        const page = url.startsWith("/docs/") ? renderDocs(root).get(url.slice(1)) : undefined;
        if (page === undefined) next();
        else response.setHeader("Content-Type", "text/html").end(page);
      });
    },
    generateBundle() {
      for (const [fileName, source] of renderDocs(root)) this.emitFile({ type: "asset", fileName, source });
    },
  };
}
