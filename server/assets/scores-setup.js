// Setting a game up: who plays, and with which options.
import { Problem, get, path } from "./api.js";
import { $, h } from "./dom.js";
import { control, focusRefused } from "./inputs.js";
import { numberBox, numberHelp, readDecimal, readNumber, showNumber } from "./numbers.js";
import { campaign, heading, showPage, worded } from "./scores-frame.js";
import { poll } from "./scores-live.js";
import { glyph, scorePage, scoresOf, seatColour } from "./scores-look.js";
import { confirmFirst, problemNote, submitting } from "./shell.js";
import { phrases } from "./words/scores.js";
import { write } from "./write.js";

const t = phrases("setup");

const lastPlayers = `score players ${campaign}`;

/**
 * Reads a tile's rules. A game can be played again after its tile has gone, by the rules that it had.
 * @type {(address: string, earlier?: ScoreGame) =>
 *   Promise<{tile: ScoreTile, definition: ScoreDefinition, removed?: boolean}>}
 */
const readRules = (address, earlier) => get(address).catch((problem) => {
  if (!earlier || problem.status !== 404) throw problem;
  return { tile: earlier.tile, definition: earlier.definition, removed: true };
});

/** @param {string} id the definition's @param {string | null} again the id of the game that is played again */
export async function setUp(id, again) {
  const api = scoresOf(campaign);
  const tileAddress = api + path`/definitions/${id}`;
  const earlierAddress = api + path`/games/${again}`;
  /** @type {ScoreGame | undefined} */
  const earlier = again ? await get(earlierAddress) : undefined;
  const { tile, definition, removed } = await readRules(tileAddress, earlier);
  /** The id of a next game that another device has started meanwhile. */
  let started = "";
  /** @type {string[]} */
  const lastNames = earlier?.players ?? JSON.parse(localStorage.getItem(lastPlayers) ?? '["", ""]');
  const names = lastNames.slice(0, tile.maxPlayers);
  while (names.length < tile.minPlayers) names.push("");
  const options = (definition.options ?? []).map((option, i) => ({ ...option, name: `option${i}` }));
  const values = Object.fromEntries(options.map((option) => [option.name, firstValue(option, earlier)]));
  /** @type {(Error & {input?: string}) | undefined} */
  let problem;

  /** The custom target is asked for only when it is chosen. @param {ScoreOption} option */
  function applies(option) {
    const { type, optionId, customOptionId, customSentinel } = definition.targetScore ?? {};
    if (type !== "fromOption" || option.id !== customOptionId || option.id === optionId) return true;
    const chooser = options.find((each) => each.id === optionId);
    const chosen = chooser && String(values[chooser.name]);
    return String(chooser?.type === "number" ? readNumber(chosen ?? "") : chosen) === String(customSentinel);
  }

  /** Gives an option as the server takes it, or throws an Error. @param {typeof options[number]} option */
  function readOption({ id: optionID, name, type }) {
    const value = type === "number" ? readDecimal(String(values[name])) : values[name];
    if (value === undefined) throw Object.assign(new Error(numberHelp()), { input: `options.${optionID}` });
    return [optionID, value];
  }

  async function start() {
    const players = names.map((name, seat) => name.trim() || t("player", { n: seat + 1 }));
    try {
      const seating = { players, options: Object.fromEntries(options.filter(applies).map(readOption)) };
      const game = await write(earlier
        ? { what: t("start"), path: `${earlierAddress}/again`, body: seating }
        : { what: t("start"), path: `${api}/games`, body: { definition: id, ...seating } });
      localStorage.setItem(lastPlayers, JSON.stringify(names));
      location.replace(scorePage(campaign, { game: game.id }));
      await new Promise(() => {}); // the form stays busy until the next page is there
    } catch (error) {
      problem = /** @type {Error} */ (error);
      paint();
      focusRefused(document.body);
    }
  }

  /** @param {number} seat */
  function focusSeat(seat) {
    paint();
    $(`#player${Math.min(seat, names.length - 1)}`).focus();
  }

  /** @param {number} seat */
  function dropSeat(seat) {
    names.splice(seat, 1);
    focusSeat(seat);
  }

  /** @param {string} name @param {number} seat */
  function seatField(name, seat) {
    const n = seat + 1;
    const last = n === names.length;
    return h("li", { style: seatColour(seat) },
      h("span.seat", { "aria-hidden": true }, String(n)),
      h("input", {
        id: `player${seat}`, value: name, placeholder: t("player", { n }), "aria-label": t("player", { n }),
        "aria-invalid": problem?.input === `players.${seat}`, autocomplete: "off", autocapitalize: "words",
        enterkeyhint: "next", oninput: (event) => void (names[seat] = event.target.value),
        onkeydown(/** @type {KeyboardEvent} */ event) {
          if (event.key !== "Enter" || event.isComposing) return;
          event.preventDefault();
          $(last ? "#add, #start" : `#player${n}`).focus();
        },
      }),
      names.length > tile.minPlayers && h("button.quiet",
        { type: "button", "aria-label": t("drop", { n }), onclick: () => dropSeat(seat) }, glyph("X")));
  }

  /** @param {typeof options[number]} option */
  function optionField({ id: optionID, name, label, type, options: choices }) {
    const refused = problem?.input === `options.${optionID}` ? problem : undefined;
    const kind = type === "select" ? "choice" : type;
    if (kind !== "number") return control({ name, label, kind, options: choices }, values, refused);
    const attributes = { id: name, "aria-invalid": Boolean(refused) };
    return h("div.input", { key: name }, h("label", { for: name }, label),
      numberBox(attributes, { value: values[name], label }, (_, text) => (values[name] = text)),
      problemNote(refused instanceof Problem ? new Error(t("target")) : refused));
  }

  const remove = () => confirmFirst(t("remove"), t("removal"), async (signal) => {
    await write({ what: t("remove"), method: "DELETE", path: tileAddress, signal });
    location.replace("./");
  });

  function paint() {
    const oninput = (/** @type {any} */ event) => event.target.type === "text" && paint();
    const aboutNames = problem?.input?.startsWith("players");
    const target = definition.targetScore;
    showPage(tile.name, tile, heading(tile, definition, target?.type === "fixed" ? target.value : undefined),
      started && h("p.moved", { role: "status" },
        t("started"), " ", h("a", { href: scorePage(campaign, { game: started }) }, t("join"))),
      h("form.card.stack", { onsubmit: submitting(start), oninput, onchange: paint },
        h("h2", {}, t("players")),
        h("ol.seats", {}, names.map(seatField)),
        problem && aboutNames && problemNote(worded(problem, t("names"))),
        names.length < tile.maxPlayers && h("button.button.create",
          { id: "add", type: "button", "data-repeats": "", onclick: () => focusSeat(names.push("")) },
          glyph("Plus"), t("add")),
        options.length > 0 && h("h2", {}, t("options")),
        options.filter(applies).map(optionField),
        !aboutNames && !problem?.input?.startsWith("options") && problemNote(problem),
        h("button.go", { id: "start" }, t("start"))),
      !tile.bundled && !removed &&
        h("div.actions", {}, h("button.quiet", { onclick: remove }, glyph("Trash2"), t("remove"))));
  }
  paint();
  if (!earlier) return;
  poll(async () => {
    const { next } = await get(earlierAddress);
    started = next === earlier.next ? "" : next;
    paint();
  });
}

/** Keeps the earlier game's value, if still allowed. @type {(option: ScoreOption, earlier?: ScoreGame) => unknown} */
function firstValue({ id, type, defaultValue, options = [] }, earlier) {
  const was = earlier?.options[id];
  const allowed = type === "select" ? options.some(({ value }) => value === was) : typeof was === type;
  const value = allowed ? was : defaultValue;
  return type === "number" ? showNumber(String(value)) : value;
}
