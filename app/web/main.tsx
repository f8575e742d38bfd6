import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { startLanguage } from "./language/start";
import "../view/theme.css";
import "./ui/base.css";
import "./ui/ui.css";
import { startEngine } from "./engine/engine";
import { createLab } from "./lab/store";
import { keepOffline } from "./offline/keep-offline";
import { startNavigation } from "./shell/navigation";
import { createRoute } from "./shell/route";
import { Shell } from "./shell/Shell";
import { Boundary } from "./ui/Boundary";

const wordsArrived = startLanguage();
const lab = createLab(startEngine());
const route = createRoute(lab);
const link = startNavigation(lab, route);

void wordsArrived.then(() =>
  createRoot(document.getElementById("root") as HTMLElement).render(
    <StrictMode>
      <Boundary subject={lab}>
        <Shell lab={lab} route={route} link={link} />
      </Boundary>
    </StrictMode>,
  ),
);
keepOffline();
