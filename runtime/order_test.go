package runtime_test

import (
	"strings"
	"testing"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/runtime"
)

func TestAConstantThatIsReadTooEarlyDoesNotBuild(t *testing.T) {
	for name, c := range map[string]struct{ files, at, from string }{
		"a function": {`-- rules/a.ts --
const CAP = cap();
const BASE = 20;
function cap(): number { return BASE + 5; }`, "rules/a.ts:3:33", "rules/a.ts:1:13"},
		"a callback": {`-- rules/a.ts --
export const COSTS = [1, 2].map((n) => n * RATE);
const RATE = 3;`, "rules/a.ts:1:44", ""},
		"an import": {`-- rules/a.ts --
import { double } from "./b";
export const BASE = 20;
export const base = (): number => double;
-- rules/b.ts --
import { BASE } from "./a";
function twice(): number { return 2 * BASE; }
export const double = twice();`, "rules/b.ts:2:39", "rules/b.ts:3:23"},
	} {
		result, err := compiler.Compile(compilertest.Write(t, camp, c.files))
		if err != nil || len(result.Diagnostics) != 1 {
			t.Fatalf("%s: got %v, %v", name, result.Diagnostics, err)
		}
		d, from := result.Diagnostics[0], ""
		for _, note := range d.Notes {
			from += note.At.String()
		}
		if d.At.String() != c.at || from != c.from || !strings.Contains(d.Message, "before the line") {
			t.Errorf("%s: got %q at %s, from %q", name, d.Message, d.At, from)
		}
	}
}

func TestTopLevelVarsAndEnumsBuild(t *testing.T) {
	load(t, camp, `-- rules/a.ts --
export const SQUARES: number[] = [];
for (var i = 0; i < 4; i++) SQUARES.push(i * i);
for (var n of [5, 6]) { var square = n * n; SQUARES.push(square); }
if (SQUARES.length > 9) { var rare = 1; }
var twice = 1;
var twice = twice + (rare ?? 0);
let late;
late = twice;
enum Size { Small, Large }
enum Mood { Calm }
enum Mood { Cross = 1 }
export const ALL = [Object.keys(Size), Object.keys(Mood), late, i];`)
}

func TestAStoredBundleMayReadAConstantTooEarly(t *testing.T) {
	part := unseal(compilertest.Build(t, compilertest.Write(t, camp)).Bundle)
	const strict = `"use strict";`
	script := strings.Replace(part[1], strict, strict+"var CAP = cap(); var BASE = 20; function cap() { return BASE + 5; }", 1)
	book, err := runtime.Load(seal(part[0], script, part[2]))
	if err != nil {
		t.Fatal(err)
	}
	hero(t, book)
	if rules, _ := runtime.Compile(book.Model()); rules != nil {
		t.Error("the same script builds")
	}
}
