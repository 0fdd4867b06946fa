package transpile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/typescript"
	"fabled.example/fabledc/internal/rulebook"
)

// A wording replaces those of esbuild's messages that start so. Its %s is the first thing that esbuild quotes.
type wording struct{ start, message, hint string }

var wordings = [...]wording{
	{"Unexpected end of file", "The file ends in the middle of the code.", "Look above for a bracket that is never closed."},
	{"Unterminated string", "This text has no closing quote.",
		"Close it on the same line. For a quote within it, write \\ before that quote."},
	{"Unterminated regular", "This slash has no value on its left to divide.", "A comment starts with two slashes."},
	{`Expected "*/"`, "A comment is never closed.", "End it with */."},
	{"The symbol ", "The name %s is declared twice.", "Rename one of the two."},
	{"Multiple exports", "The name %s is exported twice.", "Rename one of the two."},
	{"Cannot assign to import", "%s is imported, so it cannot be changed.", "Keep what changes in a field, with ledger.set."},
	{"Cannot assign to ", "%s is a const, so it cannot be changed.", "Within a function, declare it with let."},
	{"The constant ", "The const %s has no value.", "Give it one with =."},
	{"Import ", "The imported file does not export %s.", "Write export before it there, or check its spelling."},
	{"Ambiguous import", "More than one export * gives the name %s.", "Import it from the file that declares it."},
	{"Top-level await", "Rules cannot wait.", "Take await away: every binding answers at once."},
	{`"await" can only`, "Rules cannot wait.", "Take await away: every binding answers at once."},
	{"Invalid assignment target", "This cannot be given a value with =.", "To compare, write ===. To change a field, call ledger.set."},
	{"Legacy octal", "A number cannot start with a zero.", "Take the leading zero away."},
}

// report words one of esbuild's errors, and returns the file that it is in.
func (r *run) report(m api.Message, diags *diag.List) *typescript.File {
	f, at := r.place(m.Location)
	d := diags.Errorf(typescript.CodeSyntax, at, "%s.", strings.TrimRight(m.Text, ".:"))
	_, quoted, _ := strings.Cut(m.Text, `"`)
	quoted, _, _ = strings.Cut(quoted, `"`)
	switch i := slices.IndexFunc(wordings[:], func(w wording) bool { return strings.HasPrefix(m.Text, w.start) }); {
	case i >= 0:
		d.Message, d.Hint = strings.Replace(wordings[i].message, "%s", quoted, 1), wordings[i].hint
	case strings.ContainsAny(m.Text, "“”‘’") || strings.Contains(m.Text, `\u201`):
		d.Message, d.Hint = "Code cannot use curly quotes.", `Write straight ones: " or '.`
	case strings.HasPrefix(m.Text, "Syntax error") && len(quoted) == 1 && strings.Contains("dD", quoted):
		d.Message, d.Hint = "Dice are not a number.", `Roll them from text, as in dice.roll("2d6").`
	case strings.HasPrefix(m.Text, "Expected") || strings.HasPrefix(m.Text, "Unexpected"):
		d.Advise("Look just before this for a missing or extra bracket, comma or quote, or a misspelt keyword.")
	}
	for _, note := range m.Notes {
		if other, at := r.place(note.Location); other != nil {
			d.Also(at, "%s", noteText(note.Text))
		}
	}
	if f != nil && f.Syntax != nil && strings.HasSuffix(m.Text, "end of file") && f.Syntax.At.Line < at.Line {
		d.Also(f.Syntax.At, "%s", noteText(f.Syntax.Message))
	}
	return f
}

func noteText(sentence string) string {
	return strings.ToLower(sentence[:1]) + strings.TrimRight(sentence[1:], ".:")
}

// place converts one of esbuild's locations, whose columns count bytes.
func (r *run) place(l *api.Location) (*typescript.File, diag.Place) {
	if l == nil || r.file(l.File) == nil {
		return nil, diag.Place{Path: "rules"}
	}
	f, from := r.file(l.File), min(l.Column, len(l.LineText))
	at := f.Source.PlaceAt(l.Line, utf8.RuneCountInString(l.LineText[:from])+1)
	at.Length = len([]rune(l.LineText[from:min(from+l.Length, len(l.LineText))]))
	return f, at
}

// reportHelpers finds what made esbuild add code of its own, and returns the files at fault.
func (r *run) reportHelpers(code *rulebook.Code, helpers string, diags *diag.List) (faulty []*typescript.File) {
	for _, f := range r.files {
		if len(f.HelperUses) > 0 {
			*diags = append(*diags, f.HelperUses...)
			faulty = append(faulty, f)
		}
	}
	if len(faulty) > 0 {
		return faulty
	}
	at, from := diag.Place{Path: "rules"}, len(opening)+len(helpers)
	if use, ok := code.Locate(from + strings.Index(code.Script[from:], "__")); ok {
		f := r.files[slices.IndexFunc(r.files, func(f *typescript.File) bool { return f.Source.Bundled() == use.Path })]
		at, faulty = f.Source.PlaceAt(use.Line, use.Column), []*typescript.File{f}
	}
	diags.Errorf(typescript.CodeFeature, at, "Rules cannot use this feature of TypeScript.").
		Advise("Write it with plain functions, objects and imports.")
	return faulty
}
