// The score page. Its address names a definition to set up, a game, or neither for the list of all games.
import { get } from "./api.js";
import { h } from "./dom.js";
import { campaign, query, showDeadEnd, showPage } from "./scores-frame.js";
import { play } from "./scores-game.js";
import { poll } from "./scores-live.js";
import { gameList, scoresOf } from "./scores-look.js";
import { setUp } from "./scores-setup.js";
import { common, pressing } from "./shell.js";
import { phrases } from "./words/scores.js";

const t = phrases("home");

const pageSize = 50;

/** How many pages of each list are shown. */
const shownPages = { "games": 1, "past-games": 1 };

/** Reads the shown pages of a list, newest first. @param {keyof typeof shownPages} name */
async function readList(name) {
  /** @type {ScoreSummary[]} */
  const games = [];
  let more = true;
  for (let read = 0; more && read < shownPages[name]; read++) {
    const page = await get(`${scoresOf(campaign)}/${name}?newest&limit=${pageSize}&before=${games.at(-1)?.seq ?? 0}`);
    games.push(...page.games.toReversed());
    more = page.more;
  }
  return { name, games, more };
}

/** @param {keyof typeof shownPages} name */
function extend(name) {
  shownPages[name]++;
  return listGames();
}

async function listGames() {
  const lists = await Promise.all([readList("games"), readList("past-games")]);
  showPage(t("title"), undefined, lists.map(({ name, games, more }) => games.length > 0 && [
    h("h2", {}, t(name === "games" ? "underWay" : "past")),
    gameList(campaign, games),
    more && h("button", { onclick: pressing(() => extend(name)) }, common("earlier")),
  ]));
}

async function open() {
  const game = query.get("game");
  const definition = query.get("definition");
  if (game) return play(game);
  if (definition) return setUp(definition, query.get("again"));
  await listGames();
  poll(listGames);
}

open().catch(showDeadEnd);
