// The home page's score games: for each campaign, the tiles, the games under way and the last ones played.
import { get } from "./api.js";
import { h, patch } from "./dom.js";
import { importFiles, plainSheets } from "./scores-import.js";
import { poll } from "./scores-live.js";
import { colours, emblem, gameList, glyph, scorePage, scoresOf } from "./scores-look.js";
import { loadStyles, pressing } from "./shell.js";
import { phrases } from "./words/scores.js";
import { write } from "./write.js";

const t = phrases("home");
const shelfParts = ["/definitions", "/games?newest&limit=3", "/past-games?newest&limit=4"];

/** @param {HTMLElement} host @param {Identity} identity */
export async function show(host, { operator, memberships }) {
  const styled = loadStyles("scores-tiles.css");
  /** @type {{alone: boolean, hosted: Campaign[]}} */
  const scores = await get("pages/scores");
  const { alone, hosted } = scores;
  if (operator && alone && !hosted.length) {
    hosted.push(await write({ what: t("title"), path: "pages/scores", body: { name: t("title") } }));
  }
  const joined = memberships.map(({ campaign }) => campaign);
  const campaigns = [...new Map([...hosted, ...joined].map((each) => [each.id, each])).values()];
  await styled;
  host.classList.add("stack", "scores");
  if (alone && campaigns.some(({ bundle }) => !bundle)) {
    host.classList.add("alone");
    host.parentElement?.prepend(host);
  }
  const shelves = campaigns.map(({ id, name }) => {
    const title = campaigns.length > 1 && name !== t("title") ? `${t("title")} · ${name}` : t("title");
    return shelf(host.appendChild(document.createElement("div")), id, title);
  });
  await Promise.all(shelves.map((refresh) => refresh()));
  // Shelves take turns, so that many campaigns cost no more requests than one.
  let turn = 0;
  poll(() => host.isConnected && shelves[turn++ % shelves.length]?.());
  addEventListener("pageshow", ({ persisted }) => persisted && shelves.forEach((refresh) => refresh()));
}

/**
 * Returns the function that fills a host with one campaign's tiles and games.
 * @param {HTMLElement} host @param {string} campaign @param {string} title
 */
function shelf(host, campaign, title) {
  /** @param {File[]} files */
  const add = (files) => importFiles(campaign, files).then(refresh);
  /** @param {{target: HTMLInputElement}} event */
  function chosen({ target }) {
    // Emptied, the input hears of the same file again once it has been mended.
    add([...target.files ?? []]).finally(() => (target.value = ""));
  }
  /** @param {string} heading @param {{games: ScoreSummary[], more: boolean}} page */
  const listed = (heading, { games, more }) => games.length > 0 && [
    h("h3.caption", {}, heading),
    gameList(campaign, games.toReversed()),
    more && h("a.more", { href: scorePage(campaign) }, t("all")),
  ];
  async function refresh() {
    const [{ tiles }, underWay, past] = await Promise.all(shelfParts.map((part) => get(scoresOf(campaign) + part)));
    patch(host, h("div.stack", {},
      h("h2", {}, title),
      listed(t("underWay"), underWay),
      underWay.games.length > 0 && h("h3.caption", {}, t("start")),
      h("div.game-tiles", {},
        tiles.map((/** @type {ScoreTile} */ each) => tile(campaign, each)),
        h("label.game-tile.import", {}, glyph("FileUp"), t("import"),
          h("input", { type: "file", accept: ".json,application/json", multiple: true, onchange: chosen }))),
      h("p.help", {}, t("help")),
      !tiles.length && h("p", {}, h("button", { onclick: pressing(() => add(plainSheets())) }, t("plain"))),
      listed(t("past"), past)));
  }
  return refresh;
}

/** @param {string} campaign @param {ScoreTile} game */
function tile(campaign, game) {
  const { minPlayers: min, maxPlayers: max } = game;
  const seats = max === 1 ? "solo" : min === max ? "exactly" : "players";
  const href = scorePage(campaign, { definition: game.id });
  return h("a.game-tile", { key: `tile ${game.id}`, href, style: colours(game) },
    emblem(campaign, game), h("strong", {}, game.name), h("span", {}, t(seats, { min, max })));
}
