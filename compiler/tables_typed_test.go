package compiler

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/fstest"
)

// tablesOf compiles a supplement with these files in tables/, and gives the rows of the table t, or else all that was said.
func tablesOf(t testing.TB, files map[string]string) string {
	t.Helper()
	project := fstest.MapFS{
		"manifest/project.json": {Data: []byte(`{ "id": "s", "name": "S", "version": "1.0.0", "kind": "supplement" }`)},
		"schemas/beast.json": {Data: []byte(`{ "id": "beast", "name": "Beast", "elementType": "beast", "constructor": "rules/beast.ts",
			"content": [{ "id": "cave-bear", "name": "Bear", "parameters": { "name": "Bear" } }] }`)},
		"rules/beast.ts":   {Data: []byte(`export function construct(name: string): { name: string } { return { name }; }`)},
		"tables/ills.json": {Data: []byte(`{ "id": "ills", "key": "name", "columns": { "name": "string" }, "rows": [{ "name": "Dazed" }] }`)},
		"tables/tier.json": {Data: []byte(`{ "id": "tier", "columns": { "name": "string" }, "rows": [{ "name": "low" }, { "name": "high" }] }`)},
	}
	for name, text := range files {
		project["tables/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	result, err := CompileFS(project)
	if err != nil {
		t.Fatal(err)
	}
	var said []string
	for _, d := range result.Diagnostics {
		said = append(said, fmt.Sprintf("%s %s near=%s %s", d.At, d.Message, d.Near, d.Hint))
	}
	if said != nil {
		return strings.Join(said, "\n")
	}
	return strings.NewReplacer("interface {}", "", "rulebook.Rows", "").Replace(fmt.Sprintf("%#v", result.Rulebook.Model().Table("t").Rows))
}

func wantText(t *testing.T, name, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) || strings.Contains(got, "\n") {
		t.Errorf("%s gave\n%s\nwant %s", name, got, want)
	}
}

func TestTypedCells(t *testing.T) {
	const kinds, ills = `{ "oneOf": ["Fire", "cold"] }`, `{ "table": "ills", "optional": true }`
	const beasts = `{ "presets": "beast", "list": true }`
	for _, c := range []struct{ kind, cell, want string }{
		{kinds, "FIRE", `{"x", "Fire"}`},
		{kinds, "fier", `t.csv:2:3 Row 2, column "c": "fier" is not one of Fire, cold. near=Fire`},
		{kinds, "", `"optional": true`},
		{ills, "dazed", `{"x", "Dazed"}`},
		{ills, "—", `{"x", (nil)}`},
		{ills, "Dased", `"Dased" is not a key of the table ills. near=Dazed`},
		{`{ "table": "tier" }`, "02", `{"x", 2}`},
		{`{ "table": "tier" }`, "3", `not a key of the table tier`},
		{`{ "table": "ils" }`, "Dazed", `There is no table "ils". near=ills`},
		{beasts, "cave-bear; Cave-Bear", `[]{"cave-bear", "cave-bear"}`},
		{beasts, "cave-bear;cave-bare", `"cave-bare" is not the id of a preset of beast. near=cave-bear`},
		{beasts, "–", `{"x", []{}}`},
		{`{ "presets": "beest" }`, "cave-bear", `There is no Framework "beest". near=beast`},
		{`"string[]"`, `"[""a, b"", ""c""]"`, `[]{"a, b", "c"}`},
		{`"string[]"`, `"a, b;; c,"`, `[]{"a", "b", "c"}`},
		{`"string[]"`, "", `{"x", []{}}`},
		{`"string[]"`, "[1]", `1 is not text`},
		{`"string?"`, "-", `{"x", "-"}`},
		{`["Fire", "cold"]`, "cold", `string[], in double quotes. near= It may also be an object in { }, with keys among oneOf, table`},
		{`"boolean?"`, "X", `in place of each mark`},
		{`"number?"`, "--", `{"x", (nil)}`},
		{`"number"`, "--", `A dash stands for an empty cell`},
		{`"number"`, "1/8", `{"x", 0.125}`},
		{`"number"`, "-1 1/2", `{"x", -1.5}`},
		{`"number"`, "2½", `{"x", 2.5}`},
		{`"number"`, "1/0", `is not a number`},
		{`"number"`, "2²", `is not a number`},
		{`"number"`, "08-Jan", `into a date`},
		{`"number"`, "—", `the type "number?" allows`},
		{`"dice?"`, "−", `{"x", (nil)}`},
		{`{ "list": true }`, "a", `just one of "oneOf", "table" and "presets"`},
		{`{ "oneOf": ["a", "A"] }`, "a", `listed twice`},
		{`"numbr"`, "1", `near=number`},
	} {
		wantText(t, c.kind+" "+c.cell, tablesOf(t, map[string]string{
			"t.json": `{ "id": "t", "columns": { "k": "string", "c": ` + c.kind + ` }, "source": "tables/t.csv" }`,
			"t.csv":  "k,c\nx," + c.cell + "\n",
		}), c.want)
	}
}

func TestInlineCellsTakeTheSameForms(t *testing.T) {
	wantText(t, "rows", tablesOf(t, map[string]string{"t.json": `{ "id": "t", "roll": "1d2",
		"columns": { "n": "number?", "l": { "table": "ills", "list": true } },
		"rows": [{ "n": "1/4", "l": ["dazed"] }, { "n": "—" }] }`}), `{[]{0.25, []{"Dazed"}}, []{(nil), []{}}}`)
}

func TestEncodings(t *testing.T) {
	for _, c := range []struct{ stated, saved, want string }{
		{`"encoding": "windows-1252",`, "k\nF\xe9e \x80\n", `{"Fée €"}`},
		{`"encoding": "Shift_JIS",`, "k\n\x97\xb3\n", `{"竜"}`},
		{`"encoding": "utf-8",`, "k\nFée\n", `{"Fée"}`},
		{`"encoding": "latin1",`, "\ufeffk\nFée\n", `{"Fée"}`},
		{`"encoding": "latin1",`, "k\nFée\n", `saved as UTF-8`},
		{`"encoding": "ansi",`, "k\nx\n", `not the name of an encoding`},
		{``, "k\nF\xe9e\n", `"encoding": "windows-1252"`},
	} {
		wantText(t, c.stated, tablesOf(t, map[string]string{
			"t.json": `{ "id": "t", ` + c.stated + ` "columns": { "k": "string" }, "source": "tables/t.csv" }`, "t.csv": c.saved,
		}), c.want)
	}
}

func TestExtendingATable(t *testing.T) {
	const replacing = `{ "extends": "t", "replace": true, "rows": [{ "k": "a", "n": 9 }] }`
	for want, more := range map[string]map[string]string{
		`{[]{"a", 1}, []{"b", 2}}`: {"u.json": `{ "extends": "t", "source": "tables/u.csv" }`, "u.csv": "N;K\n2;b"},
		`{[]{"a", 9}}`:             {"u.json": replacing},
		`tables/u.json:1:35 Row 1: the table t already has a row "a", from tables/t.json`: {
			"u.json": `{ "extends": "t", "rows": [{ "k": "a", "n": 2 }] }`,
		},
		`already has a row "a", from tables/u.json`:    {"u.json": replacing, "v.json": replacing},
		`tables/u.csv:2:3 Row 2, column "n": "two" is`: {"u.json": `{ "extends": "t", "source": "tables/u.csv" }`, "u.csv": "k,n\nb,two"},
		`There is no table "tiers". near=tier`:         {"u.json": `{ "extends": "tiers", "rows": [] }`},
		`takes its "key" from that table`:              {"u.json": `{ "extends": "t", "key": "n", "rows": [] }`},
	} {
		files := map[string]string{"t.json": `{ "id": "t", "key": "k", "columns": { "k": "string", "n": "number" }, "rows": [{ "k": "a", "n": 1 }] }`}
		maps.Copy(files, more)
		wantText(t, fmt.Sprint(more), tablesOf(t, files), want)
	}
}

// workbookOf makes an .xlsx file whose sheets S1, S2… hold these rows of XML. Style 1 is a date, 2 an own date, and 3 a price.
func workbookOf(t testing.TB, sheets ...string) string {
	parts := map[string]string{
		"xl/texts.xml": `<sst><si><t>k</t></si><si><r><t xml:space="preserve">Fire </t></r><r><t>&amp; ice</t></r><rPh><t>no</t></rPh></si></sst>`,
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d\-mmm"/><numFmt numFmtId="165" formatCode="[Red]0 &quot;gold&quot;"/>
			</numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`,
	}
	names := ""
	links := `<Relationship Id="t" Type="x/sharedStrings" Target="/xl/texts.xml"/><Relationship Id="s" Type="x/styles" Target="styles.xml"/>`
	for i, rows := range sheets {
		names += fmt.Sprintf(`<sheet name="S%d" sheetId="9" r:id="r%[1]d"/>`, i+1)
		links += fmt.Sprintf(`<Relationship Id="r%d" Type="x/worksheet" Target="sheets/%[1]d.xml"/>`, i+1)
		parts[fmt.Sprintf("xl/sheets/%d.xml", i+1)] = "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"
	}
	parts["xl/workbook.xml"] = `<workbook xmlns:r="r"><sheets>` + names + "</sheets></workbook>"
	parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>"
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, text := range parts {
		part, err := archive.Create(name)
		if err == nil {
			_, err = part.Write([]byte(text))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

const workbookHeader = `<row r="3"><c r="B3" t="s"><v>0</v></c><c r="D3" t="inlineStr"><is><t>N</t></is></c></row>`

func workbookTable(t testing.TB, keys string, sheets ...string) string {
	return tablesOf(t, map[string]string{
		"t.json": `{ "id": "t", ` + keys + ` "columns": { "k": "string", "n": "number?" }, "source": "tables/t.xlsx" }`,
		"t.xlsx": workbookOf(t, sheets...),
	})
}

func TestWorkbookCells(t *testing.T) {
	for cell, want := range map[string]string{
		`><v>1.125</v>`:                     `{"Fire & ice", 1.125}`,
		`><v>1.1000000000000001</v>`:        `, 1.1}`,
		`s="3"><f>A1*2</f><v>4</v>`:         `, 4}`,
		`t="str"><f>IF(1,"","")</f><v></v>`: `, (nil)}`,
		`t="inlineStr"><is><t>½</t></is>`:   `, 0.5}`,
		`t="str"><v>1.500</v>`:              `is ambiguous`,
		`s="1"><v>46030</v>`:                `tables/t.xlsx:7:20 Row 7, column "n": The spreadsheet has stored this cell as a date`,
		`s="2"><v>46030</v>`:                `as a date`,
		`><f>A1*2</f>`:                      `not its result`,
		`t="e"><v>#REF!</v>`:                `gives the error #REF!`,
		`t="s"><v>2</v>`:                    `cannot be read as a workbook`,
	} {
		row := `<row r="5"><c r="A5" s="3"/></row><row r="7"><c r="B7" t="s"><v>1</v></c><c r="D7" ` + cell + `</c></row>`
		wantText(t, cell, workbookTable(t, "", workbookHeader+row), want)
	}
}

