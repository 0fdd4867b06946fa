// The chart of running totals. Each line ends in its player's name, so colour is never the only clue.
import { h } from "./dom.js";
import { locale } from "./language.js";
import { points, seatColour } from "./scores-look.js";
import { phrases } from "./words/scores.js";

const [width, left, right, top, foot, lineHeight] = [340, 36, 268, 12, 22, 14];
const [solidLines, longestName] = [10, 9];

const t = phrases("chart");

/** A round number that cuts a span into at most so many parts. @param {number} span @param {number} parts */
function interval(span, parts) {
  const power = 10 ** Math.floor(Math.log10(span / parts));
  return power * ([1, 2, 5].find((n) => n * power * parts >= span) ?? 10);
}

/** @param {number} from @param {number} to @param {number} step */
function multiples(from, to, step) {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, i) => (first + i) * step || 0);
}

/** Moves heights apart until labels at them do not overlap. @param {number[]} heights @param {number} bottom */
function spread(heights, bottom) {
  const order = heights.map((_, i) => i).toSorted((a, b) => heights[a] - heights[b]);
  const moved = [...heights];
  let least = top;
  order.forEach((i, place) => {
    moved[i] = Math.min(Math.max(heights[i], least), bottom - (order.length - 1 - place) * lineHeight);
    least = moved[i] + lineHeight;
  });
  return moved;
}

/** @param {ScoreGame} game */
export function chart({ players, rounds, counted, target, standings }) {
  const lines = players.map((_, seat) => [0, ...rounds.slice(0, counted).map((round) => Number(round[seat].total))]);
  const [low, highest] = [Math.min(...lines.flat()), Math.max(...lines.flat())];
  // A far target would press the lines flat.
  const aim = Number(target) >= low && Number(target) - low <= 2.5 * (highest - low) ? Number(target) : undefined;
  const span = Math.max(highest, aim ?? highest) - low || 1;
  const bottom = top + Math.max(160, players.length * lineHeight);
  const x = (/** @type {number} */ round) => left + ((right - left) * round) / counted;
  const y = (/** @type {number} */ total) => bottom - ((bottom - top) * (total - low)) / span;
  const corners = (/** @type {number[]} */ line) => line.map((total, round) => `${x(round)},${y(total)}`).join(" ");
  const labels = spread(lines.map((line) => y(line[counted])), bottom);
  const short = new Intl.NumberFormat(locale, { notation: "compact", maximumSignificantDigits: 3 });
  const totals = standings.map(({ player, total }) => `${player} ${points(total)}`).join(", ");
  const summary = t("summary", { n: counted, totals });

  return h("section.card.stack", { key: "chart" }, h("h2.caption", {}, t("title")),
    h("svg.chart", { viewBox: `0 0 ${width} ${bottom + foot}`, role: "img", "aria-label": summary },
      multiples(low, low + span, interval(span, 5)).map((total) => [
        h("line", { x1: left, x2: right, y1: y(total), y2: y(total) }),
        h("text", { x: left - 6, y: y(total), "text-anchor": "end" }, short.format(total)),
      ]),
      multiples(1, counted, Math.max(1, interval(counted, 10))).map((round) =>
        h("text", { x: x(round), y: bottom + 14, "text-anchor": "middle" }, String(round))),
      aim !== undefined && h("line.target", { x1: left, x2: right, y1: y(aim), y2: y(aim) }),
      lines.map((line, seat) => h("g", { style: seatColour(seat) },
        h("polyline", { points: corners(line), "stroke-dasharray": seat >= solidLines && "5 4" }),
        line.map((total, round) =>
          rounds[round - 1]?.[seat].reset && h("circle.reset", { cx: x(round), cy: y(total), r: 4.5 })),
        h("circle", { cx: right, cy: y(line[counted]), r: 3 }),
        h("text", { x: right + 8, y: labels[seat] }, shorten(players[seat]))))));
}

/** @param {string} name */
function shorten(name) {
  const letters = Array.from(name);
  return letters.length > longestName ? `${letters.slice(0, longestName - 1).join("")}…` : name;
}
