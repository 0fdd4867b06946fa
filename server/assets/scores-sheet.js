// The sheet of rounds, and the end screen.
import { h, patch } from "./dom.js";
import { campaign } from "./scores-frame.js";
import { glyph, outcome, picture, points, scorePage, seatColour, unseen } from "./scores-look.js";
import { phrases } from "./words/scores.js";

const t = phrases("sheet");

/** @param {ScoreCell} cell @param {boolean} running whether to give the total too */
const roundCell = ({ score, total, reset }, running) =>
  h("td", {}, h("span", {}, points(score)), total !== undefined && (reset
    ? h("small.reset", {}, glyph("RotateCcw"), unseen(` ${t("reset")} `), points(total))
    : running && h("small", {}, unseen(` ${t("total")} `), points(total))));

/** Describes the sheet's card, for fillSheet to fill once it is on the page. */
export const sheet = () => h("section.card.stack", { key: "sheet" },
  h("h2.caption", { id: "sheet" }, t("sheet")),
  h("div.rounds", { role: "group", "aria-labelledby": "sheet", tabindex: 0 }));

/** The width of the window when the sheet was last filled. */
let filledWidth = 0;

/**
 * Shares the players out among as many tables as it takes for no column to be cut off.
 * Each try lays the whole sheet out, so it starts from as many as it is known to need.
 * @param {ScoreGame} game @param {(id: number) => void} correct
 */
export function fillSheet(game, correct) {
  const host = document.querySelector(".rounds");
  if (!host) return;
  const seats = game.players.map((_, seat) => seat);
  /** @type {(shown: ScoreGame, count: number) => void} */
  const fit = (shown, count) => {
    /** @param {number} part */
    const start = (part) => Math.ceil((part * seats.length) / count);
    const parts = Array.from({ length: count }, (_, part) => seats.slice(start(part), start(part + 1)));
    patch(host, parts.map((part) => table(shown, part, correct)));
    if (count < seats.length && host.scrollWidth > host.clientWidth) fit(shown, count + 1);
  };
  const hasWidened = host.hasChildNodes() && innerWidth > filledWidth;
  if (!host.hasChildNodes()) fit({ ...game, rounds: game.rounds.slice(0, 1) }, 1);
  fit(game, hasWidened ? 1 : host.children.length);
  filledWidth = innerWidth;
}

/** @param {ScoreGame} game @param {number[]} seats @param {(id: number) => void} correct */
function table({ players, rounds, roundIds, counted, categories, standings }, seats, correct) {
  const totals = new Map(standings.map(({ seat, total }) => [seat, total]));
  /** @param {number} r */
  const opener = (r) => h("button", { "aria-label": t("correct", { n: r + 1 }), onclick: () => correct(roundIds[r]) },
    String(r + 1), glyph("Pencil"));
  return h("table", { style: { "--seats": seats.length } },
    h("thead", {}, h("tr", {},
      h("th", { scope: "col" }, t("round")),
      seats.map((seat) => h("th.player", { scope: "col", style: seatColour(seat) }, players[seat])))),
    rounds.map((round, r) => h("tbody", { key: `round ${roundIds[r]}`, "data-late": r >= counted && "" },
      r === counted && h("tr", {}, h("td.late", { colspan: seats.length + 1 }, t("late"))),
      h("tr", {}, h("th", { scope: "row" }, opener(r)), seats.map((seat) => roundCell(round[seat], r > 0))),
      categories.map(({ id, label, icon, color }) => h("tr.part", {},
        h("th", { scope: "row" }, icon && glyph(icon, color), label),
        seats.map((seat) => h("td", {}, points(round[seat].categories?.[id]))))))),
    h("tfoot", {}, h("tr", {},
      h("th", { scope: "row" }, t("total")),
      seats.map((seat) => h("td", {}, points(totals.get(seat)))))));
}

/** @param {ScoreGame} game */
export function endScreen(game) {
  const { id, tile, standings, next } = game;
  const again = scorePage(campaign, { definition: tile.id, again: id });
  return h("section.ending", {},
    tile.hasBannerImage && picture(campaign, tile, "banner"),
    h("header", {}, !tile.hasBannerImage && glyph("Trophy"), h("p", {}, t("over", tile)),
      h("h2", { id: "state", tabindex: -1 }, outcome(game))),
    h("ol.ranking", { "aria-label": t("ranking") }, standings.map(({ player, seat, total, rank }) =>
      h("li", { style: seatColour(seat), "data-rank": rank },
        h("span.rank", {}, String(rank)), " ", h("span.name", {}, player), " ", h("strong", {}, points(total))))),
    next && h("a.button.go", { href: scorePage(campaign, { game: next }) }, t("next")),
    h(next ? "a.button" : "a.button.go", { href: again }, t("again")));
}
