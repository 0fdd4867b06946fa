// The score page. Its address names a definition to set up, a game, or neither for the list of all games.
import { get } from "./api.js";
import { h } from "./dom.js";
import { campaign, query, showPage } from "./scores-frame.js";
import { play } from "./scores-game.js";
import { gameList, scoresOf } from "./scores-look.js";
import { setUp } from "./scores-setup.js";
import { common, problemNote } from "./shell.js";
import { phrases } from "./words/scores.js";

const t = phrases("scores");

async function listGames() {
  const lists = /** @type {const} */ (["games", "past-games"]).map((name) => ({ name, games: /** @type {ScoreSummary[]} */ ([]), more: false }));
  /** @param {typeof lists[number]} list */
  async function extend(list) {
    const { games, more } = await get(`${scoresOf(campaign)}/${list.name}?newest&limit=50&before=${list.games.at(-1)?.seq ?? 0}`);
    Object.assign(list, { games: [...list.games, ...games.toReversed()], more });
    showPage(t("title"), undefined, lists.map((each) => each.games.length > 0 && [
      h("h2", {}, t(each.name)),
      gameList(campaign, each.games),
      each.more && h("button", { onclick: () => extend(each) }, common("earlier")),
    ]));
  }
  await Promise.all(lists.map(extend));
}

const game = query.get("game");
const definition = query.get("definition");
(game ? play(game) : definition ? setUp(definition) : listGames()).catch((problem) =>
  showPage(t("title"), undefined, problemNote(problem), h("p", {}, h("a.button", { href: "./" }, common("home")))));
