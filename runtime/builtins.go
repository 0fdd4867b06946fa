package runtime

import "fabled.example/fabledc/runtime/internal/sandbox"

// A Builtin is a global, or a member of one, that rules may use.
type Builtin = sandbox.Member

// Builtins lists all that the sandbox offers, bindings included.
func Builtins() []Builtin { return sandbox.Members() }
