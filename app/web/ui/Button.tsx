import type { ComponentProps, ReactNode } from "react";
import { Icon, type IconName } from "./Icon";

type Props = ComponentProps<"button">;

export function Button({ className, ...rest }: Props): ReactNode {
  return <button type="button" className={className ? `button ${className}` : "button"} {...rest} />;
}

/** A button that shows only an icon. Its label is its tooltip too, unless it is given a `title`. */
export function IconButton({ icon, label, ...rest }: Props & { icon: IconName; label: string }): ReactNode {
  return (
    <Button aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </Button>
  );
}
