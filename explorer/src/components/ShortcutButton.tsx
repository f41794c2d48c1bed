import { type ComponentProps, useRef } from "react";
import { useShortcut } from "./shortcuts";

/** A button that is also activated by the `shortcut` key, if set. */
export function ShortcutButton({
  shortcut,
  children,
  ...rest
}: ComponentProps<"button"> & { shortcut?: string }) {
  const buttonRef = useRef<HTMLButtonElement>(null);
  useShortcut(shortcut, () => buttonRef.current?.click());
  return (
    <button ref={buttonRef} type="button" {...rest}>
      {children}
      {shortcut && <kbd>{shortcut}</kbd>}
    </button>
  );
}
