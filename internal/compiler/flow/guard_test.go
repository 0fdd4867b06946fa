package flow

import "testing"

// A sword lies in a bag or on a hero, and only a lamp has oil.
func TestGuardsThatNoFrameworkPasses(t *testing.T) {
	const rest = `
		const kindOf = (ref) => element.framework(ref), isLamp = (ref) => ref !== null && kindOf(ref) === "lamp";
		export const edge = (v, self) => v + oil(element.parent(self), v);
		export function drop(self, item) { oil(item, 1); oil(self, dice.roll("1d6")); }`
	for _, body := range []string{
		`return element.framework(who) === "lamp" && element.var(who, "oil") ? 1 : 0;`,
		`if (element.framework(who) == "lamp") return element.var(who, "oil"); return 0;`,
		`return "lamp" !== element.framework(who) ? 0 : element.var(who, "oil");`,
		`if (element.framework(who) !== "lamp") return 0; return element.var(who, "oil");`,
		`if (!who || n > 3 || element.framework(who) !== "lamp") return 0; return element.var(who, "oil");`,
		`return n && who && element.framework(who) === "lamp" && n > 3 ? element.var(who, "oil") : 0;`,
		`return isLamp(who) ? element.var(who, "oil") : 0;`,
		`const kind = who && kindOf(who); return kind === "lamp" ? element.var(who, "oil") : 0;`,
		`switch (element.framework(who)) { case "lamp": return element.var(who, "oil"); } return 0;`,
		`return ["lamp"].includes(element.framework(who)) ? element.var(who, "oil") : 0;`,

		`return element.var(who, "oil"); // error unknown-field; None of the Frameworks`,
		`if (isLamp(who)) return 0; return element.var(who, "oil"); // error unknown-field`,
		`return isLamp(who) || n > 3 ? element.var(who, "oil") : 0; // error unknown-field`,
		`return kindOf(who) === "bag" ? element.var(who, "oil") : 0; // error unknown-field`,
		`return kindOf(JSON.parse("0") ?? who) === "lamp" ? element.var(who, "oil") : 0; // error unknown-field`,
		`return (n > 3 ? kindOf(who) : kindOf(who)) === "lmap" ? 1 : 0; // never-equal; near=lamp`,
	} {
		expect(t, "function oil(who, n) {\n"+body+"\n}"+rest)
	}
}
