package compiler

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/compiler/typescript"
	"fabled.example/fabledc/internal/ordered"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/source"
)

// A schema is a Framework with the files that it came from.
type schema struct {
	*rulebook.Framework
	doc      *source.Document // nil if the file could not be parsed
	layouts  map[*rulebook.Frame]*source.Document
	searches map[string]bool // whether the file holds a text

	constructor *typescript.Signature                      // nil if unknown
	actions     map[*rulebook.Action]*typescript.Signature // likewise
	children    *rulebook.Type                             // what the constructor declares, or nil

	// absent holds the reports of functions that were not found, by their rule's path.
	// One stands only if its rule's id and source pass their checks.
	absent map[[2]any]diag.List
	// faulty says that an error of the schema, or of its signatures, is in the way of creating an element.
	faulty bool

	listed  []string  // the traits that the file lists
	traits  []*trait  // all that it has, in order
	copies  []*schema // of those, bound to this Framework
	origins map[modelPath]origin

	// The copy of a trait has these two, and only the part of a Framework that the trait gives.
	trait  *trait
	holder *schema
}

// document reads and parses a JSON file. It returns nil after a diagnostic.
func (c *build) document(name string, diags *diag.List) *source.Document {
	return source.ParseJSON(c.project.Read(name, source.MaxDataBytes, diags), diags)
}

func (c *build) readSchemas(diags *diag.List) {
	names := c.project.ListAll("schemas", ".json", diags)
	schemas := make([]*schema, len(names))
	each(names, diags, func(i int, name string, diags *diag.List) { schemas[i] = c.readSchema(name, diags) })
	c.readTraits(schemas, diags)
	<-c.loaded
	each(c.traits, diags, func(_ int, t *trait, diags *diag.List) { c.checkUnheld(t, diags) })
	each(schemas, diags, func(_ int, s *schema, diags *diag.List) {
		if s.doc != nil {
			(&binder{c, s, diags}).bind()
		}
		s.faulty = s.faulty || diags.HasErrors()
	})
	c.schemas = make(map[*rulebook.Framework]*schema, len(schemas))
	for _, s := range schemas {
		c.model.Frameworks, c.schemas[s.Framework] = append(c.model.Frameworks, s.Framework), s
	}
}

func (c *build) readSchema(name string, diags *diag.List) *schema {
	file := c.project.Read(name, source.MaxDataBytes, diags)
	s := &schema{Framework: &rulebook.Framework{}, doc: source.ParseJSON(file, diags), searches: map[string]bool{}}
	if s.doc == nil {
		s.ID, s.Partial, s.faulty = guessID(name, file), true, true
		s.Inputs = unknownInputs(nil)
		return s
	}
	if !s.doc.Decode(s.Framework, diags) {
		s.Partial, s.faulty = s.lostNames(), true
		if s.ID == "" {
			s.ID = guessID(name, nil)
		}
	}
	c.readLayouts(s, diags)
	return s
}

var firstID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bid["'”]?\s*:\s*["'“]([^"'”\n]+)`) })

// guessID gives the id that a broken file most likely declares, so that what names it is not refused as well.
func guessID(name string, file *source.File) string {
	if file != nil {
		if found := firstID().FindStringSubmatch(file.Text); found != nil {
			return found[1]
		}
	}
	return strings.TrimSuffix(path.Base(name), path.Ext(name))
}

// lost reports whether a value was refused as a whole, and not just in some part. No list has an item -1.
func (s *schema) lost(path ...any) bool { return s.doc.Faulty(append(path, -1)...) }

// lostNames reports whether decoding lost something that other files may name.
func (s *schema) lostNames() bool {
	lost := s.lost("childFrameworks") || s.lost("collections") || s.lost("refs") || s.lost("editable") || s.lost("traits")
	lost = lost || s.doc.Faulty("secret")
	for key, length := range map[string]int{"actions": len(s.Actions), "frames": len(s.Frames), "content": len(s.Content)} {
		lost = lost || s.lost(key)
		for i := range length {
			lost = lost || s.lost(key, i, "id") || key == "content" && s.lost(key, i, "parameters")
		}
	}
	return lost
}

// resolve cleans the path that a key holds, which starts at the root of that file's part. It is "" after a diagnostic.
func (c *build) resolve(doc *source.Document, written string, key []any, diags *diag.List) string {
	if doc.Faulty(key...) {
		return ""
	}
	if written == "" {
		diags.Errorf(source.CodeWrongValue, doc.At(key...), "This path is empty.").
			Advise("Write the file's path from the project's root.")
		return ""
	}
	at := func() diag.Place { return doc.At(key...) }
	owner, local := c.project.Owner(doc.Path)
	name, ok := owner.Resolve(written, at, diags)
	if ok {
		return name
	}
	for _, folder := range [...]string{path.Dir(local), "rules", "layouts", "tables"} {
		if meant, ok := owner.Resolve(folder+"/"+written, at, new(diag.List)); ok {
			missing := (*diags)[len(*diags)-1].Advise("Paths start at the project's root, the folder that holds manifest/.")
			_, missing.Near = c.project.Owner(meant)
			break
		}
	}
	return ""
}

func (c *build) readLayouts(s *schema, diags *diag.List) {
	s.layouts = make(map[*rulebook.Frame]*source.Document, len(s.Frames))
	for i, frame := range s.Frames {
		c.readLayout(s, frame, s.doc, []any{"frames", i, "source"}, diags)
	}
}

// readLayout reads the layout of a frame or a tab, which a key of a file names.
func (c *build) readLayout(s *schema, frame *rulebook.Frame, from *source.Document, key []any, diags *diag.List) {
	name := c.resolve(from, frame.Source, key, diags)
	frame.Source = c.project.Bundled(name)
	if name == "" {
		return
	}
	if doc := c.document(name, diags); doc != nil {
		s.layouts[frame] = doc
		doc.Decode(&frame.Layout, diags)
	}
}

// unknownInputs marks the entries of a function whose signature is not known; see [rulebook.Known].
func unknownInputs(entries rulebook.Inputs) rulebook.Inputs {
	return append(entries, ordered.Pair[*rulebook.Input]{Value: &rulebook.Input{}})
}
