// A page keeps the policy that it was loaded with, so a skin that links to other origins needs a new page.

/** Reloads when the origins have changed, once nothing that is being typed would be lost. @param {Table} table */
export function followOrigins(table) {
  function check() {
    const typed = [...document.querySelectorAll("input:not([readonly])")].some((box) => box === document.activeElement);
    const changed = table.origins && table.origins.join(" ") !== document.documentElement.dataset.origins;
    if (changed && !typed && !document.querySelector("dialog, .panel")) location.reload();
  }
  table.events.addEventListener("update", check);
  addEventListener("hashchange", check);
}
