import { h, svg } from "./dom.js";

const CHART = { width: 520, height: 150, left: 48, right: 500, top: 12, bottom: 124 };

/** A line over whole-numbered x, such as years. With `fromZero` the area under it is shaded. */
export function lineChart({ x, y, title, describe, fromZero }) {
  const [first, last] = [x[0], x.at(-1)];
  const [low, high] = [fromZero ? 0 : Math.min(...y), Math.max(...y)];
  const across = (value) => CHART.left + ((value - first) / (last - first || 1)) * (CHART.right - CHART.left);
  const down = (value) => CHART.bottom - ((value - low) / (high - low || 1)) * (CHART.bottom - CHART.top);
  const line = x.map((value, place) => `${across(value)},${down(y[place])}`).join(" ");
  const spacing = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((step) => 6 * step >= last - first) ?? last;
  const ticks = [];
  for (let tick = Math.ceil(first / spacing) * spacing; tick <= last; tick += spacing) ticks.push(tick);
  const peak = y.indexOf(high);
  const drawing = svg(
    "svg",
    {
      viewBox: `0 0 ${CHART.width} ${CHART.height}`,
      role: "img",
      "aria-label": `${title}: highest at ${x[peak]}, ${describe(high)}`,
    },
    [low, high].map((value) => [
      svg("path.grid", { d: `M${CHART.left} ${down(value)}H${CHART.right}` }),
      svg("text", { x: CHART.left - 8, y: down(value) + 4, "text-anchor": "end" }, describe(value)),
    ]),
    ticks.map((tick) =>
      svg("text", { x: across(tick), y: CHART.bottom + 19, "text-anchor": "middle" }, tick),
    ),
    fromZero &&
      svg("polygon", { points: `${CHART.left},${CHART.bottom} ${line} ${CHART.right},${CHART.bottom}` }),
    svg("polyline", { points: line }),
    x.map((value, place) =>
      svg(
        "circle",
        { cx: across(value), cy: down(y[place]), r: 5 },
        svg("title", {}, `${value}: ${describe(y[place])}`),
      ),
    ),
  );
  return h("figure.chart", {}, h("figcaption.label", {}, title), drawing);
}
