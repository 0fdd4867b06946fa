package binding

// A Right is something that only some kinds of rule may do. Rights combine with "|".
type Right uint8

// The rights that bindings need.
const (
	Read Right = 1 << iota
	Write
	Report
	Roll
	Refuse
	Follow
	Conceal
)

// String completes "A ledger function may not …".
func (r Right) String() string {
	return map[Right]string{
		Read: "read an element", Write: "write", Report: "add to the log", Roll: "roll", Refuse: "refuse",
		Follow: "follow refs", Conceal: "use secretly",
	}[r]
}

// A Role is the purpose that a function runs for, which decides the bindings that it may call.
type Role struct {
	Rights Right
	Any    string // names any function in this role
	Named  string // names one, when its id follows
	Advice string // for a call that the role does not allow
}

// The roles, which are compared by address.
var (
	Action = &Role{Rights: Read | Write | Report | Roll | Refuse | Follow | Conceal, Any: "An action", Named: "The action"}

	Constructor = &Role{
		Rights: Roll | Refuse | Conceal, Any: "A constructor", Named: "The constructor of",
		Advice: "No element exists yet. Work from the parameters, and return the values and children.",
	}
	LedgerFunction = &Role{
		Rights: Read | Conceal, Any: "A ledger function", Named: "The ledger function",
		Advice: "A ledger function only reads, and returns the derived value. Move this to an action.",
	}
	Invariant = &Role{
		Rights: Read | Conceal, Any: "An invariant", Named: "The invariant",
		Advice: "An invariant only reads, and returns true or false. Move this to an action.",
	}
	Options = &Role{
		Rights: Read | Follow | Conceal, Any: "An option function", Named: "The option function",
		Advice: "An option function only reads, and returns the options. Move this to the action or the constructor.",
	}
	Summary = &Role{
		Rights: Report | Refuse, Any: "A summary", Named: "The summary",
		Advice: "A summary works from its parameters and the tables, and returns a sentence or refuses.",
	}
	Migration = &Role{
		Any: "A migration", Named: "A migration of",
		Advice: "Work from the old values that migrate receives, and return the new ones.",
	}
)

// Lacks returns the first right that a binding needs and the role does not have, or 0.
func (r *Role) Lacks(b *Binding) Right {
	missing := b.Needs &^ r.Rights
	return missing & -missing
}
