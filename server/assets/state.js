// What the table page knows, for its parts and for the scripts that are loaded beside it.
import { path } from "./api.js";
import { complete } from "./sheet.js";

const campaign = new URLSearchParams(location.search).get("campaign");

/** Until the first update it has no setting. */
export const table = /** @type {Table} */ ({
  api: path`api/campaigns/${campaign}`,
  pages: path`pages/campaigns/${campaign}`,
  roster: /** @type {RosterItem[]} */ ([]),
  element: "",
  events: new EventTarget(),
});

/** The roster's row for a sheet, if the member knows it. @param {string} sheet */
export const rowOf = (sheet) => table.roster.find((item) => item.id === sheet);

export const inView = () => rowOf(table.element);

/**
 * Opening a sheet brings the whole roster again. Items that are as they were stay the same objects, so that their
 * rows are not painted again.
 * @param {RosterItem[]} roster
 */
function keepUnchanged(roster) {
  const held = new Map(table.roster.map((item) => [JSON.stringify(item), item]));
  return roster.map((item) => held.get(JSON.stringify(item)) ?? item);
}

/** Takes in an update, and returns the names of the events that it calls for. @param {Update} update */
export function applyUpdate({ setting, roster, rows = [], gone = [], sheet }) {
  const events = ["update"];
  if (setting && table.campaign && setting.campaign.bundle !== table.campaign.bundle) events.push("rulebook");
  if (setting) Object.assign(table, setting, { roster: keepUnchanged(roster ?? []), sheet: undefined });

  const before = table.roster.length;
  if (rows.length || gone.length) {
    const replaced = new Set([...gone, ...rows.map(({ id }) => id)]);
    const kept = table.roster.filter(({ id }) => !replaced.has(id));
    table.roster = [...kept, ...rows].toSorted((a, b) => a.seq - b.seq);
  }
  if (setting || gone.length || table.roster.length !== before) events.push("readable");

  if (gone.includes(table.element)) table.sheet = undefined;
  if (sheet) table.sheet = complete(sheet, table.sheet);
  return events;
}
