// The table's log, with the dice tray below it.
import { change, get, post } from "./api.js";
import { showRerolls, showRoll } from "./dice.js";
import { $, h, patch } from "./dom.js";
import { language } from "./language.js";
import { common, notify, problemNote, submitting } from "./shell.js";
import { phrases } from "./words/table.js";

const t = phrases("log");

/** A reader at the foot of the log keeps this many lines on the page. Earlier ones are a click away. */
const keptLines = 200;
const region = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
const clock = new Intl.DateTimeFormat(region, { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat(region, { dateStyle: "medium" });

/** Describes the hour of something from this sitting, and the day of anything older. @param {string} time */
export function showTime(time) {
  const date = new Date(time);
  return h("time", { datetime: time }, (Date.now() - date.getTime() < 16 * 3_600_000 ? clock : calendar).format(date));
}

/**
 * Describes the dice of a line or of an entry. A rule's line says what came of its dice, so their totals are played down.
 * @param {Happening} happening
 */
export const showDice = ({ kind, rolls, rerolls }) => [
  rolls?.map(({ dice, faces }) => (kind === "tray" || kind === "roll" ? showRoll(dice) : dice.pools && h("div.aside", {}, showRoll(dice, !faces)))),
  showRerolls(rerolls),
];

/** @param {Line} line */
function wording({ kind, text, sentences, actor, element, action }) {
  const what = [element?.name, action?.name].filter(Boolean).join(" · ");
  if (sentences) return text;
  return kind === "undo" || kind === "failed" || kind === "create" ? t(kind, { actor: actor?.name, what }) : what;
}

/** @param {Line} line */
function showLine(line) {
  const isGame = line.label === "Game";
  const words = wording(line);
  return [
    h("header", {},
      isGame && h("strong.game", {}, t("game")),
      h(isGame ? "span" : "strong", {}, line.actor?.name),
      line.whisper && h("span.tag", {}, t("whisper")),
      showTime(line.time)),
    words && h("p", {}, words),
    showDice(line),
  ];
}

/** Adds a die to an expression: one more of its last term if that is alike, or else a new term. @type {(expression: string, sides: number) => string} */
function addDie(expression, sides) {
  const [, start, count] = expression.match(`^(|.*\\+\\s*)(\\d*)d${sides}$`) ?? [];
  return start === undefined ? `${expression && `${expression}+`}1d${sides}` : `${start}${Number(count || 1) + 1}d${sides}`;
}

/**
 * Fills the host, and returns the function that follows each update.
 * @param {HTMLElement} host
 * @param {Table} table
 */
export function mountLog(host, table) {
  /** @type {{seq: number, view: import("./dom.js").View}[]} */
  let lines = [];
  let more = false;
  let bundle = "";
  /** @type {Error | undefined} */
  let problem;
  /** @param {Line} line */
  const item = (line) => ({ seq: line.seq, view: h(line.whisper ? "li.line.whisper" : "li.line", { key: line.seq + line.time + line.text }, showLine(line)) });
  const field = () => /** @type {HTMLInputElement} */ ($("[name=dice]", host));

  async function earlier() {
    const first = lines[0].seq;
    const page = await get(`${table.api}/log?before=${first}&newest&limit=100`);
    if (lines[0].seq !== first) return;
    lines = [...page.lines.map(item), ...lines];
    more = page.more;
    paint();
  }

  async function roll() {
    const dice = field().value.trim() || field().placeholder;
    problem = await post(`${table.api}/rolls`, { dice }).then(() => undefined, (error) => error);
    if (!problem) {
      if (field().value.trim() === dice) field().value = "";
      field().placeholder = dice;
      $(".lines", host).scrollTop = 0;
    }
    paint();
  }

  /** @param {any} event */
  async function chooseAudience({ target }) {
    try {
      table.me = await change(`${table.api}/me`, { audience: target.value });
    } finally {
      target.value = table.me.audience;
    }
  }

  const dice = h("div.dice", {}, [4, 6, 8, 10, 12, 20, 100].map((sides) => h("button.quiet", {
    type: "button", "data-repeats": true, "aria-label": t("add", { sides }), onclick: () => (field().value = addDie(field().value.trim(), sides)),
  }, h("span.die", { "data-sides": sides }, String(sides)))));

  const paint = () => patch(host, [
    h("h2.caption", {}, t("title")),
    h("div.lines", { role: "log", tabindex: 0, "aria-label": t("title") },
      lines.length ? h("ol", {}, lines.map((line) => line.view)) : h("p.none", {}, t("quiet")),
      more && h("button.quiet", { onclick: earlier }, common("earlier"))),
    h("form.tray", { onsubmit: submitting(roll) },
      dice,
      h("div.inline", {},
        h("input", { name: "dice", "aria-label": t("dice"), placeholder: "1d20", autocomplete: "off", autocapitalize: "off", spellcheck: "false" }),
        h("button.primary", {}, t("roll"))),
      problemNote(problem),
      h("label.audience", {}, t("audience"), h("select", { onchange: chooseAudience },
        /** @type {const} */ (["everyone", "gm", "self"]).map((value) => h("option", { value, selected: value === table.me.audience }, t(value)))))),
  ]);

  return (/** @type {Update} */ { log, lines: added, setting }) => {
    if (log) {
      const joins = log.more && bundle === table.campaign.bundle && lines.some((line) => line.seq === log.lines[0].seq);
      const kept = joins ? lines.filter((line) => line.seq < log.lines[0].seq) : [];
      more = kept.length ? more : log.more;
      bundle = table.campaign.bundle;
      lines = [...kept, ...log.lines.map(item)];
    }
    if (added) {
      lines.push(...added.map(item));
      if (lines.length > 1.5 * keptLines && $(".lines", host).scrollTop > -50) {
        lines = lines.slice(-keptLines);
        more = true;
      }
      if (!host.checkVisibility()) notify(h("div.line", {}, showLine(added[added.length - 1])));
    }
    if (log || added || setting) paint();
  };
}
