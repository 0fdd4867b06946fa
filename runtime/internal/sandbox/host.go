// Package sandbox runs rule code on goja, under a budget of steps that is the same on every machine.
//
// Values that cross its border are those of package ledger, and a [ledger.ID] for an ElementRef.
package sandbox

import (
	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/ledger"
)

// A Problem is something in a script that no rule may do.
type Problem struct {
	Code    diag.Code
	Offset  int // in bytes from the start of the script; -1 if there is no place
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
}

func (a *Abort) Error() string { return a.Message }

// Unwrap returns the Host's error, or nil.
func (a *Abort) Unwrap() error { return a.Cause }

// A Table is a list of rows that never changes. Its dynamic type is a pointer.
type Table interface {
	Len() int
	Row(i int) ledger.Object
}

// Tables is what a script may read while it loads.
type Tables interface {
	Table(id string) (Table, error)
	// TableFind returns -1 where no row has the key.
	TableFind(id string, key any) (row int, err error)
	// TableGet returns an error where no row has the key.
	TableGet(id string, key any) (row int, err error)
}

// A Host does the work behind the bindings. Any error from it ends the call.
type Host interface {
	Tables
	TableRoll(id string) (row int, err error)

	Var(id ledger.ID, field string) (any, error)
	Base(id ledger.ID, field string) (any, error)
	Child(id ledger.ID, slot string) (ledger.ID, error)
	Children(id ledger.ID, collection string) ([]ledger.ID, error)
	// Parent returns 0 at the root.
	Parent(id ledger.ID) (ledger.ID, error)
	Framework(id ledger.ID) (string, error)

	Set(id ledger.ID, field string, value any) error
	Add(id ledger.ID, field string, amount float64) error
	Attach(id ledger.ID, collection, framework string, params any) (ledger.ID, error)
	Detach(id ledger.ID) error

	Roll(expression string) (float64, error)
	Faces(expression string) ([]any, error)

	// Refuse always returns an error.
	Refuse(message string) error
	Report(template string, values ledger.Object) error
	Log(values []any)
}
