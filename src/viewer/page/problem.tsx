import type { VNode } from "preact";

export function Problem({ children }: { children?: string }): VNode | null {
  return children ? (
    <p class="problem" role="alert">
      {children}
    </p>
  ) : null;
}

/** Failures or warnings, folded under their count. */
export function Lines({ title, lines }: { title: string; lines: readonly string[] }): VNode | null {
  return lines.length > 0 ? (
    <details class="caution" open={lines.length <= 3}>
      <summary>{title}</summary>
      <ul>
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </details>
  ) : null;
}
