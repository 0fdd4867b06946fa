package compiler

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/source"
)

// A LocaleDraft is a locale's file with an entry for every text of the rulebook.
type LocaleDraft struct {
	Path  string // from the project's root
	Data  []byte // nil if the file needs no change
	Added int    // keys that it did not have
	Empty int    // entries that are still to translate
	Stale int    // entries whose key the rulebook does not have
}

// DraftLocale completes the file of a language, which is a tag as LanguageTag gives it, or starts one.
// All that the file holds is kept. It writes nothing, and returns nil with the errors that stand in its way.
func (r *Result) DraftLocale(tag string) (*LocaleDraft, diag.List) {
	if hidesTexts(r.Project, r.Diagnostics) {
		return nil, r.Diagnostics
	}
	var diags diag.List
	if root := r.Project.Root; root != nil && !root.Whole {
		diags.Errorf(codeBadLocale, diag.Place{Path: source.ManifestPath},
			"This project cannot hold the translations of supplements that it does not require.").
			Advise("Run fabledc locale in each supplement's folder, with --with for this one.")
		return nil, diags
	}
	existing := localeFiles(r.Project, &diags)[tag]
	draft := &LocaleDraft{Path: cmp.Or(existing, "locales/"+tag+".json")}
	saved := []byte("{}\n")
	if existing != "" {
		saved, _ = r.Project.ReadBytes(existing, source.MaxDataBytes, &diags)
	}
	if diags.HasErrors() {
		return nil, diags
	}
	file := source.NewFile(draft.Path, saved, &diags)
	if file != nil && strings.TrimSpace(file.Text) == "" {
		file.Text = "{}\n"
	}
	var entries ordered.Map[string]
	if doc := source.ParseJSON(file, &diags); doc == nil || !doc.Decode(&entries, &diags) {
		return nil, diags
	}
	text := strings.TrimSuffix(file.Text, "\n") + "\n" // hujson wants a last comment to end its line
	tree, err := hujson.Parse([]byte(text))
	if err != nil {
		diags.Errorf(codeBadLocale, diag.Place{Path: draft.Path}, "This file cannot be completed: %v.", err)
		return nil, diags
	}
	known := newCatalogue(r.Model, r.texts)
	translated := r.translatedElsewhere(tag)
	known.wanted = slices.DeleteFunc(known.wanted, func(key string) bool { return translated[key] })
	draft.complete(tree.Value.(*hujson.Object), entries, known, cmp.Or(r.Model.Locale, "en"))
	if data := tree.Pack(); string(data) != text {
		draft.Data = data
		if bytes.Contains(saved, []byte("\r\n")) {
			draft.Data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
		}
	}
	return draft, nil
}

// translatedElsewhere finds the keys that the other parts translate.
func (r *Result) translatedElsewhere(tag string) map[string]bool {
	translated := map[string]bool{}
	var reported diag.List // by the build
	for _, part := range r.Project.Parts() {
		name := localeFiles(part, &reported)[tag]
		if part == r.Project || name == "" {
			continue
		}
		var entries ordered.Map[string]
		if doc := source.ParseJSON(part.Read(name, source.MaxDataBytes, &reported), &reported); doc != nil {
			doc.Decode(&entries, &reported)
		}
		for key, text := range entries.All() {
			translated[key] = translated[key] || strings.TrimSpace(text) != ""
		}
	}
	return translated
}

func (d *LocaleDraft) complete(object *hujson.Object, entries ordered.Map[string], known *catalogue, sourceLanguage string) {
	texts := map[string]string{}
	for key, text := range entries.All() {
		texts[key] = text
		if known.phrases[key] == nil {
			d.Stale++
		}
	}
	for _, key := range known.wanted {
		text, present := texts[key]
		if !present {
			appendEntry(object, key)
			d.Added++
		}
		if strings.TrimSpace(text) == "" {
			d.Empty++
		}
	}
	for i := range object.Members {
		name := &object.Members[i].Name
		key := name.Value.(hujson.Literal).String()
		if phrases := known.phrases[key]; phrases != nil && phrases[0].Source != key {
			comment := "// " + sourceLanguage + ": " + strings.TrimSpace(diag.Printable(phrases[0].Source)) + "\n"
			if !bytes.Contains(name.BeforeExtra, []byte(comment)) {
				name.BeforeExtra = append(onNewLine(name.BeforeExtra), comment+"  "...)
			}
		}
	}
}

// appendEntry adds an empty entry, after any comments that end the object.
func appendEntry(object *hujson.Object, key string) {
	quoted, _ := jsontext.AppendQuote(nil, key)
	object.Members = append(object.Members, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: onNewLine(object.AfterExtra), Value: hujson.Literal(quoted)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: hujson.String("")},
	})
	object.AfterExtra = hujson.Extra("\n")
}

// onNewLine copies white space and comments, so that what follows them starts an indented line.
func onNewLine(extra hujson.Extra) hujson.Extra {
	kept := bytes.TrimSuffix(bytes.TrimRight(extra, " \t"), []byte("\n"))
	return slices.Concat(kept, []byte("\n  "))
}
