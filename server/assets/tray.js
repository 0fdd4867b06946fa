// The dice tray, with the choice of who sees a member's rolls.
import { $, h } from "./dom.js";
import { problemNote, problemOf, submitting } from "./shell.js";
import { phrases } from "./words/table.js";
import { write } from "./write.js";

const t = phrases("tray");

const commonDice = [4, 6, 8, 10, 12, 20, 100];
const audiences = /** @type {const} */ (["everyone", "gm", "self"]);

/**
 * Adds a die to an expression: one more of its last term if that is alike, or else a new term.
 * @type {(expression: string, sides: number) => string}
 */
function addDie(expression, sides) {
  if (!expression) return `1d${sides}`;
  const [, start, count] = expression.match(`^(|.*\\+\\s*)(\\d*)d${sides}$`) ?? [];
  return start === undefined ? `${expression}+1d${sides}` : `${start}${Number(count || 1) + 1}d${sides}`;
}

/**
 * Makes the function that describes the tray, which is shown in the host.
 * @type {(host: HTMLElement, table: Table, paint: () => void) => () => View}
 */
export function makeTray(host, table, paint) {
  /** @type {Error | undefined} */
  let problem;
  /** How the last roll may differ from what was meant. @type {string | undefined} */
  let note;
  /** The audiences that were chosen and are not stored yet. @type {string[]} */
  const choosing = [];
  const field = () => /** @type {HTMLInputElement} */ ($("[name=dice]", host));

  /** @param {string} dice */
  async function send(dice) {
    ({ note } = await write({ what: t("rolling", { dice }), path: `${table.api}/rolls`, body: { dice } }));
    if (field().value.trim() === dice) field().value = "";
    field().placeholder = dice;
    $(".lines", host).scrollTop = 0;
  }

  async function roll() {
    note = undefined;
    problem = await problemOf(send(field().value.trim() || field().placeholder));
    paint();
  }

  /** @param {any} event */
  async function chooseAudience({ target: { value: audience } }) {
    const what = t(`${table.me.role}Audience`);
    choosing.push(audience);
    paint();
    try {
      table.me = await write({ what, method: "PATCH", path: `${table.api}/me`, body: { audience }, barrier: true });
    } finally {
      choosing.shift();
      paint();
    }
  }

  /** @param {number} sides */
  function die(sides) {
    function onclick() {
      field().value = addDie(field().value.trim(), sides);
    }
    return h("button.quiet", { type: "button", "data-repeats": true, "aria-label": t("add", { sides }), onclick },
      h("span.die", { "data-sides": sides }, String(sides)));
  }

  function audienceChoice() {
    const { role } = table.me;
    const chosen = choosing.at(-1) ?? table.me.audience;
    return [
      h("label.audience", {}, t(`${role}Audience`), h("select", { onchange: chooseAudience },
        audiences.map((value) => h("option", { value, selected: value === chosen }, t(value))))),
      chosen !== "everyone" && h("small.covers", {}, t(`${role}Covers`)),
    ];
  }

  const dice = h("div.dice", {}, commonDice.map(die));
  const verbatim = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return () => h("form.tray", { onsubmit: submitting(roll) },
    dice,
    h("div.inline", {},
      h("input", { name: "dice", "aria-label": t("dice"), placeholder: "1d20", ...verbatim }),
      h("button.primary", {}, t("roll"))),
    problemNote(problem),
    note && h("small.caution", { role: "status", lang: "en" }, note),
    audienceChoice());
}
