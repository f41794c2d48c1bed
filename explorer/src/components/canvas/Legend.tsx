import type { ReactNode } from "react";
import type { Palette } from "./palette";

export function Legend({ palette, children }: { palette: Palette; children?: ReactNode }) {
  return (
    <ul className="legend" aria-label="Legend">
      {palette.legend.map(([name, colour]) => (
        <li key={name}>
          <i style={{ background: colour }} /> {name}
        </li>
      ))}
      {children}
    </ul>
  );
}
