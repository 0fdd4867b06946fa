// Package binding lists the functions through which rules reach the game, such as
// element.var and dice.roll, and the roles that may call each.
//
// The sandbox, the runtime, the build's checks and the editor's types all read this one table.
// To add a binding, add its row to [All] and its case to the runtime's Call.
package binding

import (
	"slices"
	"strings"
)

// A Binding is one function that the engine offers to rules.
type Binding struct {
	Name    string // as a rule writes it
	Params  []Param
	Needs   Right // none for a binding that any code may call, the top level of a file included
	Derives bool  // it may run ledger functions on top of the caller's stack, so a deep caller pays more
	Tells   bool  // all would see its effect, so it cannot be called inside secretly

	Doc, Signature string // for editors, in TypeScript
}

// A Param says what the sandbox accepts as an argument.
type Param struct {
	Kind     Kind
	Optional bool   // it may be undefined, and a Key may be null too
	Want     string // completes "The first argument must be …"
	Subject  string // for a Data or an Object, starts "… for ledger.set holds a function"
}

// A Kind is a sort of argument.
type Kind uint8

// The kinds of arguments.
const (
	Element  Kind = iota // a reference to an element
	Text                 // a string
	Number               // a number
	Key                  // a text, number or boolean
	Data                 // anything that can be stored
	Object               // a plain object of such values
	List                 // an array, whose items the host may only put in another order
	Function             // one that takes no arguments
	Printed              // all remaining arguments, of any kind, for display
)

// Find returns the binding of that name, or nil.
func Find(name string) *Binding {
	i := slices.IndexFunc(All, func(b *Binding) bool { return b.Name == name })
	if i < 0 {
		return nil
	}
	return All[i]
}

// Path splits a name such as "dice.roll". The member is "" for a global function such as refuse.
func (b *Binding) Path() (global, member string) {
	global, member, _ = strings.Cut(b.Name, ".")
	return global, member
}

// Declarations returns the TypeScript that declares every binding.
func Declarations() string {
	var text strings.Builder
	for _, o := range objects {
		text.WriteString("\n/** " + o.doc + " */\ndeclare const " + o.name + ": {\n")
		for _, b := range All {
			if global, member := b.Path(); global == o.name {
				text.WriteString("  /** " + b.Doc + " */\n  " + member + b.Signature + ";\n")
			}
		}
		text.WriteString("};\n")
	}
	for _, b := range All {
		if _, member := b.Path(); member == "" {
			text.WriteString("\n/** " + b.Doc + " */\ndeclare function " + b.Name + b.Signature + ";\n")
		}
	}
	return text.String()
}
