package golden

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// capped gives a command 2 GiB of data and 30 s of CPU, which only a blow-up comes near.
const capped = `ulimit -d 2097152 && ulimit -t 30 && exec "$@"`

// A specimen is a small project, and a command to run in it.
type specimen struct {
	files   map[string]string
	command []string
}

func newSpecimen() *specimen {
	s := &specimen{command: []string{"build"}, files: map[string]string{
		"manifest/project.json": `{"id": "g", "name": "G", "version": "1.0.0", "entry": "hero"}`,
		"scenarios/act.json":    `{"steps": [{"action": "act"}]}`,
		"schemas/hero.json": `{"id": "hero", "name": "Hero", "elementType": "character", "constructor": "rules/hero.ts",
			"inputs": {"name": {"defaultValue": "Ash"}}, "collections": {"mob": {"frameworks": ["hero"]}},
			"actions": [{"id": "act", "name": "Act", "source": "rules/act.ts", "log": "LOG"}]}`,
		"rules/hero.ts": `export function construct(name: string): { name: string } { return { name }; }`,
		"game.json": `{"schemaVersion": 1, "id": "race", "name": "Race", "minPlayers": 1, "maxPlayers": 4,
			"scoreType": "positive", "scoreFormula": {}, "colors": {"primary": "#123"}}`,
	}}
	s.act("")
	return s
}

func (s *specimen) act(format string, args ...any) {
	s.files["rules/act.ts"] = "export function act(self: ElementRef): void { " + fmt.Sprintf(format, args...) + " }"
}

func (s *specimen) replace(path, old, replacement string) {
	s.files[path] = strings.Replace(s.files[path], old, replacement, 1)
}

func (s *specimen) pad(path string, size int) {
	s.files[path] += strings.Repeat(" ", size-len(s.files[path]))
}

func (s *specimen) schema(members string) { s.replace("schemas/hero.json", "{", "{"+members+",") }

func (s *specimen) layout(node string) {
	s.schema(`"frames": [{"id": "sheet", "source": "layouts/hero.json"}]`)
	s.files["layouts/hero.json"] = node
}

func (s *specimen) table(columns, csv string) {
	s.files["tables/t.json"] = `{"id": "t", "key": "c0", "source": "tables/t.csv", "columns": {` + columns + `}}`
	s.files["tables/t.csv"] = csv
}

// copyTable declares the table n times in all, beside one of a single cell if there is a remainder.
func (s *specimen) copyTable(n, remainder int) {
	for i := 1; i < n; i++ {
		s.files[fmt.Sprintf("tables/t%d.json", i)] = strings.Replace(s.files["tables/t.json"], `"t"`, fmt.Sprintf(`"t%d"`, i), 1)
	}
	if remainder > 0 {
		s.files["tables/last.json"] = `{"id": "last", "key": "c", "source": "tables/last.csv", "columns": {"c": "number"}}`
		s.files["tables/last.csv"] = "c\n1"
	}
}

func (s *specimen) skin(slots, presets string) {
	s.files["skins/skins.json"] = `{"schema": {` + slots + `}, "presets": {` + presets + `}}`
}

func (s *specimen) translateLog(text string) {
	s.files["locales/fr.json"] = `{"hero.actions.act.log": "` + text + `"}`
}

func (s *specimen) use(command ...string) { s.command = command }

// wants runs the command, which must pass if says is empty, and otherwise be refused in those words.
func (s *specimen) wants(t *testing.T, says string) {
	t.Helper()
	if out, status := s.run(t); status != min(len(says), 1) || !strings.Contains(out, says) {
		t.Errorf("wanted %q, got status %d:\n%.600s", says, status, out)
	}
}

// run runs the command under the caps.
func (s *specimen) run(t *testing.T) (output string, status int) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range s.files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("sh", append([]string{"-c", capped, "sh", filepath.Join(binDir, "fabledc")}, s.command...)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOMAXPROCS=2") // the stack of each thread counts as data
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

// series joins n copies of a text, in which # counts from 0 and @ from 1.
func series(n int, text, separator string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(strings.ReplaceAll(text, "#", fmt.Sprint(i)), "@", fmt.Sprint(i+1))
	}
	return strings.Join(items, separator)
}

