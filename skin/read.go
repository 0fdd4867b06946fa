package skin

import (
	"fmt"
	"slices"
	"strconv"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/source"
)

const (
	maxMistakes  = 100 // of one file, that are reported
	longestChain = 300 // characters of a loop of presets, in a message
)

// A reader checks one layer's file, and knows where everything in it is.
type reader struct {
	doc      *source.Document
	root     []any // the path to the object that holds schema and presets
	layer    Layer
	diags    *diag.List
	mistakes int

	slotsUnknown bool // the schema could not be read, so no slot counts as undeclared
}

// open returns the object at the top of a file, or a nil reader after a diagnostic.
func open(file File, layer Layer, diags *diag.List) (*reader, ordered.Map[any]) {
	if len(file.Data) > source.MaxDataBytes {
		diags.Errorf(source.CodeTooLarge, diag.Place{Path: file.Name},
			"This file is larger than the limit of %d MiB.", source.MaxDataBytes>>20).
			Advise("Keep large assets in files of their own.")
		return nil, nil
	}
	doc := source.ParseJSON(source.NewFile(file.Name, file.Data, diags), diags)
	if doc == nil {
		return nil, nil
	}
	var content ordered.Map[any]
	doc.Decode(&content, diags)
	if content == nil {
		return nil, nil
	}
	return &reader{doc: doc, layer: layer, diags: diags}, content
}

// sections finds the object that holds schema and presets, or returns nil after a diagnostic.
func (r *reader) sections(content ordered.Map[any]) ordered.Map[any] {
	if inner, wrapped := content.Get("skins"); wrapped {
		content = r.object(inner, "skins")
		r.root = []any{"skins"}
	}
	known := []string{"presets", "schema"}
	for key := range content.All() {
		if key == "schema" && r.layer != Bundled {
			r.keyError(codeBadSlot, []any{key}, "Only the bundled skin declares slots.").
				Advise(`Keep only "presets" in this file.`)
		} else if !slices.Contains(known, key) && key != "$schema" {
			r.keyError(codeUnknownKey, []any{key}, "Unknown key %s.", quote(key)).Suggest(key, known).
				Advise(`Presets go under "presets", each by its name.`)
		}
	}
	return content
}

// section returns the members of schema or presets, or none after a diagnostic.
func (r *reader) section(content ordered.Map[any], key string, limit int) ordered.Map[any] {
	value, given := content.Get(key)
	if !given {
		return nil
	}
	members := r.object(value, key)
	if len(members) > limit {
		r.keyError(source.CodeTooLarge, []any{key, members[limit].Key},
			"%q has %d entries, and the limit is %d.", key, len(members), limit).
			Advise("Take some out.")
		return nil
	}
	return members
}

func (r *reader) object(value any, path ...any) ordered.Map[any] {
	object, ok := value.(ordered.Map[any])
	if !ok {
		r.valueError(source.CodeWrongValue, path, "%s must be an object in { }.", quote(path[len(path)-1]))
	}
	return object
}

func (r *reader) at(path ...any) diag.Place { return r.doc.At(slices.Concat(r.root, path)...) }

func (r *reader) valueError(code diag.Code, path []any, format string, args ...any) *diag.Diagnostic {
	return r.report(r.doc.At, code, path, format, args)
}

func (r *reader) keyError(code diag.Code, path []any, format string, args ...any) *diag.Diagnostic {
	return r.report(r.doc.KeyAt, code, path, format, args)
}

func (r *reader) report(locate func(...any) diag.Place, code diag.Code, path []any, format string, args []any) *diag.Diagnostic {
	r.mistakes++
	if r.mistakes > maxMistakes {
		return new(diag.Diagnostic)
	}
	return r.diags.Errorf(code, locate(slices.Concat(r.root, path)...), format, args...)
}

// quote writes a user's value for a message.
func quote(value any) string {
	switch v := value.(type) {
	case string:
		return strconv.Quote(prose.Cut(v, 60))
	case nil:
		return "null"
	case []any:
		return "a list"
	case ordered.Map[any]:
		return "an object"
	}
	return fmt.Sprint(value)
}
