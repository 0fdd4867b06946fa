// The page of a share link: one live sheet, in the skin that its address asks for.
import { h, patch } from "../dom.js";
import { preferences } from "../language.js";
import { follow } from "../live.js";
import { complete } from "../sheet.js";
import { phrases } from "../words/sheet.js";
import { main, paint, tell } from "./frame.js";

const t = phrases("shared");

const pollInterval = 3000;
const dark = matchMedia("(prefers-color-scheme: dark)");
const query = new URLSearchParams(location.search);
/** @type {Set<string>} */
const warned = new Set();
/** @type {Sheet | undefined} */
let shown;
/** Counts the messages of the stream, so that a slow answer does not replace a later one. */
let messages = 0;
let ended = false;

/** @param {string} part */
function address(part) {
  query.set("mode", dark.matches ? "dark" : "light");
  query.set("lang", preferences.join());
  return `shared/${part}?${query}`;
}

/** @param {Glance} glance */
function hear({ sheet, theme, origins, warnings = [] }) {
  messages++;
  // A page keeps the policy that it was loaded with.
  if (origins.join(" ") !== document.documentElement.dataset.origins) return location.reload();
  if (sheet) shown = complete(sheet, shown);
  paint(shown, theme);
  tell({ state: "live" });
  for (const warning of warnings.filter((each) => !warned.has(each))) {
    warned.add(warning);
    tell({ warning });
  }
}

/** Asks for the sheet once. It is also how to learn why a stream has failed. */
async function ask() {
  if (ended || document.hidden) return;
  const before = messages;
  const response = await fetch(address("sheet"), { credentials: "omit" }).catch(() => undefined);
  const glance = response?.ok && (await response.json().catch(() => undefined));
  if (response?.status === 404) end();
  if (ended || before !== messages) return;
  if (glance) hear(glance);
  else tell({ state: "lost" });
}

function end() {
  ended = true;
  stream?.stop();
  patch(main, h("p", { role: "status" }, t("ended")));
  tell({ state: "ended" });
}

// The element that holds this frame asks whether it has loaded.
addEventListener("message", ({ data }) => data === "ping" && tell({}));

const stream = query.has("poll") ? undefined : follow(() => address("live"), hear, ask);
dark.addEventListener("change", stream?.restart ?? ask);
if (!stream) {
  setInterval(ask, pollInterval);
  ask();
}
