// How a score game looks wherever it appears: its colours, its emblem, its numbers and its line in a list.
import { path } from "./api.js";
import { h } from "./dom.js";
import { language, locale } from "./language.js";
import { showNumber } from "./numbers.js";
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

/** WCAG's relative luminance, from 0 to 1. @param {number[]} colour */
function luminance(colour) {
  const [red, green, blue] = colour.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** At this luminance black and white have the same contrast, which is above 4.5. */
const middleLuminance = 0.179;
/** A game with no secondary colour takes its primary, moved this far towards the colour of its text. */
const accentShift = 0.28;

/** @param {number[]} colour */
const rgb = (colour) => `rgb(${colour.map((channel) => Math.round(channel * 255)).join(" ")})`;

/** The CSS properties of a game's colours. @param {ScoreTile} tile */
export function colours({ colors: { primary, secondary } }) {
  const game = channels(primary);
  const ink = luminance(game) > middleLuminance ? 0 : 1;
  const accent = game.map((channel) => channel + (ink - channel) * accentShift);
  return { "--game": rgb(game), "--on-game": rgb([ink, ink, ink]), "--accent": secondary ?? rgb(accent) };
}

/** In degrees, for each of the 20 seats. Each is far from the one before. */
const seatHues = [255, 35, 150, 320, 85, 200, 0, 290, 120, 60, 270, 50, 165, 335, 100, 215, 15, 305, 135, 75];
/** The CSS properties that tell a player from the others. @param {number} seat */
export const seatColour = (seat) => ({ "--hue": seatHues[seat] });

/** Describes words for screen readers alone. @param {string} text */
export const unseen = (text) => h("span.unseen", {}, text);

/** Describes a Lucide icon in the colour of the text. @param {string} name @param {string} [color] */
export const glyph = (name, color) => h("span.glyph", { style: { "mask-image": path`url("icons/${name}")`, color } });

/** @param {string} campaign @param {ScoreTile} tile @param {"icon" | "banner"} which */
export const picture = (campaign, tile, which) =>
  h("img", { src: scoresOf(campaign) + path`/files/${tile.file}/${which}`, alt: "" });

/** @param {string} campaign @param {ScoreTile} tile */
export const emblem = (campaign, tile) =>
  h("span.emblem", {}, tile.hasIconImage ? picture(campaign, tile, "icon") : glyph(tile.icon ?? "generic"));

/** Writes the server's decimal text for reading. @param {unknown} number */
export const points = (number) => showNumber(String(number)).replace("-", "−");

/** @param {ScoreSummary} game */
export function outcome({ standings, counted }) {
  const winners = standings.filter(({ rank }) => rank === 1).map(({ player }) => player);
  const names = new Intl.ListFormat(language).format(winners);
  return counted ? t(winners.length > 1 ? "tie" : "wins", { names }) : t("unplayed");
}

/** @param {number} n */
export const roundName = (n) => t("round", { n });

/** Describes games as links, in the order given. @param {string} campaign @param {ScoreSummary[]} games */
export const gameList = (campaign, games) =>
  h("ul.games", {}, games.map((game) => h("li", { key: game.id },
    h("a", { href: scorePage(campaign, { game: game.id }), style: colours(game.tile) },
      emblem(campaign, game.tile),
      h("strong", {}, game.tile.name),
      h("time", { datetime: game.started }, new Date(game.started).toLocaleDateString(locale, { dateStyle: "medium" })),
      h("span.state", {}, game.finished ? outcome(game) : roundName(game.counted + 1)),
      h("small", {}, game.standings.map(({ player, total }) => `${player}\u00a0${points(total)}`).join(" · "))))));
