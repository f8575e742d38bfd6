import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import "../../view/theme.css";
import "../ui/base.css";
import "../ui/ui.css";
import { startEngine } from "../engine/engine";
import { createLab } from "../lab/store";
import { startLanguage } from "../language/start";
import { type Link, type LinkTrouble, readLink } from "../share/link";
import { showLink } from "../share/linked-run";
import { Boundary } from "../ui/Boundary";
import { Embed } from "./Embed";

const lab = createLab(startEngine());
const root = createRoot(document.getElementById("root") as HTMLElement);

function troubleOf(link: Link | LinkTrouble): LinkTrouble | null {
  if ("flaw" in link) return link;
  return link.page === "lab" && link.setup && !link.setup.rows ? null : { flaw: "not-lab" };
}

// The address is only ever read: a frame shares its history with the page around it.
function follow(): void {
  const link = readLink(location.hash);
  const trouble = troubleOf(link);
  if (trouble === null) void showLink(lab, { ...(link as Link), event: null });
  root.render(
    <StrictMode>
      <Boundary subject={link}>
        <Embed lab={lab} trouble={trouble} />
      </Boundary>
    </StrictMode>,
  );
}

void startLanguage().then(() => {
  addEventListener("hashchange", follow);
  follow();
});
