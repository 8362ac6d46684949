import { grouped } from "../../scoring/items.ts";
import { at, COLOURS, svg, text } from "../../scoring/svg.ts";
import type { Column, GridResults } from "./results.ts";

const WIDTH = 720;
const HEAD = 40;
const PANEL = 340;
/** The axes' box within a panel. The legend stands to its right. */
const BOX = { left: 70, right: 560, top: 40, bottom: 280 };

/** An SVG of a sweep: a panel for each task and measure, and in it a line for each test set, with bars of one spread. */
export function plot({ title, swept = "", columns }: GridResults): string {
  const heading = ({ task, measure }: Column): string => (task === measure ? task : `${task}, ${measure}`);
  const panels = [...grouped(columns.map((column) => [heading(column), column]))];
  const elements = panels.flatMap(([name, lines], index) => [
    `<g transform="translate(0 ${HEAD + PANEL * index})">`,
    text(BOX.left, BOX.top - 14, `${name} (mean ± standard deviation over seeds)`),
    ...panel(lines, swept),
    "</g>",
  ]);
  return svg(title, WIDTH, HEAD + PANEL * panels.length, elements);
}

function panel(lines: readonly Column[], swept: string): string[] {
  const { left, right, top, bottom } = BOX;
  const labels = lines[0].rows.map(({ label }) => label);
  const ticks = ticksOver(
    lines.flatMap(({ rows }) =>
      rows.flatMap(({ mean, spread = 0 }) => (mean === undefined ? [] : [mean - spread, mean + spread])),
    ),
  );
  const [low, high] = [ticks[0], ticks[ticks.length - 1]];
  const x = (index: number): number => left + ((index + 0.5) / labels.length) * (right - left);
  const y = (value: number): number => bottom - ((value - low) / (high - low)) * (bottom - top);

  const axes = [
    ...ticks.flatMap((tick) => [
      `<path d="M${at(left, y(tick))}H${right}" stroke="#ddd"/>`,
      text(left - 8, y(tick) + 4, String(tick), 'text-anchor="end"'),
    ]),
    `<path d="M${at(left, top)}V${bottom}H${right}" fill="none" stroke="black"/>`,
    ...labels.map((label, index) => text(x(index), bottom + 20, label, 'text-anchor="middle"')),
    text((left + right) / 2, bottom + 44, swept, 'text-anchor="middle"'),
  ];
  const series = lines.flatMap(({ test, rows }, line) => {
    // Lines stand a little apart, so that their bars do not hide each other.
    const shift = 4 * (line - (lines.length - 1) / 2);
    const points = rows.flatMap(({ mean, spread = 0 }, index) =>
      mean === undefined ? [] : [{ across: x(index) + shift, mean, spread }],
    );
    const colour = COLOURS[line % COLOURS.length];
    const key = top + 10 + 20 * line;
    return [
      `<g stroke="${colour}" fill="${colour}">`,
      `<polyline points="${points.map(({ across, mean }) => at(across, y(mean))).join(" ")}" fill="none" stroke-width="2"/>`,
      ...points.flatMap(({ across, mean, spread }) => [
        `<path d="M${at(across, y(mean - spread))}L${at(across, y(mean + spread))}"/>`,
        `<circle cx="${across.toFixed(1)}" cy="${y(mean).toFixed(1)}" r="3"/>`,
      ]),
      `<path d="M${at(right + 14, key)}h20" stroke-width="3"/>`,
      "</g>",
      text(right + 40, key + 4, test),
    ];
  });
  return [...axes, ...series];
}

/** About five round numbers, evenly spaced, that enclose the values. */
function ticksOver(values: readonly number[]): number[] {
  const sorted = values.length > 0 ? values.toSorted((a, b) => a - b) : [0, 100];
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  const margin = most - least < 0.01 ? 1 : 0;
  const rough = (most - least + 2 * margin) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const [first, last] = [Math.floor((least - margin) / step), Math.ceil((most + margin) / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(10)));
}