func TestLimitsAtTheirEdgeAndPastIt(t *testing.T) {
	const hero, game = "schemas/hero.json", "game.json"
	repeat := strings.Repeat
	for _, c := range []struct {
		name  string
		limit int
		says  string
		grow  func(s *specimen, n int)
	}{
		{"rule file", 1 << 20, "limit of 1 MiB", func(s *specimen, n int) { s.pad("rules/act.ts", n) }},
		{"data file", 32 << 20, "limit of 32 MiB", func(s *specimen, n int) { s.pad(hero, n) }},
		{"nesting of JSON", 128, "128 levels", func(s *specimen, n int) { s.schema(`"$schema": ` + repeat("[", n-1) + repeat("]", n-1)) }},
		{"nesting of a rule", 128, "128 levels", func(s *specimen, n int) { s.act("%s", repeat("{", n-1)+repeat("}", n-1)) }},
		{"enum text", 1024, "1024 bytes", func(s *specimen, n int) { s.act(`enum E { A = "%s" }`, repeat("x", n)) }},
		{"arrows in parameters", 8, "more than 8 deep", func(s *specimen, n int) { s.act("%s() => 1%s;", repeat("(a = ", n), repeat(") => 1", n)) }},
		{"tests of a constant", 12, "More than 12", func(s *specimen, n int) { s.act("const x = (1 - 1)%s;", repeat(" || (1 - 1)", n)) }},
		{"words and signs", 4000, "4000 words and signs", func(s *specimen, n int) {
			s.files["rules/act.ts"] += "\ntype T = " + repeat("|", 1-n%2) + series((n-3)/2, "#", " | ") + ";"
		}},
		{"id", 100, "100", func(s *specimen, n int) { s.replace("manifest/project.json", `"g"`, `"`+repeat("g", n)+`"`) }},
		{"presets", 512, "limit is 512", func(s *specimen, n int) {
			s.schema(`"content": [` + series(n, `{"id": "p#", "name": "P", "parameters": {}}`, ",") + `]`)
		}},
		{"text input", 4096, "4096", func(s *specimen, n int) { s.replace(hero, "Ash", repeat("🎲", n)) }},
		{"log", 200, "201 characters", func(s *specimen, n int) { s.replace(hero, "LOG", repeat("🎲", n)) }},
		{"placeholders", 16, "17 placeholders", func(s *specimen, n int) { s.replace(hero, "LOG", repeat("{name}", n)) }},
		{"translated log", 200, "201 characters", func(s *specimen, n int) { s.translateLog(repeat("🎲", n)) }},
		{"translated placeholders", 16, "17 placeholders", func(s *specimen, n int) { s.translateLog(repeat("{name}", n)) }},
		{"reports", 200, "at most 200", func(s *specimen, n int) { s.act(`for (let i = 0; i < %d; i++) report("Again.");`, n) }},
		{"grid", 24, "24", func(s *specimen, n int) { s.layout(fmt.Sprintf(`{"type": "grid", "columns": %d}`, n)) }},
		{"elements", 2000, "2000 elements", func(s *specimen, n int) {
			s.act(`for (let i = 1; i < %d; i++) ledger.attach(self, "mob", "hero", {});`, n)
		}},
		{"levels", 16, "depth of 16", func(s *specimen, n int) {
			s.act(`for (let i = 1; i < %d; i++) self = ledger.attach(self, "mob", "hero", {});`, n)
		}},
		{"chain of derived fields", 200, "More than 200", func(s *specimen, n int) {
			s.replace("rules/hero.ts", "string } { return { name", "string; "+series(n+1, "f#: number", ";")+" } { return { name, "+series(n+1, "f#: 0", ","))
			s.schema(`"ledgerFunctions": [` + series(n, `{"id": "f#", "name": "F", "field": "f#", "source": "rules/derived.ts"}`, ",") + `]`)
			s.files["rules/derived.ts"] = series(n, `export function f#(v: number, self: ElementRef): number { return element.var(self, "f@"); }`, "\n")
		}},
		{"callbacks", 200, "over-budget", func(s *specimen, n int) {
			s.act(`const down = (n: number): number => n > 0 ? [n - 1].map(down)[0] : 1; down(%d);`, n)
		}},
		{"text in a rule", 250_000, "over-budget", func(s *specimen, n int) { s.act(`"x".repeat(%d);`, n) }},
		{"array in a rule", 250_000, "over-budget", func(s *specimen, n int) { s.act(`Array.from({ length: %d });`, n) }},
		{"table cells", 5_000_000 / 1000, "limit of 5000000", func(s *specimen, n int) {
			s.table(`"c0": "number",`+series(999, `"c@": "number?"`, ","), series(1000, "c#", ",")+"\n"+series(n, "#", "\n"))
		}},
		{"cells of all tables", 10_000_000, "Together, the tables", func(s *specimen, n int) {
			s.table(`"c0": "number",`+series(999, `"c@": "number?"`, ","), series(1000, "c#", ",")+"\n"+series(1000, "#", "\n"))
			s.copyTable(n/1_000_000, n%1_000_000)
		}},
		{"CSV of all tables", 256 << 20, "Together, the tables", func(s *specimen, n int) {
			s.table(`"c0": "number"`, "c0\n1")
			s.pad("tables/t.csv", 4<<20)
			s.copyTable(n>>22, n%(4<<20))
		}},
		{"CSV file", 32 << 20, "limit of 32 MiB", func(s *specimen, n int) { s.table(`"c0": "number"`, "c0\n1"); s.pad("tables/t.csv", n) }},
		{"CSV line", 100_000, "limit of 100000", func(s *specimen, n int) { s.table(`"c0": "number"`, "c0,\n1"+repeat(",", n-1)) }},
		{"dice text", 500, "500 characters", func(s *specimen, n int) { s.use("roll", "d6["+repeat("x", n-4)+"]") }},
		{"dice", 1000, "1,000 dice", func(s *specimen, n int) { s.use("roll", fmt.Sprint(n, "d6")) }},
		{"faces", 10_000, "10,000 faces", func(s *specimen, n int) { s.use("odds", fmt.Sprint("d", n)) }},
		{"draws", 20, "20,000", func(s *specimen, n int) { s.use("roll", fmt.Sprintf("1000d%drr<%[1]d", n)) }},
		{"modifier", 1_000_000_000, "1,000,000,000", func(s *specimen, n int) { s.use("roll", fmt.Sprint("d6min", n)) }},
		{"total", 1<<53 - 1, "too large", func(s *specimen, n int) { s.use("roll", fmt.Sprint("d2+", n-2)) }},
		{"skin colour", 100, "colour", func(s *specimen, n int) { s.skin(`"s": "color"`, `"p": {"s": "rgb(0 0 0`+repeat(" ", n-10)+`)"}`) }},
		{"skin sound", 32 << 20, "32 MiB", func(s *specimen, n int) {
			s.skin(`"s": "audio"`, `"p": {"s": "a.mp3"}`)
			s.files["skins/a.mp3"] = "ID3" + repeat(" ", n-3)
		}},
		{"skin files", 64 << 20, "64 MiB", func(s *specimen, n int) {
			s.skin(`"s": "audio"`, series(3, `"p#": {"s": "#.mp3"}`, ","))
			for i, size := range []int{30 << 20, 30 << 20, n - 60<<20} {
				s.files[fmt.Sprintf("skins/%d.mp3", i)] = "ID3" + repeat(" ", size-3)
			}
		}},
		{"skin slots", 512, "512", func(s *specimen, n int) { s.skin(series(n, `"s#": "number"`, ","), `"p": {}`) }},
		{"skin presets", 1024, "1024", func(s *specimen, n int) { s.skin(`"s": "number"`, series(n, `"p#": {}`, ",")) }},
		{"skin name", 200, "200 characters", func(s *specimen, n int) { s.skin(`"s": "number"`, `"`+repeat("é", n)+`": {}`) }},
		{"skin link", 2048, "2048", func(s *specimen, n int) {
			s.skin(`"s": "image"`, `"p": {"s": "https://a.example/`+repeat("x", n-len("https://a.example/.png"))+`.png"}`)
		}},
		{"skin image", 8 << 20, "8 MiB", func(s *specimen, n int) {
			s.skin(`"s": "image"`, `"p": {"s": "a.gif"}`)
			s.files["skins/a.gif"] = "GIF89a" + repeat(" ", n-6)
		}},
		{"score file", 32 << 20, "32 MiB", func(s *specimen, n int) { s.use("score", "check", game); s.pad(game, n) }},
		{"score name", 60, "60 at most", func(s *specimen, n int) { s.use("score", "check", game); s.replace(game, "Race", repeat("é", n)) }},
		{"score description", 400, "400 at most", func(s *specimen, n int) {
			s.use("score", "check", game)
			s.replace(game, "{", `{"description": "`+repeat("é", n)+`",`)
		}},
		{"score choices", 1000, "limit of 1000", func(s *specimen, n int) {
			s.use("score", "check", game)
			s.replace(game, "{", `{"options": [{"id": "o", "label": "O", "type": "select", "defaultValue": 0, "options": [`+series(n, `{"value": #, "label": "C#"}`, ",")+"]}],")
		}},
		{"score players", 20, "1 to 20", func(s *specimen, n int) { s.use("score", "check", game); s.replace(game, "4", fmt.Sprint(n)) }},
		{"score options", 1000, "limit of 1000", func(s *specimen, n int) {
			s.use("score", "check", game)
			s.replace(game, "{", `{"options": [`+series(n, `{"id": "o#", "label": "O", "type": "number", "defaultValue": 0}`, ",")+"],")
		}},
		{"score sheet", 4 << 20, "limit of 4 MiB", func(s *specimen, n int) {
			s.use("score", "tally", game, "sheet.csv")
			s.files["sheet.csv"] = "Ana,Bo\n1,2"
			s.pad("sheet.csv", n)
		}},
		{"score digits", 15, "15 before", func(s *specimen, n int) {
			s.use("score", "tally", game, "sheet.csv")
			s.files["sheet.csv"] = "Ana,Bo\n1," + repeat("9", n)
		}},
		{"score decimals", 18, "18 after", func(s *specimen, n int) {
			s.use("score", "tally", game, "sheet.csv")
			s.files["sheet.csv"] = "Ana,Bo\n1,0." + repeat("9", n)
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			for past, says := range []string{"", c.says} {
				s := newSpecimen()
				c.grow(s, c.limit+past)
				s.wants(t, says)
			}
		})
	}
}

