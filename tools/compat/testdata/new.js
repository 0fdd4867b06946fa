Object.groupBy([], String);
document.querySelector("nav")?.checkVisibility();
URL.parse("a");
AbortSignal.any([]);
new Set().union(new Set());
String(1).isWellFormed();
console.log(CustomStateSet, /(?<=a)b/);
export class Early {
  static {}
}
export const styles = /* css */ `:state(live) { color: red; }`;

URL.canParse?.("a"); // newer browsers only
export const own = { groupBy: [1].at(-1) }.groupBy;