func TestChoosingASheet(t *testing.T) {
	second := workbookHeader + `<row><c/><c><v>12</v></c></row>`
	for keys, want := range map[string]string{
		``: "several sheets: S1, S2", `"sheet": "s2",`: `{"12", (nil)}`, `"sheet": "S1",`: `The sheet "S1" is empty`, `"sheet": "Arms",`: "no sheet",
	} {
		wantText(t, keys, workbookTable(t, keys, "", second), want)
	}
}

func TestAWorkbookPastItsLimitIsNotUnpacked(t *testing.T) {
	saved := []byte(workbookOf(t, workbookHeader))
	// In the archive's directory, a part's unpacked size stands 22 bytes before its name.
	size := bytes.LastIndex(saved, []byte("xl/sheets/1.xml")) - 22
	copy(saved[size:], []byte{1, 0, 0, 16})
	wantText(t, "a part of 256 MiB and a byte", tablesOf(t, map[string]string{
		"t.json": `{ "id": "t", "columns": { "k": "string" }, "source": "tables/t.xlsx" }`, "t.xlsx": string(saved),
	}), "past the limit of 256 MiB")
}

func FuzzWorkbook(f *testing.F) {
	f.Add(`<row r="7"><c r="B7" t="s"><v>1</v></c><c r="D7" s="1"><f>A1</f><v>4</v></c></row>`)
	f.Fuzz(func(t *testing.T, rows string) {
		if workbookTable(t, "", workbookHeader+rows) == "" {
			t.Error("neither rows nor a diagnostic")
		}
	})
}
