package editor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

// mostKeys is how many of a table's keys are offered for completion.
const mostKeys = 500

// declarations gives bindings.d.ts a project's names. The model may be partial.
// Fields are taken from each constructor's own type, so that they follow the author's edits.
func declarations(model *rulebook.Rulebook, project *source.Project, root string) []byte {
	b := []byte("// This project's names. Run `fabledc types` after you add a Framework, slot, collection or table.\n\n" +
		"declare namespace Fabled {\n  interface Frameworks {\n")
	var slots, collections, refs, presets []string
	for _, id := range distinct(model.FrameworkIDs()) {
		f := model.Framework(id)
		slots, collections = append(slots, f.ChildFrameworks.Keys()...), append(collections, f.Collections.Keys()...)
		refs = append(refs, f.Refs.Keys()...)
		for _, preset := range f.Content {
			if preset != nil {
				presets = append(presets, preset.ID)
			}
		}
		values := "{}"
		if f.Constructor != "" {
			values = fmt.Sprintf("Declared<typeof import(%s).construct>", quote(root+project.Shown(f.Constructor)))
		}
		for name := range f.Starts.All() {
			values += fmt.Sprintf(" & { %s: %s }", quote(name), f.Field(name))
		}
		if f.Fields != nil {
			b = fmt.Appendf(b, "    // %s\n", union(f.Fields.Keys()))
		}
		b = fmt.Appendf(b, "    %s: %s;\n", quote(id), values)
	}
	b = fmt.Appendf(b, "  }\n\n  type Slot = %s;\n  type Collection = %s;\n", union(slots), union(collections))
	b = fmt.Appendf(b, "  type Refs = %s;\n  type Preset = %s;\n\n  interface Tables {\n", union(refs), union(presets))
	for _, id := range distinct(model.TableIDs()) {
		t := model.Table(id)
		b = fmt.Appendf(b, "    %s: {\n      key: %s;\n      row: %s;\n    };\n", quote(id), keyType(t), rowType(model, t))
	}
	return append(b, "  }\n}\n"...)
}

func keyType(t *rulebook.Table) string {
	kind := t.KeyType()
	switch {
	case t.Columns == nil:
		return "any"
	case kind.Base() == "range":
		return "number | string"
	case plainType(kind) != "string" || t.Len() > mostKeys:
		return plainType(kind)
	}
	var keys []string
	for _, key := range t.Keys() {
		keys = append(keys, rulebook.Show(key))
	}
	return "Name<" + union(keys) + ">"
}

func rowType(book *rulebook.Rulebook, t *rulebook.Table) string {
	if t.Columns == nil {
		return "any"
	}
	var columns []string
	for name, kind := range t.Columns.All() {
		columns = append(columns, "readonly "+quote(name)+": "+cellType(book, kind))
	}
	return "{ " + strings.Join(columns, "; ") + " }"
}

func plainType(kind rulebook.ColumnType) string {
	if base := kind.Base(); base == "number" || base == "boolean" {
		return base
	}
	return "string"
}

func cellType(book *rulebook.Rulebook, kind rulebook.ColumnType) string {
	name := plainType(kind)
	if texts := book.ColumnTexts(kind); len(texts) > 0 && len(texts) <= mostKeys {
		name = union(texts)
	}
	switch {
	case kind.IsList():
		return "readonly (" + name + ")[]"
	case kind.Optional():
		return name + " | null"
	}
	return name
}

func union(names []string) string {
	quoted := distinct(names)
	if len(quoted) == 0 {
		return "never"
	}
	for i, name := range quoted {
		quoted[i] = quote(name)
	}
	return strings.Join(quoted, " | ")
}

func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// quote writes a string literal that stays on its line.
func quote(text string) string {
	quoted, _ := json.Marshal(text, jsontext.EscapeForJS(true), jsontext.AllowInvalidUTF8(true)) // any string will do
	return string(quoted)
}
