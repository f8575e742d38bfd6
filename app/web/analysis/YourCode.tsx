import { type ComponentProps, lazy, type ReactNode } from "react";
import { withWords } from "../../words/i18n";
import { OnDemand } from "../ui/Boundary";

const DesignEditor = lazy(() => withWords(import("../program/DesignEditor")));

export function YourCode(props: ComponentProps<typeof DesignEditor>): ReactNode {
  return (
    <OnDemand>
      <DesignEditor {...props} />
    </OnDemand>
  );
}
