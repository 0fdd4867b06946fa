// A game, from its first round to its end screen. The server adds everything up.
import { get, path, post, request } from "./api.js";
import { h } from "./dom.js";
import { chart } from "./scores-chart.js";
import { RoundForm, scoresFrom } from "./scores-form.js";
import { campaign, confirmFirst, heading, showPage } from "./scores-frame.js";
import { glyph, points, roundName, scoresOf } from "./scores-look.js";
import { endScreen, sheet } from "./scores-sheet.js";
import { common, openDialog } from "./shell.js";
import { phrases } from "./words/scores.js";

const t = phrases("game");

/** How often, in milliseconds, a visible page looks for what another device entered. */
const lookInterval = 3000;

let api = "";
/** @type {ScoreGame} */
let game;
/** The chart and the sheet, described once for each version. @type {import("./dom.js").Content} */
let record;
/** The number of the round being typed. It stays when another device enters that round, so that none is entered twice. */
let typing = 0;
/** The number of a round that another device entered first, with other scores. */
let overtaken = 0;
const entry = new RoundForm("score", {}, paint, enter);

/** @param {string} id */
export async function play(id) {
  api = scoresOf(campaign) + path`/games/${id}`;
  const draft = JSON.parse(localStorage.getItem(api) ?? "null");
  if (draft) ({ typing, overtaken, typed: entry.typed, step: entry.step } = draft);
  take(await get(api));
  const look = () => document.hidden || entry.busy || refresh().catch(() => undefined); // the next write reports what is wrong
  setInterval(look, lookInterval);
  document.addEventListener("visibilitychange", look);
}

const refresh = () => get(api).then(take);

/** Shows the server's answer, unless a later one came first. @param {ScoreGame} next */
function take(next) {
  if (game && next.version <= game.version) return;
  const turned = game && game.finished !== next.finished;
  game = next;
  record = game.rounds.length > 0 && [chart(game), sheet(game, correct)];
  paint();
  if (turned) showTop();
}

function showTop() {
  scrollTo(0, 0);
  document.getElementById("state")?.focus({ preventScroll: true });
}

async function enter() {
  const round = typing;
  try {
    const next = await post(`${api}/rounds`, { round, scores: scoresFrom(game, entry.typed) });
    entry.clear();
    take(next);
  } catch (error) {
    if (/** @type {any} */ (error).status !== 409) throw error;
    await refresh();
    overtaken = round;
    typing = game.rounds.length + 1;
    return;
  }
  if (game.finished) return;
  // On a phone the pad goes down, to show the totals.
  if (matchMedia("(pointer: coarse)").matches) document.getElementById("state")?.focus();
  else entry.focus(0);
}

/** @param {number} round @param {TypedScores} [typed] scores from the form for the next round, which is then cleared */
function correct(round, typed) {
  let seen = game;
  const address = `${api}/rounds/${round}`;
  const form = new RoundForm("fix", { ...typed }, () => dialog.paint(), async () => {
    const held = seen.rounds[round - 1];
    try {
      take(await request("PUT", address, { was: scoresFrom(seen, {}, held), scores: scoresFrom(seen, form.typed, held) }));
    } catch (error) {
      if (/** @type {any} */ (error).status !== 409) throw error;
      await refresh();
      if (round <= game.rounds.length) seen = game;
      throw new Error(t("changed"), { cause: error });
    }
    if (typed) discard();
    dialog.close();
    if (game.finished !== seen.finished) showTop();
  });
  function drop() {
    dialog.close();
    confirmFirst(t("dropRound"), t("dropRoundHelp"), () => request("DELETE", address, { version: seen.version }).then(take));
  }
  const dialog = openDialog(t("correct", { n: round }), () => h("div.stack", {},
    form.describe(seen, common("save"), seen.rounds[round - 1]),
    h("button.quiet", { onclick: drop }, glyph("Trash2"), t("dropRound"))));
  form.focus(0);
}

function discard() {
  entry.clear();
  paint();
}

/** Keeps what was typed in the browser, since a phone may drop the page while it is passed round. */
function keepDraft() {
  if (entry.blank) {
    [typing, overtaken] = [game.rounds.length + 1, 0];
    localStorage.removeItem(api);
  } else {
    localStorage.setItem(api, JSON.stringify({ typing, overtaken, typed: entry.typed, step: entry.step }));
  }
}

function entryCard() {
  const { fixedRounds = 0, scoreFormula: { resetThreshold, resetTo } } = game.definition;
  const final = fixedRounds === 1;
  const rival = game.finished ? overtaken || typing : overtaken;
  const resets = game.finished ? [] : game.players.filter((_, seat) => game.rounds.at(-1)?.[seat].reset);
  return h("section.card.stack", { key: "entry" },
    h("h2", { id: game.finished ? undefined : "state", tabindex: -1 }, final ? t("final") : roundName(typing), fixedRounds > 1 && h("small", {}, ` ${t("of", { n: fixedRounds })}`)),
    h("div.news", { role: "status" },
      game.counted > 0 && h("p.unseen", {}, t("entered", { n: game.counted })),
      resets.map((player) => h("p.reset", {}, glyph("RotateCcw"), t("reset", { player, from: points(resetThreshold), to: points(resetTo) }))),
      rival > 0 && h("p.problem", {}, t("overtaken"))),
    entry.describe(game, !game.finished && (final ? t("finish") : t("enter", { n: typing }))),
    rival > 0 && h("div.actions", {},
      rival <= game.rounds.length && h("button", { onclick: () => correct(rival, entry.typed) }, t("correctWith", { n: rival })),
      h("button", { onclick: () => (discard(), showTop()) }, t("discard"))));
}

function paint() {
  keepDraft();
  const { tile, definition, target, finished, ended } = game;
  const end = () => request("PATCH", api, { ended: !ended }).then(take);
  const drop = () => confirmFirst(t("drop"), t("dropHelp"), async () => {
    await request("DELETE", api);
    discard();
    location.replace("./");
  });
  showPage(tile.name, tile,
    h("div.columns", {},
      h("div.stack", {}, finished ? endScreen(game) : heading(tile, definition, target), (!finished || !entry.blank) && entryCard()),
      h("div.stack", {}, record, finished && heading(tile, definition, target))),
    h("div.actions", {},
      (ended || !finished) && h("button", { onclick: end }, glyph(ended ? "Play" : "Flag"), t(ended ? "resume" : "end")),
      h("a.button", { href: `${api}/csv`, download: "" }, glyph("Download"), t("export")),
      h("button.quiet", { onclick: drop }, glyph("Trash2"), t("drop"))));
}
