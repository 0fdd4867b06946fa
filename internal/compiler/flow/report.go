package flow

import (
	"github.com/dop251/goja/ast"

	"fabled.example/fabledc/diag"
)

// A finding is what is reported only once, however many rules reach it.
type finding struct {
	at      int
	code    diag.Code
	subject string
}

func (c *checker) place(offset int) diag.Place {
	at, _ := c.book.Code.Locate(offset)
	return at
}

func sameLine(a, b diag.Place) bool { return a.Path == b.Path && a.Line == b.Line }

// quotedLength is that of a text as a rule writes it.
func quotedLength(text string) int { return len([]rune(text)) + len(`""`) }

// once adds an error, unless the finding has been reported. Then it returns one that nobody sees.
func (c *checker) once(key finding, format string, args ...any) *diag.Diagnostic {
	if c.reported[key] {
		return &diag.Diagnostic{}
	}
	c.reported[key] = true
	return c.diags.Errorf(key.code, c.place(key.at), format, args...)
}

// warn reports a likely mistake once.
func (c *checker) warn(at, length int, code diag.Code, format string, args ...any) *diag.Diagnostic {
	d := c.once(finding{at: at, code: code}, format, args...)
	d.Severity, d.At.Length = diag.Warning, length
	return d
}

// warnAt reports a likely mistake in an expression, with a note at the call by which the rule gets there.
func (w *walk) warnAt(e ast.Node, code diag.Code, format string, args ...any) *diag.Diagnostic {
	length := 0
	if name, ok := e.(*ast.Identifier); ok {
		length = len(name.Name)
	}
	d := w.warn(offset(e), length, code, format, args...)
	w.noteEntry(d, d.At)
	return d
}

// noteEntry points at the line of the rule itself that leads to a mistake in a helper.
func (w *walk) noteEntry(d *diag.Diagnostic, shown diag.Place) {
	first := w.frame
	for first != nil && first.depth > 1 {
		first = first.caller
	}
	if w.owner != nil && first != nil && first.site != nil {
		if from := w.place(offset(first.site)); !sameLine(from, d.At) && !sameLine(from, shown) {
			d.Also(from, "%s gets there by this call", w.id)
		}
	}
}

// severityFor is that of a value which a binding refuses: an error if the rule has had no way round it.
func (w *walk) severityFor(v value) diag.Severity {
	if w.role == nil || w.branched || v.loose {
		return diag.Warning
	}
	return diag.Error
}
