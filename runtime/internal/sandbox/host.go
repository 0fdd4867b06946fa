// Package sandbox runs rule code on goja, under a budget of steps that is the same on every machine.
//
// Values that cross its border are those of package ledger, and a [ledger.ID] for an ElementRef.
package sandbox

import (
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/ledger"
)

// A Problem is something in a script that no rule may do.
type Problem struct {
	Code    diag.Code
	Offset  int // in bytes from the start of the script; -1 if there is no place
	From    int // the top-level call that led there, or 0
	Message string
	Hint    string
	Near    string // a near spelling that would be right
}

// An Abort says why a call ended without a result.
type Abort struct {
	Code    diag.Code // empty where Cause says it all
	Message string
	Hint    string
	Offsets []int // the calls under way in the script, innermost first
	Cause   error // the Host's error, if it was that
	Refused bool  // see [Refusal]
}

// Refusal is the Host's error for a rule that says no. As that is no mistake, nothing is spent on its Offsets.
func Refusal(cause error) error { return &Abort{Message: cause.Error(), Cause: cause, Refused: true} }

func isRefusal(err error) bool {
	abort, ok := err.(*Abort) //nolint:errorlint // a Host that wraps one makes something else of it
	return ok && abort.Refused
}

func (a *Abort) Error() string { return a.Message }

// Unwrap returns the Host's error, or nil.
func (a *Abort) Unwrap() error { return a.Cause }

// A Table is a list of rows that never changes. Its dynamic type is a pointer.
type Table interface {
	Len() int
	ColumnNames() []string
	Cell(row, column int) any
}

// A Row is one row of a Table.
type Row struct {
	Table Table
	Index int
}

// An Arg is one checked argument of a binding. The [binding.Kind] of its parameter decides which field holds it.
type Arg struct {
	Element ledger.ID
	Text    string
	// Value is for the other kinds, and nil if it is optional and left out. A List is an []any and a
	// Function a func() any. Their items and results are the rule's own, which the host can only hand back.
	Value any
}

type undefined struct{}

// Undefined is the result of a binding that returns nothing.
var Undefined any = undefined{}

// A Host does the work behind the bindings.
type Host interface {
	// Call gets an Arg for each parameter, and must not keep that slice. Its result is a ledger value, a [ledger.ID]
	// (0 for null) or a slice of them, a [Table], a [Row] or [Undefined]. Any error ends the rule.
	Call(b *binding.Binding, args []Arg) (any, error)
	// Language is the tag of the language by which texts are sorted. It is the same for every host of a Program.
	Language() string
}