func TestHopelessInputIsRefusedWithinTheCaps(t *testing.T) {
	empties := strings.Repeat("{},", 1_000_000)
	for says, spoil := range map[string]func(s *specimen){
		"over-budget":     func(s *specimen) { s.act(`const all = []; for (;;) all.push("x".repeat(200000) + all.length);`) },
		"too costly":      func(s *specimen) { s.use("odds", "1000d10000") },
		`"id" is missing`: func(s *specimen) { s.replace("schemas/hero.json", `"actions": [`, `"actions": [`+empties) },
		`has no "action"`: func(s *specimen) { s.replace("scenarios/act.json", "[", "["+empties) },
		"values, more than": func(s *specimen) {
			s.use("score", "check", "game.json")
			s.files["game.json"] = `{"options": [` + empties + "]}"
		},
		"more cells than the": func(s *specimen) { s.table(`"c0": "number"`, "c0\n1"+strings.Repeat(",", 30<<20)) },
		"must list the choices": func(s *specimen) {
			s.use("score", "check", "game.json")
			option := `{"id": "o#", "label": "` + strings.Repeat("é", 4000) + `", "type": "select", "defaultValue": 0}`
			s.replace("game.json", "{", `{"options": [`+series(1000, option, ",")+"],")
		},
		"128 MiB. [too-large]": func(s *specimen) {
			s.table(`"c0": "number", "c1": "string"`, "c0,c1\n"+series(100, "#,"+strings.Repeat("x", 280_000), "\n"))
			for i := range 4 {
				s.files[fmt.Sprintf("tables/t%d.json", i)] = strings.Replace(s.files["tables/t.json"], `"t"`, fmt.Sprintf(`"t%d"`, i), 1)
			}
		},
	} {
		s := newSpecimen()
		spoil(s)
		s.wants(t, says)
	}
}
