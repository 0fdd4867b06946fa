package sandbox

import (
	"cmp"
	"sync/atomic"

	"github.com/dop251/goja"
	"golang.org/x/text/collate"

	"fabled.example/fabledc/ledger"
)

// A native is a function as goja calls it. It reports a fault by panicking.
type native = func(goja.FunctionCall) goja.Value

// A VM runs the calls of one action, on one goroutine.
type VM struct {
	meter
	program *Program
	host    Host
	loading bool // the top level is running

	rt        *goja.Runtime
	engine    engine
	stack     stackGauge
	exports   *goja.Object
	functions []native     // each filled on first use
	arguments []goja.Value // a stack, to spare each call an allocation
	hostArgs  []Arg        // likewise

	tapes      []*tape
	tapesInUse int

	call       call
	held       held
	refs       map[ledger.ID]*goja.Object
	ids        map[*goja.Object]ledger.ID
	tableCache map[Table]*rows
	collator   *collate.Collator // made on first use

	smallNumbers [256]any

	inUse   atomic.Bool
	discard bool   // a fault may have left it in any state
	broken  *Abort // why no call can run
}

// A call is the state of the innermost Call.
type call struct {
	baseCalls, baseSlots int // the stack at its start
	nested               int
	paidFrames           int
	tape                 *tape
	abort                *Abort
	byHost               bool // the abort is the host's error, such as a refusal
}

// newVM evaluates the top level in a fresh engine, and freezes what it leaves.
func (p *Program) newVM() (vm *VM, problems []Problem) {
	vm = &VM{program: p, host: p.host, loading: true, meter: newMeter(p.loadBudget), rt: goja.New()}
	vm.refs, vm.ids, vm.tableCache = map[ledger.ID]*goja.Object{}, map[*goja.Object]ledger.ID{}, map[Table]*rows{}
	vm.stack = newStackGauge(vm.rt)
	arguments := vm.setUpGlobals()
	if p.probes != nil {
		arguments = append(arguments, vm.rt.ToValue(vm.hit))
	}
	abort := vm.run(func() {
		module, err := vm.rt.RunProgram(p.code)
		vm.must(err)
		kept := nativeOf(module)(goja.FunctionCall{This: goja.Undefined(), Arguments: arguments}).(*goja.Object)
		vm.exports = kept.GetIdx(0).(*goja.Object)
		problems = vm.freezeKept(kept)
	})
	vm.loading = false
	if abort == nil {
		return vm, problems
	}
	vm.broken = abort
	problem := Problem{Code: cmp.Or(abort.Code, codeBadValue), Offset: -1, Message: abort.Message, Hint: abort.Hint}
	if len(abort.Offsets) > 0 {
		problem.Offset = abort.Offsets[0]
	}
	if calls := len(abort.Offsets) - 1; calls > 1 { // the last is the script's own call
		problem.From = abort.Offsets[calls-1]
	}
	return vm, []Problem{problem}
}

// Call runs a function and copies its result; undefined comes back as nil. Its error is an [*Abort].
//
// The Host may call it again from a binding. The steps that a Call takes depend only
// on the function, its arguments and the Host's answers.
func (vm *VM) Call(f Function, args ...any) (any, error) { return vm.callWith(nil, f, args) }

// callWith has a tape, unless that is nil, stand between the function and the Host.
func (vm *VM) callWith(t *tape, f Function, args []any) (any, error) {
	if vm.broken != nil {
		return nil, vm.broken
	}
	var result any
	first, firstOfHost := len(vm.arguments), len(vm.hostArgs)
	abort := vm.run(func() {
		vm.call.tape = t
		vm.charge(stepsCall)
		for _, arg := range args {
			vm.arguments = append(vm.arguments, vm.copyIn(arg))
		}
		value := vm.function(f)(goja.FunctionCall{This: goja.Undefined(), Arguments: vm.arguments[first:]})
		result = vm.copyOut(value, "The function's result")
	})
	clear(vm.arguments[first:])
	clear(vm.hostArgs[firstOfHost:]) // an abort inside a binding's callback leaves some
	vm.arguments, vm.hostArgs = vm.arguments[:first], vm.hostArgs[:firstOfHost]
	if abort == nil {
		return result, nil
	}
	if offset := vm.program.Offset(f); len(abort.Offsets) == 0 && offset >= 0 && !abort.Refused {
		abort.Offsets = []int{offset}
	}
	return nil, abort
}

func (vm *VM) function(f Function) native {
	if vm.functions == nil {
		vm.functions = make([]native, len(vm.program.keys))
	}
	if vm.functions[f] == nil {
		vm.functions[f] = nativeOf(vm.exports.Get(vm.program.keys[f]))
	}
	return vm.functions[f]
}

// run gives body a call state of its own, and turns any way it can fail into an Abort.
func (vm *VM) run(body func()) (abort *Abort) {
	outer := vm.call
	vm.call = call{baseCalls: vm.stack.calls(), baseSlots: vm.stack.slots()}
	defer func() {
		if cause := recover(); cause != nil {
			abort = crash(cause)
			vm.broken = abort
		}
		// The host's error unwinds the engine from a binding, where it is in good order, and all that
		// outlives a call is frozen. If a nested Call faulted, that has discarded the VM already.
		if abort != nil && !vm.call.byHost {
			vm.discard = true
		}
		vm.call = outer
	}()
	if exception := vm.rt.Try(body); exception != nil && vm.call.abort == nil {
		return vm.explain(exception)
	}
	return vm.call.abort
}

// forget drops what an idle VM must not keep alive.
func (vm *VM) forget() {
	const maxIdleRefs = 4096
	vm.host, vm.held = nil, held{}
	if len(vm.refs) > maxIdleRefs {
		clear(vm.refs)
		clear(vm.ids)
	}
	if vm.used > watchdogSteps {
		_, _ = vm.engine.dropStack(goja.Undefined())
	}
}

// nativeOf gives a function's own entry point, which is far cheaper to call than a [goja.Callable].
func nativeOf(function goja.Value) native { return function.Export().(native) }
