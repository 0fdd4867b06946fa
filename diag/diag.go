// Package diag holds an author's mistakes as values, and renders them.
package diag

import (
	"cmp"
	"fmt"
	"slices"
)

// A Code names one kind of mistake. Codes never change between releases.
type Code string

// Severity says whether a diagnostic fails the command.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Place is a stretch of one line in a user's file.
type Place struct {
	Path   string `json:"path"`            // with forward slashes
	Line   int    `json:"line"`            // from 1; 0 stands for the whole file
	Column int    `json:"column"`          // from 1, in code points
	Length int    `json:"length,omitzero"` // in code points
	Text   string `json:"-"`               // the source line, where it is known
}

// String gives "path:line:column".
func (p Place) String() string {
	return fmt.Sprintf("%s:%d:%d", p.Path, max(p.Line, 1), max(p.Column, 1))
}

// Compare orders places by their paths, and then as they start in the file.
func (p Place) Compare(other Place) int {
	return cmp.Or(cmp.Compare(p.Path, other.Path), cmp.Compare(p.Line, other.Line), cmp.Compare(p.Column, other.Column))
}

// A Note points at another place that is involved in a mistake.
type Note struct {
	At      Place  `json:"at"`
	Message string `json:"message"`
}

// A Diagnostic says where a mistake is, why it is one and what to do.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Code     Code     `json:"code"`
	At       Place    `json:"at"`
	Message  string   `json:"message"`
	Near     string   `json:"near,omitempty"`   // a near spelling that would be right
	Hint     string   `json:"hint,omitempty"`   // what to do
	Detail   string   `json:"detail,omitempty"` // several lines, such as a diff
	Notes    []Note   `json:"notes,omitempty"`
}

// Advise says what to do about the mistake.
func (d *Diagnostic) Advise(format string, args ...any) *Diagnostic {
	d.Hint = fmt.Sprintf(format, args...)
	return d
}

// Also names another place that is involved.
func (d *Diagnostic) Also(at Place, format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, Note{At: at, Message: fmt.Sprintf(format, args...)})
	return d
}

// Suggest offers the known name that is spelt most like the written one, if any is close.
func (d *Diagnostic) Suggest(written string, known []string) *Diagnostic {
	d.Near = Nearest(written, known)
	return d
}

// A List collects diagnostics. It is not safe for concurrent use.
type List []*Diagnostic

// Errorf adds an error and returns it, so that the caller can say more.
func (l *List) Errorf(code Code, at Place, format string, args ...any) *Diagnostic {
	d := &Diagnostic{Severity: Error, Code: code, At: at, Message: fmt.Sprintf(format, args...)}
	*l = append(*l, d)
	return d
}

// Warnf adds a warning and returns it.
func (l *List) Warnf(code Code, at Place, format string, args ...any) *Diagnostic {
	d := l.Errorf(code, at, format, args...)
	d.Severity = Warning
	return d
}

// Only returns the diagnostics that have that severity.
func (l List) Only(severity Severity) (only List) {
	for _, d := range l {
		if d.Severity == severity {
			only = append(only, d)
		}
	}
	return only
}

// Count returns how many diagnostics have that severity.
func (l List) Count(severity Severity) int { return len(l.Only(severity)) }

// HasErrors reports whether anything worse than a warning is in the list.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d *Diagnostic) bool { return d.Severity == Error })
}

// Sorted returns the list in file order, without repeats.
func (l List) Sorted() List {
	sorted := slices.Clone(l)
	slices.SortStableFunc(sorted, compare)
	return slices.CompactFunc(sorted, func(a, b *Diagnostic) bool { return compare(a, b) == 0 })
}

func compare(a, b *Diagnostic) int {
	return cmp.Or(
		a.At.Compare(b.At),
		cmp.Compare(a.Code, b.Code),
		cmp.Compare(a.Message, b.Message),
		slices.CompareFunc(a.Notes, b.Notes, func(a, b Note) int { return a.At.Compare(b.At) }),
	)
}
