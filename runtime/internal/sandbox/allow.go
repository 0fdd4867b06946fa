package sandbox

import (
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"
)

// Members lists every built-in and binding that a rule may use, by owner: "" for the globals, a global
// such as "Math" for its members, or a name such as "Array.prototype" for the members of values.
func Members() map[string][]string { return allowList().members }

// A behaviour charges for a built-in and runs it. original is goja's function of that name, or nil.
type behaviour func(vm *VM, c goja.FunctionCall, original native) goja.Value

// A method describes built-ins that are guarded in the same way.
type method struct {
	names string // separated by spaces
	// params has a letter for each argument that is made safe before run sees it:
	// n number, s text, f function, - left alone. A final * repeats the last letter.
	params  string
	run     behaviour
	mutates bool // its receiver, an array
}

// An owner is a global or a prototype, with all that a rule may find on it.
type owner struct {
	name      string
	from      string // goja's global that has the originals, where it differs
	call      behaviour
	construct bool                       // may follow "new"
	accepts   func(*VM, goja.Value) bool // as an instance, or as the receiver of a prototype's methods
	values    string                     // names that are kept as goja has them
	methods   []method

	needsRights bool // all of it does, so the top level of a file cannot use it
}

type allowed struct {
	globals    map[string]*owner
	prototypes []*owner
	members    map[string][]string // by owner
	mutators   map[string]bool     // the methods that change their array
	callers    map[string]bool     // those that call their first argument
}

var (
	allowOnce sync.Once
	allowData allowed
)

// allowList is the one list from which the walk, the VMs and the editor's types are made.
func allowList() *allowed {
	allowOnce.Do(func() {
		allowData = allowed{globals: map[string]*owner{}, mutators: map[string]bool{}, callers: map[string]bool{}}
		allowData.members = map[string][]string{"": {"undefined", "NaN", "Infinity"}}
		builtIn := slices.Concat(arrayOwners(), stringOwners(), numberOwners(), objectOwners(), collectionOwners())
		for _, o := range append(bindingOwners(), builtIn...) {
			allowData.add(o)
		}
	})
	return &allowData
}

func (a *allowed) add(o *owner) {
	if strings.HasSuffix(o.name, ".prototype") {
		a.prototypes = append(a.prototypes, o)
	} else {
		a.globals[o.name] = o
		a.members[""] = append(a.members[""], o.name)
	}
	for _, m := range o.methods {
		for name := range strings.FieldsSeq(m.names) {
			a.members[o.name] = append(a.members[o.name], name)
			a.mutators[name] = a.mutators[name] || m.mutates
			a.callers[name] = a.callers[name] || m.params == "f"
		}
	}
	a.members[o.name] = append(a.members[o.name], strings.Fields(o.values)...)
}

// costs runs the original for a fixed price.
func costs(steps int) behaviour {
	return func(vm *VM, c goja.FunctionCall, original native) goja.Value {
		vm.charge(steps)
		return original(c)
	}
}

// own is the behaviour of a built-in that needs no original.
func own(run func(*VM, goja.FunctionCall) goja.Value) behaviour {
	return func(vm *VM, c goja.FunctionCall, _ native) goja.Value { return run(vm, c) }
}
