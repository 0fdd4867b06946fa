// A game, from its first round to its end screen. The server adds everything up.
import { Problem, get, path } from "./api.js";
import { h } from "./dom.js";
import { locale } from "./language.js";
import { chart } from "./scores-chart.js";
import { correct } from "./scores-correct.js";
import { Entry } from "./scores-entry.js";
import { campaign, choose, heading, showDeadEnd, showPage } from "./scores-frame.js";
import { LiveGame, poll } from "./scores-live.js";
import { glyph, scorePage, scoresOf } from "./scores-look.js";
import { endScreen, fillSheet, sheet } from "./scores-sheet.js";
import { closeDialogs, confirmFirst, pressing } from "./shell.js";
import { phrases } from "./words/scores.js";
import { write } from "./write.js";

const t = phrases("game");

/** @type {LiveGame} */
let live;
/** @type {Entry} */
let entry;
/** The chart and the sheet, described once for each version. @type {Content} */
let record;
/** The game has been deleted, or is no longer this member's to see. */
let gone = false;
/** The player came back to this page from a later one, and is not to be sent on again. */
let cameBack = false;

/** @param {string} id */
export async function play(id) {
  const address = scoresOf(campaign) + path`/games/${id}`;
  live = new LiveGame(address, await get(address));
  entry = new Entry(live, paint);
  live.watch(follow);
  paintVersion();
  poll(look);
  addEventListener("resize", paintSheet);
  addEventListener("pagehide", () => (cameBack = true));
}

async function look() {
  if (gone) return;
  try {
    live.take(await get(live.address));
  } catch (error) {
    if (!(error instanceof Problem) || ![401, 404].includes(error.status)) throw error;
    gone = true;
    closeDialogs();
    if (error.status === 404) entry.discard();
    showDeadEnd(error.status === 404 ? new Error(t("deleted")) : error);
  }
}

/** @param {ScoreGame} before */
function follow(before) {
  const { finished, next } = live.game;
  paintVersion();
  if (finished !== before.finished) {
    scrollTo(0, 0);
    document.getElementById("state")?.focus({ preventScroll: true });
  }
  const isIdle = entry.form.blank && !document.querySelector("dialog") && !cameBack;
  if (next && next !== before.next && isIdle) location.assign(scorePage(campaign, { game: next }));
}

async function end() {
  await entry.form.sending;
  if (!entry.form.blank) {
    const answer = await choose(t("end"), t("endHelp"), { enter: t("enterAndEnd"), without: t("endWithout") });
    if (answer === "enter") await entry.form.submit(live.game);
    if (answer === "without") entry.discard();
  }
  if (entry.form.blank && !live.game.finished) await setEnded(true);
}

/** @param {boolean} ended */
async function setEnded(ended) {
  live.take(await write({ what: t(ended ? "end" : "resume"), method: "PATCH", path: live.address, body: { ended } }));
}

const drop = () => confirmFirst(t("drop"), t("dropHelp"), async (signal) => {
  await write({ what: t("drop"), method: "DELETE", path: live.address, signal });
  entry.discard();
  location.replace("./");
});

function paintVersion() {
  record = live.game.rounds.length > 0 && [chart(live.game), sheet()];
  paint();
  paintSheet();
}

const paintSheet = () => fillSheet(live.game, (id) => correct(live, id));

function paint() {
  entry.keepDraft();
  if (gone) return;
  const { tile, definition, target, finished, ended } = live.game;
  const rules = heading(tile, definition, target);
  showPage(tile.name, tile,
    h("div.columns", {},
      h("div.stack", {}, finished ? endScreen(live.game) : rules, entry.describe()),
      h("div.stack", {}, record, finished && rules)),
    h("div.actions", {},
      !finished && h("button", { key: "end", onclick: pressing(end) }, glyph("Flag"), t("end")),
      ended && h("button", { key: "end", onclick: pressing(() => setEnded(false)) }, glyph("Play"), t("resume")),
      h("a.button", { href: live.address + path`/csv?lang=${locale}`, download: "" }, glyph("Download"), t("export")),
      h("button.quiet", { onclick: drop }, glyph("Trash2"), t("drop"))));
}
