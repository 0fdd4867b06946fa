// Setting a game up: who plays, and with which options.
import { get, path, post, request } from "./api.js";
import { $, h } from "./dom.js";
import { control, focusRefused } from "./inputs.js";
import { campaign, confirmFirst, forServer, heading, numberField, query, showPage, worded } from "./scores-frame.js";
import { glyph, scorePage, scoresOf, seatColour, typedForm } from "./scores-look.js";
import { problemNote, submitting } from "./shell.js";
import { phrases } from "./words/scores.js";

const t = phrases("setup");

const lastPlayers = `score players ${campaign}`;

/** @param {string} id */
export async function setUp(id) {
  const api = scoresOf(campaign);
  /** @type {{tile: ScoreTile, definition: ScoreDefinition}} */
  const { tile, definition } = await get(api + path`/definitions/${id}`);
  /** @type {ScoreGame | undefined} */
  const earlier = query.has("again") ? await get(api + path`/games/${query.get("again")}`) : undefined;
  /** @type {string[]} */
  const names = (earlier?.players ?? JSON.parse(localStorage.getItem(lastPlayers) ?? '["", ""]')).slice(0, tile.maxPlayers);
  while (names.length < tile.minPlayers) names.push("");
  const options = (definition.options ?? []).map((option, i) => ({ ...option, name: `option${i}` }));
  const values = Object.fromEntries(options.map((option) => [option.name, firstValue(option, earlier)]));
  /** @type {import("./api.js").Problem | undefined} */
  let problem;

  /** The custom target is asked for only when it is chosen. @param {ScoreOption} option */
  function applies(option) {
    const { type, optionId, customOptionId, customSentinel } = definition.targetScore ?? {};
    if (type !== "fromOption" || option.id !== customOptionId || option.id === optionId) return true;
    return options.some((each) => each.id === optionId && forServer(String(values[each.name])).trim() === forServer(String(customSentinel)));
  }

  async function start() {
    const players = names.map((name, seat) => name.trim() || t("player", { n: seat + 1 }));
    const chosen = options.filter(applies).map((option) => [option.id, option.type === "number" ? forServer(String(values[option.name])) : values[option.name]]);
    try {
      const game = await post(`${api}/games`, { definition: id, players, options: Object.fromEntries(chosen) });
      localStorage.setItem(lastPlayers, JSON.stringify(names));
      location.replace(scorePage(campaign, { game: game.id }));
    } catch (error) {
      problem = /** @type {import("./api.js").Problem} */ (error);
      paint();
      focusRefused(document.body);
    }
  }

  /** @param {number} seat */
  function focusSeat(seat) {
    paint();
    $(`#player${Math.min(seat, names.length - 1)}`).focus();
  }

  /** @param {string} name @param {number} seat */
  function seatField(name, seat) {
    const n = seat + 1;
    const last = n === names.length;
    return h("li", { style: seatColour(seat) },
      h("span.seat", { "aria-hidden": true }, String(n)),
      h("input", {
        id: `player${seat}`, value: name, placeholder: t("player", { n }), "aria-label": t("player", { n }), "aria-invalid": problem?.input === `players.${seat}`,
        autocomplete: "off", autocapitalize: "words", enterkeyhint: "next",
        oninput: (/** @type {any} */ event) => void (names[seat] = event.target.value),
        onkeydown(/** @type {KeyboardEvent} */ event) {
          if (event.key !== "Enter" || event.isComposing) return;
          event.preventDefault();
          $(last ? "#add, #start" : `#player${n}`).focus();
        },
      }),
      names.length > tile.minPlayers &&
        h("button.quiet", { type: "button", "aria-label": t("drop", { n }), onclick: () => (names.splice(seat, 1), focusSeat(seat)) }, glyph("X")));
  }

  /** @param {typeof options[number]} option */
  function optionField({ id: optionID, name, label, type, options: choices }) {
    const refused = problem?.input === `options.${optionID}` ? problem : undefined;
    if (type !== "number") return control({ name, label, kind: type === "select" ? "choice" : type, options: /** @type {any} */ (choices) }, values, refused);
    return h("div.input", { key: name }, h("label", { for: name }, label),
      numberField({ id: name, value: String(values[name]), "aria-invalid": Boolean(refused) }, label, (text) => (values[name] = text)),
      problemNote(refused && new Error(t("number"))));
  }

  const remove = () => confirmFirst(t("remove"), t("removal"), () => request("DELETE", api + path`/definitions/${id}`).then(() => location.replace("./")));

  function paint() {
    const aboutNames = problem?.input?.startsWith("players");
    const target = definition.targetScore;
    showPage(tile.name, tile, heading(tile, definition, target?.type === "fixed" ? target.value : undefined),
      h("form.card.stack", { onsubmit: submitting(start), oninput: (/** @type {any} */ event) => event.target.type === "text" && paint(), onchange: paint },
        h("h2", {}, t("players")),
        h("ol.seats", {}, names.map(seatField)),
        problem && aboutNames && problemNote(worded(problem, t("names"))),
        names.length < tile.maxPlayers &&
          h("button.button.create", { id: "add", type: "button", "data-repeats": "", onclick: () => focusSeat(names.push("")) }, glyph("Plus"), t("add")),
        options.length > 0 && h("h2", {}, t("options")),
        options.filter(applies).map(optionField),
        !aboutNames && !problem?.input?.startsWith("options") && problemNote(problem),
        h("button.go", { id: "start" }, t("start"))),
      !tile.bundled && h("div.actions", {}, h("button.quiet", { onclick: remove }, glyph("Trash2"), t("remove"))));
  }
  paint();
}

/** An option starts as it was in the earlier game, if that is still allowed. @param {ScoreOption} option @param {ScoreGame} [earlier] @returns {unknown} */
function firstValue({ id, type, defaultValue, options = [] }, earlier) {
  const was = earlier?.options[id];
  const allowed = type === "select" ? options.some(({ value }) => value === was) : typeof was === type;
  const value = allowed ? was : defaultValue;
  return type === "number" ? typedForm(value) : value;
}
