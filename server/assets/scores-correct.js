// The dialog that corrects or deletes a round. It stays with that round when earlier ones are deleted.
import { Problem } from "./api.js";
import { h } from "./dom.js";
import { RoundForm, scoresFrom } from "./scores-form.js";
import { glyph, roundName } from "./scores-look.js";
import { common, confirmFirst, openDialog } from "./shell.js";
import { phrases } from "./words/scores.js";
import { write } from "./write.js";

const t = phrases("correct");

/**
 * @param {import("./scores-live.js").LiveGame} live
 * @param {number} id the round's
 * @param {TypedScores} [typed] scores to start from, over the round's own
 * @param {() => void} [corrected]
 */
export function correct(live, id, typed, corrected) {
  const firstNumber = live.numberOf(id);
  const address = () => `${live.address}/rounds/${live.numberOf(id)}`;
  const present = () => live.game.rounds[live.numberOf(id) - 1];
  /** The round as this dialog shows it. */
  let held = present();
  const form = new RoundForm("fix", () => dialog.paint(), save);
  form.typed = Object.fromEntries(Object.entries(typed ?? {}).filter(([, text]) => text.trim()));

  async function save() {
    const body = { id, was: scoresFrom(live.game, {}, held), scores: scoresFrom(live.game, form.typed, held) };
    const what = t("title", { n: live.numberOf(id) });
    form.typedSince = {};
    try {
      live.take(await write({ what, method: "PUT", path: address(), body, signal: dialog.signal }));
    } catch (error) {
      if (!(error instanceof Problem) || !["game-changed", "not-found"].includes(error.code)) throw error;
      await live.refresh();
      if (!present()) return;
      held = present();
      throw new Error(t("changed"), { cause: error });
    }
    corrected?.();
    held = present() ?? held;
    form.clear(form.typedSince);
    if (form.blank) dialog.close();
  }

  function drop() {
    const what = t("dropping", { round: roundName(live.numberOf(id)) });
    const deletion = { what, method: "DELETE", path: address(), body: { version: live.game.version } };
    dialog.close();
    confirmFirst(t("drop"), t("dropHelp"), async (signal) => live.take(await write({ ...deletion, signal })));
  }

  const dialog = openDialog(t("title", { n: firstNumber }), () => {
    const number = live.numberOf(id);
    const news = number === 0 ? t("deleted") : number !== firstNumber && t("moved", { n: number });
    return h("div.stack", {},
      news && h("p.moved", { role: "alert" }, news),
      form.describe(live.game, number > 0 && common("save"), held),
      number > 0 && h("button.quiet", { onclick: drop }, glyph("Trash2"), t("drop")));
  });
  live.watch(dialog.paint, dialog.signal);
  form.focus(0);
}
