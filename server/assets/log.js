// The table's log, with the dice tray below it.
import { get } from "./api.js";
import { showRerolls, showRoll } from "./dice.js";
import { $, h, isShown, patch } from "./dom.js";
import { locale, rulebook } from "./language.js";
import { showNumber } from "./numbers.js";
import { secretMark } from "./secret.js";
import { common, notify, pressing } from "./shell.js";
import { dotted } from "./text.js";
import { makeTray } from "./tray.js";
import { showText, textOf } from "./value.js";
import { phrases } from "./words/table.js";

const t = phrases("log");

/** A reader at the foot of the log keeps this many lines on the page. Earlier ones are a click away. */
const keptLines = 200;
/** Lines are dropped only past this many, so that it is not done for each new one. */
const mostLines = 300;
/** A reader within this many pixels of the foot is at it. */
const nearFoot = 50;
const earlierLines = 100;
/** What is younger than this, in milliseconds, is taken to be of today's game. */
const oneSitting = 16 * 3_600_000;

const clock = new Intl.DateTimeFormat(locale, { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });

/** Describes the hour of something from this sitting, and the day of anything older. @param {string} time */
export function showTime(time) {
  const date = new Date(time);
  const format = Date.now() - date.getTime() < oneSitting ? clock : calendar;
  return h("time", { datetime: time }, format.format(date));
}

/** Says whether a roll's total would only repeat its one face. @param {Roll} roll */
function isBareDie({ pools = [], total }) {
  const dice = pools.flatMap((pool) => pool.dice);
  return dice.length === 1 && dice[0].face === total;
}

/**
 * Describes the dice of a line or an entry. A rule's are played down, since its line says what came of them.
 * @param {Happening} happening
 */
export function showDice({ kind, rolls = [], rerolls }) {
  const shown = rolls.map(({ dice, faces, secret }) => {
    if (kind === "tray" || kind === "roll") return [showRoll(dice), secretMark(secret)];
    return dice.pools && h("div.aside", {}, showRoll(dice, !faces && !isBareDie(dice)), secretMark(secret));
  });
  return [shown, showRerolls(rerolls)];
}

/** @param {unknown} value */
function editedValue(value) {
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  return typeof value === "number" ? showNumber(value) : "–";
}

/** Describes what a rule had to say. Secret sentences stand apart, under their mark. @param {Line} line */
export function showSentences({ text, parts = [{ text }] }) {
  /** @type {Part[][]} */
  const runs = [];
  for (const part of parts) {
    const run = runs.at(-1);
    if (run && run[0].secret === part.secret) run.push(part);
    else runs.push([part]);
  }
  return runs.map((run) => {
    const words = showText("p", textOf({ text, parts: run }).trim(), { lang: rulebook.language });
    return run[0].secret ? h("div.confided", {}, secretMark(run[0].secret), words) : words;
  });
}

/** Words a line that has no sentences. @param {Line} line */
function wording({ kind, actor, element, action, edit, undoes }) {
  if (kind === "tray") return "";
  if (edit) {
    const values = { name: element?.name, label: edit.label, old: editedValue(edit.old), now: editedValue(edit.new) };
    return t(edit.new === undefined ? "edit" : "editFigure", values);
  }
  const what = textOf(undoes) || dotted(element?.name ?? t("someone"), action?.name);
  const values = { actor: actor?.name ?? t("someone"), what };
  return kind === "undo" || kind === "failed" || kind === "create" ? t(kind, values) : what;
}

/** @param {Line} line */
function showLine(line) {
  const isGame = line.label === "Game";
  const words = !line.sentences && wording(line);
  return [
    h("header", {},
      isGame && h("strong.game", {}, t("game")),
      h(isGame ? "span" : "strong", {}, line.actor?.name),
      line.whisper && h("span.tag", {}, t("whisper")),
      !line.sentences && secretMark(line.secret ?? line.undoes?.parts?.find(({ secret }) => secret)?.secret),
      line.undone && h("span.tag", {}, t("undone")),
      showTime(line.time)),
    line.sentences && showSentences(line),
    words && showText("p", words),
    showDice(line),
  ];
}

/** Describes a line once, for all the times that the log is painted. @param {Line} line */
function item(line) {
  const attributes = { key: line.seq, "data-undone": line.undone };
  return { line, view: h(line.whisper ? "li.line.whisper" : "li.line", attributes, showLine(line)) };
}

/**
 * Fills the host, and returns the function that follows each update.
 * @type {(host: HTMLElement, table: Table) => (update: Update) => void}
 */
export function mountLog(host, table) {
  /** @type {ReturnType<typeof item>[]} */
  let items = [];
  let more = false;
  const tray = makeTray(host, table, paint);

  async function earlier() {
    const [first] = items;
    const page = await get(`${table.api}/log?before=${first.line.seq}&newest&limit=${earlierLines}`);
    // A log that was replaced meanwhile may lack lines that this page has.
    if (items[0] !== first) return;
    items = [...page.lines.map(item), ...items];
    more = page.more;
    paint();
  }

  function paint() {
    patch(host, [
      h("h2.caption", {}, t("title")),
      h("div.lines", { role: "log", tabindex: 0, "aria-label": t("title") },
        items.length ? h("ol", {}, items.map(({ view }) => view)) : h("p.none", {}, t("quiet")),
        more && h("button.quiet", { onclick: pressing(earlier) }, common("earlier"))),
      tray(),
    ]);
  }

  /** @param {Line[]} lines */
  function add(lines) {
    const undone = new Set(lines.map(({ undoes }) => undoes?.seq));
    items = [...items, ...lines.map(item)];
    items = items.map((each) => (undone.has(each.line.seq) ? item({ ...each.line, undone: true }) : each));
    if (items.length > mostLines && $(".lines", host).scrollTop > -nearFoot) {
      items = items.slice(-keptLines);
      more = true;
    }
    const last = lines[lines.length - 1];
    // The wizard shows its own rolls, and a notice would cover its summary.
    if (!isShown(host) && (last.kind !== "roll" || last.root)) notify(h("div.line", {}, showLine(last)));
  }

  return ({ log, lines, setting }) => {
    if (log) {
      items = log.lines.map(item);
      more = log.more;
    }
    if (lines) add(lines);
    if (log || lines || setting) paint();
  };
}
