// How a score game looks wherever it appears: its colours, its emblem, its numbers and its line in a list.
import { path } from "./api.js";
import { h } from "./dom.js";
import { language } from "./language.js";
import { phrases } from "./words/scores.js";

const t = phrases("look");

/** The start of a campaign's addresses in the API. @param {string} campaign */
export const scoresOf = (campaign) => path`api/campaigns/${campaign}/scores`;

/** The address of a score page. @param {string} campaign @param {Record<string, string>} query */
export const scorePage = (campaign, query = {}) => `scores?${new URLSearchParams({ campaign, ...query })}`;

/** Gives a hex colour's channels from 0 to 1, as seen over white. @param {string} hex */
function channels(hex) {
  const pairs = hex.length > 5 ? hex.slice(1).match(/../g) ?? [] : Array.from(hex.slice(1), (digit) => digit + digit);
  const [red, green, blue, alpha = 1] = pairs.map((pair) => parseInt(pair, 16) / 255);
  return [red, green, blue].map((channel) => channel * alpha + 1 - alpha);
}

/** The CSS properties of a game's colours. On any colour, black or white has a contrast above 4.5. @param {ScoreTile} tile */
export function colours({ colors: { primary, secondary } }) {
  const opaque = channels(primary);
  const [red, green, blue] = opaque.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  const ink = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
  const game = `rgb(${opaque.map((channel) => Math.round(channel * 255)).join(" ")})`;
  return { "--game": game, "--on-game": ink, "--accent": secondary ?? `color-mix(in srgb, ${game} 72%, ${ink})` };
}

/** The CSS properties that tell a player from the others. @param {number} seat */
export const seatColour = (seat) => ({ "--hue": [255, 35, 150, 320, 85, 200, 0, 290, 120, 60][seat % 10] + (seat < 10 ? 0 : 15) });

/** Describes a Lucide icon in the colour of the text. @param {string} name @param {string} [color] */
export const glyph = (name, color) => h("span.glyph", { style: { "mask-image": path`url("icons/${name}")`, color } });

/** @param {string} campaign @param {ScoreTile} tile @param {"icon" | "banner"} which */
export const picture = (campaign, tile, which) => h("img", { src: scoresOf(campaign) + path`/files/${tile.file}/${which}`, alt: "" });

/** @param {string} campaign @param {ScoreTile} tile */
export const emblem = (campaign, tile) => h("span.emblem", {}, tile.hasIconImage ? picture(campaign, tile, "icon") : glyph(tile.icon ?? "generic"));

/** Writes the server's decimal text as the visitor would type it. @param {unknown} number */
export const typedForm = (number) => (language === "fr" ? String(number).replace(".", ",") : String(number));

/** Writes the server's decimal text for reading. @param {unknown} number */
export const points = (number) => typedForm(number).replace("-", "−");

/** @param {ScoreSummary} game */
export function outcome({ standings, counted }) {
  const winners = standings.filter(({ rank }) => rank === 1).map(({ player }) => player);
  return counted ? t(winners.length > 1 ? "tie" : "wins", { names: new Intl.ListFormat(language).format(winners) }) : t("unplayed");
}

/** @param {number} n */
export const roundName = (n) => t("round", { n });

/** Describes games as links, in the order given. @param {string} campaign @param {ScoreSummary[]} games */
export const gameList = (campaign, games) =>
  h("ul.games", {}, games.map((game) => h("li", { key: game.id },
    h("a", { href: scorePage(campaign, { game: game.id }), style: colours(game.tile) },
      emblem(campaign, game.tile),
      h("strong", {}, game.tile.name),
      h("time", { datetime: game.started }, new Date(game.started).toLocaleDateString(language, { dateStyle: "medium" })),
      h("span.state", {}, game.finished ? outcome(game) : roundName(game.counted + 1)),
      h("small", {}, game.standings.map(({ player, total }) => `${player}\u00a0${points(total)}`).join(" · "))))));
