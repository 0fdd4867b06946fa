package sandbox

import (
	"strconv"
	"time"

	"github.com/dop251/goja"
)

const (
	watchdogSteps = 1 << 14 // between looks at the clock, so a short action never looks
	watchdogTime  = 5 * time.Second
)

// A meter counts the steps of one action.
type meter struct {
	used, budget int
	checkpoint   int       // the count past which the budget or the clock needs a look
	started      time.Time // at the first checkpoint
}

func newMeter(budget int) meter {
	return meter{budget: budget, checkpoint: min(budget, watchdogSteps)}
}

func (m *meter) check() *Abort {
	if m.used > m.budget {
		return &Abort{Code: CodeOverBudget, Message: "The rule ran past the budget of steps for one action.",
			Hint: "Look for a loop that never ends, or for work that is repeated on every turn of one."}
	}
	if m.started.IsZero() {
		m.started = time.Now()
	} else if time.Since(m.started) > watchdogTime {
		return &Abort{Code: CodeWatchdog, Message: "The rule was stopped after running for several seconds.",
			Hint: "The machine may be overloaded: try again."}
	}
	m.checkpoint = min(m.budget, m.used+watchdogSteps)
	return nil
}

// Used is the steps spent since Acquire.
func (vm *VM) Used() int { return vm.used }

// Charge spends steps on the host's own work. Its error is an [*Abort].
func (vm *VM) Charge(steps int) error {
	vm.used += steps
	if vm.used > vm.checkpoint {
		if abort := vm.check(); abort != nil {
			vm.discard = true
			return abort
		}
	}
	return nil
}

// charge spends steps from inside a call, and ends the call if they are not there.
func (vm *VM) charge(steps int) {
	vm.used += steps
	if vm.used > vm.checkpoint {
		vm.chargeSlowly()
	}
}

func (vm *VM) chargeSlowly() {
	if abort := vm.check(); abort != nil {
		vm.stop(abort)
	}
}

// chargeText pays for a text that is about to be made.
func (vm *VM) chargeText(length int) {
	vm.limitText(length)
	vm.charge(stepsText + length/charsCopied)
}

func (vm *VM) limitText(length int) {
	if length > maxText {
		vm.fault(CodeOverBudget, "A text grew past 250,000 characters.", "Look for a loop that keeps adding to it.")
	}
}

func (vm *VM) limitItems(length int) {
	if length > maxItems {
		vm.fault(CodeOverBudget, "An array grew past 250,000 items.",
			"Look for a loop that keeps adding to it, or a length that is wrong.")
	}
}

// chargeArray pays for an array that is about to be made.
func (vm *VM) chargeArray(length int) {
	vm.limitItems(length)
	vm.charge(stepsArray + length)
}

// frames counts the functions that are under way in the current Call.
func (vm *VM) frames() int { return vm.stack.calls() - vm.call.baseCalls }

// depth is frames, with allowance for their size and for some more slots.
func (vm *VM) depth(more int) int {
	return vm.frames() + (vm.stack.slots()+more-vm.call.baseSlots)/slotsPerFrame
}

// A ticker charges the steps that the name of a property gives. goja reads one much sooner than it calls a function.
type ticker struct{ view }

func (t *ticker) Get(name string) goja.Value {
	steps, _ := strconv.Atoi(name)
	t.vm.charge(steps)
	// The limit counts a tick as a call with one argument: a frame, and two more slots.
	if t.vm.depth(2)+1 > maxFrames {
		t.vm.tooDeep()
	}
	return goja.Null()
}

// nest counts a built-in that may call others. The caller lowers the count when it returns.
func (vm *VM) nest() {
	vm.call.nested++
	if vm.call.nested > maxNested {
		vm.tooDeep()
	}
}

func (vm *VM) tooDeep() {
	vm.fault(CodeOverBudget, "The rule went too deep: functions call one another, or a value holds itself, without end.",
		"Give the recursion a case that stops it, or use a loop.")
}

// chargeFrames pays for the depth at which the host may start another Call.
func (vm *VM) chargeFrames() {
	if frames := vm.depth(0) + vm.call.nested - freeFrames; frames > vm.call.paidFrames {
		vm.charge((frames - vm.call.paidFrames) * stepsFrame)
		vm.call.paidFrames = frames
	}
}
