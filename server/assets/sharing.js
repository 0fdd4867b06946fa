// Who reads an element and, for a GM, who owns it. Only what was changed in the dialog is sent.
import { get, path } from "./api.js";
import { controls, openForm } from "./form.js";
import { common } from "./shell.js";
import { phrases } from "./words/tools.js";
import { write } from "./write.js";

const t = phrases("sharing");

/** @typedef {{all: boolean, readers: string[], owners: string[]}} Ticks */

/** @type {(rights: Pick<RosterItem, "readers" | "owners">) => Ticks} */
const ticksOf = ({ readers, owners }) =>
  ({ all: readers === "all", readers: readers === "all" ? [] : readers, owners });

/** Applies to theirs what mine changed of base. @type {(base: Ticks, mine: Ticks, theirs: Ticks) => Ticks} */
function merge(base, mine, theirs) {
  /** @param {"readers" | "owners"} list */
  function mergeList(list) {
    const added = mine[list].filter((id) => !base[list].includes(id));
    const kept = theirs[list].filter((id) => mine[list].includes(id) || !base[list].includes(id));
    return [...new Set([...kept, ...added])];
  }
  const all = mine.all === base.all ? theirs.all : mine.all;
  return { all, readers: mergeList("readers"), owners: mergeList("owners") };
}

/** Makes the body that turns one sharing into another. @type {(from: Ticks, to: Ticks) => object} */
function difference(from, to) {
  /** @param {"readers" | "owners"} list */
  const differs = (list) => String(from[list].toSorted()) !== String(to[list].toSorted());
  const readersDiffer = from.all !== to.all || (!to.all && differs("readers"));
  return {
    ...(readersDiffer && { readers: to.all ? "all" : to.readers }),
    ...(differs("owners") && { owners: to.owners }),
  };
}

/** @param {Member[]} members */
const optionsOf = (members) => members.map(({ id, name }) => ({ value: id, label: name }));

/** @type {(table: Table, element: RosterItem) => Dialog} */
export function open(table, element) {
  const address = table.api + path`/elements/${element.id}`;
  const title = t("title", element);
  let base = ticksOf(element);
  const ticks = { ...base };

  /** Has the boxes that were left alone follow the stored sharing. @param {Ticks} stored */
  function follow(stored) {
    Object.assign(ticks, merge(base, ticks, stored));
    base = stored;
    dialog.paint();
  }

  /** @param {AbortSignal} signal */
  async function send(signal) {
    // The stream may be behind.
    follow(ticksOf(await get(address)));
    const body = difference(base, ticks);
    if (Object.keys(body).length === 0) return;
    await write({ what: title, method: "PATCH", path: address, body, signal, barrier: true });
  }

  /** @returns {Input[]} */
  function inputs() {
    const isGM = table.me.role === "gm";
    const others = table.members.filter(({ id, role }) => role !== "gm" && (isGM || !base.owners.includes(id)));
    /** @type {Input[]} */
    const shown = [{ name: "all", kind: "boolean", label: t("all"), description: t("allHelp") }];
    if (!ticks.all && others.length) {
      shown.push({ name: "readers", kind: "choices", label: t("readers"), options: optionsOf(others) });
    }
    if (isGM) {
      const options = optionsOf(table.members);
      shown.push({ name: "owners", kind: "choices", label: t("owners"), description: t("ownersHelp"), options });
    }
    return shown;
  }

  const dialog = openForm({
    title,
    verb: common("save"),
    fields: (problem) => controls(inputs(), ticks, problem),
    send,
    onEdit: () => dialog.paint(),
  });
  table.events.addEventListener("update", () => {
    const listed = table.roster.find(({ id }) => id === element.id);
    if (listed) follow(ticksOf(listed));
  }, { signal: dialog.signal });
  return dialog;
}
