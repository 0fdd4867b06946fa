/**
 * Lists the visible elements that match a selector and show the words, those with the least other text first.
 * While a dialog is open, those in it come before the rest.
 * @param {string} selector
 * @param {string} words
 */
// oxlint-disable-next-line no-unused-vars -- page.go calls it
function find(selector, words) {
  /** @param {Element} element */
  const shown = (element) => {
    const label = /** @type {HTMLInputElement} */ (element).labels?.[0];
    return (element.ariaLabel ?? (label ?? element).textContent ?? "").replace(/\s+/g, " ");
  };
  /** @param {Element} element */
  const rank = (element) => (element.closest("dialog") ? 0 : 1e9) + (words ? shown(element).length : 0);
  return [...document.querySelectorAll(selector)]
    .filter((element) => shown(element).includes(words) && element.checkVisibility({ visibilityProperty: true }))
    .toSorted((a, b) => rank(a) - rank(b));
}
