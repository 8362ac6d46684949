import type { Kind, Reliability } from "./calibration.ts";
import { at, COLOURS, svg, text } from "./svg.ts";

const PANEL = 330;
/** The square of the axes within a panel. */
const BOX = { left: 60, top: 80, side: 250 };
const TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];

/** An SVG with a reliability diagram for each kind. A dot is a bin, and its area is its share of the predictions. */
export function reliabilityPlot(title: string, kinds: Partial<Record<Kind, Reliability>>): string {
  const panels = Object.entries(kinds).flatMap(([kind, reliability], index) => [
    `<g transform="translate(${PANEL * index} 0)">`,
    ...panel(kind, reliability),
    "</g>",
  ]);
  return svg(title, PANEL * Object.keys(kinds).length, BOX.top + BOX.side + 60, panels);
}

function panel(kind: string, { count, error, bins }: Reliability): string[] {
  const { left, top, side } = BOX;
  const x = (share: number): number => left + share * side;
  const y = (share: number): number => top + (1 - share) * side;
  return [
    text(left, top - 20, `${count} ${kind}, error ${error.toFixed(1)} points`),
    ...TICKS.flatMap((tick) => [
      `<path d="M${at(left, y(tick))}h${side}" stroke="#ddd"/>`,
      text(left - 8, y(tick) + 4, String(tick), 'text-anchor="end"'),
      text(x(tick), y(0) + 20, String(tick), 'text-anchor="middle"'),
    ]),
    `<path d="M${at(left, top)}v${side}h${side}" fill="none" stroke="black"/>`,
    `<path d="M${at(x(0), y(0))}L${at(x(1), y(1))}" stroke="#888" stroke-dasharray="4 4"/>`,
    text(x(0.5), y(0) + 44, "confidence", 'text-anchor="middle"'),
    text(-y(0.5), left - 40, "share that is right", 'text-anchor="middle" transform="rotate(-90)"'),
    ...bins.map((bin) => {
      const radius = 2 + 12 * Math.sqrt(bin.count / count);
      return `<circle cx="${x(bin.confidence).toFixed(1)}" cy="${y(bin.right).toFixed(1)}" r="${radius.toFixed(1)}" fill="${COLOURS[0]}" fill-opacity="0.8"/>`;
    }),
  ];
}
