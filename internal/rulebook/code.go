package rulebook

import (
	"sync"

	"github.com/go-sourcemap/sourcemap"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/source"
)

// Code is all of a rulebook's rules as one script, which evaluates to an object
// of every exported function under its FunctionKey.
type Code struct {
	Script string // ASCII
	Map    string // a source map whose sources are project paths, and whose columns count code points
	// Shown, which only the compiler sets, turns such a path into the one by which the author finds the file.
	Shown func(path string) string

	decode sync.Once
	lines  *source.File
	places *sourcemap.Consumer
}

// FunctionKey names an export of a rule file within the script.
func FunctionKey(path, export string) string { return path + "#" + export }

// Show gives the path of a rule file as [Code.Locate] does.
func (c *Code) Show(path string) string {
	if c.Shown == nil {
		return path
	}
	return c.Shown(path)
}

// Locate finds the TypeScript that an offset of the script came from. The place has no text.
func (c *Code) Locate(offset int) (diag.Place, bool) {
	c.decode.Do(func() {
		c.lines = &source.File{Text: c.Script}
		c.places, _ = sourcemap.Parse("", []byte(c.Map)) // a broken map locates nothing
	})
	if c.places == nil || offset < 0 {
		return diag.Place{}, false
	}
	return c.lookUp(c.lines.Place(offset, 0))
}

func (c *Code) lookUp(generated diag.Place) (place diag.Place, ok bool) {
	// The library indexes its sources by what the map says, and a bundle is untrusted.
	defer func() { _ = recover() }()
	path, _, line, column, ok := c.places.Source(generated.Line, generated.Column-1)
	return diag.Place{Path: c.Show(path), Line: line, Column: column + 1}, ok && path != ""
}
