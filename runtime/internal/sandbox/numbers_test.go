package sandbox

import "testing"

// Each of these is true.
func TestNumbersAndTheEnginesQuirks(t *testing.T) {
	for _, claim := range []string{
		`math.floor(4.35 * 100) === 435 && Math.floor(4.35 * 100) === 435 && math.floor(4.349999 * 100) === 434`,
		`math.trunc(-4.35 * 100) === -435 && math.ceil(1.1 * 100) === 110 && math.floor(1234567.89 * 100) === 123456789`,
		`math.round(1.005 * 100) === 101 && math.round(100.4999) === 100 && math.round(-2.5) === -2`,
		`math.floor(0.3 - 0.1 - 0.2) === 0 && math.ceil(0.1 + 0.2 - 0.3) === 0 && math.ceil(1e-9) === 1`,
		`math.floor((2 ** 53 - 1) / 65536) === 2 ** 37 - 1 && math.floor(9999999999999 / 10) === 999999999999`,
		`[4.35 * 100].map(math.floor)[0] === 435 && math.floor(1e308) === 1e308 && isNaN(math.floor())`,
		`(step++, new Map([[1, "x"]]).get(step) === "x" && new Set([1, step]).size === 1 && Object.is(1, step))`,
		`(step--, [-1].includes(step) && Number.isSafeInteger(step)) `,
		`isNaN(Number("0x-10")) && isNaN(+"0b+1") && !("0x-10" < 0) && "0x-10" == "0x-10" && isNaN("\u00851" * 1)`,
		`(o?.f)() === 7 && (o?.f)?.() === 7 && (o.none?.f)?.() === undefined`,
		`[, 1].findLast((x) => x === undefined) === undefined && !(1 in [, 1].sort())`,
		`parseInt(" -123456789012345678901234567890px") === -1.2345678901234568e29 && String(new Error()) === "Error"`,
		`(() => { if (1) return true; else for (const x of [1]) { step += x; if (false) break; step += x; } })()`,
		`(() => { for (const y of [1]) { continue; for (const x of [y]) { step += x; break; step += x; } } return true })()`,
		`(() => { for (const y of [1]) { break; for (const x of [y]) { step += x; if (x) continue; step += x; } step += y } return true })()`,
		`[1].flatMap(o.f, o)[0] === 7 && Array.from([1], o.f, o)[0] === 7`,
	} {
		h := newHost()
		rule := `const zero = 0, o = { k: 7, f() { return this.k } }; let step = -zero; return ` + claim
		if got, _, abort := act(mustCompile(t, scriptOf(rule), h), h); got != true {
			t.Errorf("%s: got %v, %v", claim, got, abort)
		}
	}
}
