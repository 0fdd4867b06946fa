// A page keeps the policy that it was loaded with, so a skin that links to other origins needs a new page.
// The table page loads this once that is so, and it reloads as soon as nothing that is being typed would be lost.
import { table } from "../state.js";
import { underWay } from "../write.js";

function check() {
  const changed = table.origins.join(" ") !== document.documentElement.dataset.origins;
  if (changed && !underWay.size && !document.querySelector("dialog, .panel, input:focus")) location.reload();
}

setInterval(check, 500);
check();
