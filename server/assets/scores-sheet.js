// The sheet of rounds, and the end screen.
import { h } from "./dom.js";
import { campaign } from "./scores-frame.js";
import { glyph, outcome, picture, points, scorePage, seatColour } from "./scores-look.js";
import { phrases } from "./words/scores.js";

const t = phrases("sheet");

/** @param {ScoreCell} cell @param {boolean} running whether to give the total too */
const roundCell = ({ score, total, reset }, running) =>
  h("td", {}, h("span", {}, points(score)), total !== undefined && (reset
    ? h("small.reset", {}, glyph("RotateCcw"), h("span.unseen", {}, ` ${t("reset")} `), points(total))
    : running && h("small", {}, h("span.unseen", {}, ` ${t("total")} `), points(total))));

/** @param {ScoreGame} game @param {(round: number) => void} correct */
export function sheet({ players, rounds, counted, categories, standings }, correct) {
  const totals = standings.toSorted((a, b) => a.seat - b.seat);
  return h("section.card.stack", { key: "sheet" }, h("h2.caption", { id: "sheet" }, t("sheet")),
    h("div.rounds", { role: "group", "aria-labelledby": "sheet", tabindex: 0 }, h("table", { style: { "--seats": players.length } },
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("round")), players.map((player, seat) => h("th.player", { scope: "col", title: player, style: seatColour(seat) }, player)))),
      rounds.map((round, r) => h("tbody", { "data-late": r >= counted && "" },
        r === counted && h("tr", {}, h("td.late", { colspan: players.length + 1 }, t("late"))),
        h("tr", {},
          h("th", { scope: "row" }, h("button", { "aria-label": t("correct", { n: r + 1 }), onclick: () => correct(r + 1) }, String(r + 1), glyph("Pencil"))),
          round.map((cell) => roundCell(cell, r > 0))),
        categories.map(({ id, label, icon, color }) => h("tr.part", {},
          h("th", { scope: "row" }, icon && glyph(icon, color), label),
          round.map((cell) => h("td", {}, points(cell.categories?.[id]))))))),
      h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, t("total")), totals.map(({ total }) => h("td", {}, points(total))))))));
}

/** @param {ScoreGame} game */
export function endScreen(game) {
  const { id, tile, standings } = game;
  return h("section.ending", {},
    tile.hasBannerImage && picture(campaign, tile, "banner"),
    h("header", {}, !tile.hasBannerImage && glyph("Trophy"), h("p", {}, t("over", tile)), h("h2", { id: "state", tabindex: -1 }, outcome(game))),
    h("ol.ranking", { "aria-label": t("ranking") }, standings.map(({ player, seat, total, rank }) =>
      h("li", { style: seatColour(seat), "data-rank": rank }, h("span.rank", {}, String(rank)), " ", h("span.name", {}, player), " ", h("strong", {}, points(total))))),
    h("a.button.go", { href: scorePage(campaign, { definition: tile.id, again: id }) }, t("again")));
}
