package sandbox

// Budget is the steps of one action.
const Budget = 2_000_000

// A Function is an exported function of a Program, valid in each of its VMs.
type Function int

// A Program is a script that is checked and compiled.
type Program struct{}

// A VM runs the calls of one action.
type VM struct{}

// Compile checks a script and evaluates its top level.
func Compile(script string, tables Tables) (*Program, []Problem) {
	return nil, []Problem{{Offset: -1, Message: "The sandbox cannot run rules yet."}}
}

// Function finds an export.
func (p *Program) Function(key string) (Function, bool) { return 0, false }

// Acquire lends a VM.
func (p *Program) Acquire(host Host, budget int) *VM { return &VM{} }

// Release ends the loan.
func (vm *VM) Release() {}

// Call runs a function.
func (vm *VM) Call(f Function, args ...any) (any, error) {
	return nil, &Abort{Message: "The sandbox cannot run rules yet."}
}

// Used is the steps spent since Acquire.
func (vm *VM) Used() int { return 0 }

// Charge spends steps on the host's work.
func (vm *VM) Charge(steps int) error { return nil }
