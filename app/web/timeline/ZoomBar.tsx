import type { ReactNode } from "react";
import { t } from "../../words";
import { Button, IconButton } from "../ui/Button";
import type { IconName } from "../ui/Icon";
import type { Gestures } from "./gestures";

interface Props {
  readonly gestures: Gestures;
  readonly isTrueTime: boolean;
  /** The whole run is in view. */
  readonly isWhole: boolean;
  readonly isClosest: boolean;
}

export function ZoomBar({ gestures, isTrueTime, isWhole, isClosest }: Props): ReactNode {
  const { zoomBy, showWhole, pan, toggleTime } = gestures;
  const tool = (
    name: "earlier" | "later" | "out" | "in" | "fit",
    icon: IconName,
    keys: string,
    act: () => void,
  ): ReactNode => (
    <IconButton
      className={name}
      icon={icon}
      label={t(`timeline.zoom.${name}`)}
      title={t("timeline.zoom.hint", { name: t(`timeline.zoom.${name}`), keys })}
      aria-keyshortcuts={keys === "+" ? "Plus" : keys}
      aria-disabled={name === "in" ? isClosest : isWhole}
      onClick={act}
    />
  );
  return (
    <fieldset className="zoom-bar" aria-label={t("timeline.zoom.title")}>
      <Button
        className="toggle"
        title={t("timeline.zoom.hint", { name: t("timeline.zoom.trueTimeHint"), keys: "T" })}
        aria-keyshortcuts="T"
        aria-pressed={isTrueTime}
        onClick={toggleTime}
      >
        {t("timeline.zoom.trueTime")}
      </Button>
      {tool("earlier", "left", "[", () => pan(-1))}
      {tool("later", "right", "]", () => pan(1))}
      {tool("out", "subtract", "-", () => zoomBy(1 / 2))}
      {tool("in", "add", "+", () => zoomBy(2))}
      {tool("fit", "fit", "0", showWhole)}
    </fieldset>
  );
}
