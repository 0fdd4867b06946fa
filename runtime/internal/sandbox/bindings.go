package sandbox

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"fabled.example/fabledc/internal/binding"
)

// bindingOwners makes the globals through which rules call the bindings.
func bindingOwners() (owners []*owner) {
	for _, b := range binding.All {
		global, member := b.Path()
		i := slices.IndexFunc(owners, func(o *owner) bool { return o.name == global })
		if i < 0 {
			i = len(owners)
			owners = append(owners, &owner{name: global, needsRights: true})
		}
		o := owners[i]
		o.needsRights = o.needsRights && b.Needs != 0
		o.methods = append(o.methods, method{names: member})
	}
	return owners
}

// bound is what guarded makes of a binding, without the work on its arguments that only goja's own functions need.
func (vm *VM) bound(b *binding.Binding) native {
	return func(c goja.FunctionCall) goja.Value {
		vm.charge(1)
		vm.nest()
		result := vm.callBinding(b, c)
		vm.call.nested--
		return result
	}
}

// callBinding checks and copies the arguments, calls the host, and copies its result.
func (vm *VM) callBinding(b *binding.Binding, c goja.FunctionCall) goja.Value {
	if b.Needs != 0 && vm.loading {
		vm.fault(codeKeptState, outsideAction(b.Name), hintTopLevel)
	}
	vm.charge(stepsBinding)
	if b.Derives {
		vm.chargeFrames()
	}
	// The arguments are filled where they lie, as copying them would take longer than most bindings do.
	first := len(vm.hostArgs)
	vm.hostArgs = slices.Grow(vm.hostArgs, len(b.Params))[:first+len(b.Params)]
	args := vm.hostArgs[first:]
	for i := range args {
		if !vm.readArgument(&args[i], b, i, c.Arguments) {
			ordinal := [...]string{"first", "second", "third", "fourth"}[i]
			vm.mismatch(fmt.Sprintf("The %s argument of %s", ordinal, b.Name), b.Params[i].Want, c.Argument(i))
		}
	}
	var result any
	var err error
	if t := vm.call.tape; t != nil {
		result, err = t.ask(b, args)
	} else {
		result, err = vm.host.Call(b, args)
	}
	clear(vm.hostArgs[first:])
	vm.hostArgs = vm.hostArgs[:first]
	if err != nil {
		vm.failWith(err)
	}
	if _, none := result.(undefined); none {
		return goja.Undefined()
	}
	return vm.copyIn(result)
}

// readArgument fills an empty Arg, and reports whether argument i suits its parameter.
func (vm *VM) readArgument(arg *Arg, b *binding.Binding, i int, all []goja.Value) bool {
	param, given := &b.Params[i], goja.FunctionCall{Arguments: all}.Argument(i)
	if param.Optional && (goja.IsUndefined(given) || param.Kind == binding.Key && goja.IsNull(given)) {
		return true
	}
	switch param.Kind {
	case binding.Element:
		o, _ := given.(*goja.Object)
		arg.Element = vm.ids[o]
		return arg.Element != 0
	case binding.Text:
		if s, ok := given.(goja.String); ok {
			vm.charge(s.Length() / charsCopied)
			arg.Text = s.String()
			return true
		}
	case binding.Number:
		if goja.IsNumber(given) {
			arg.Value = vm.numberOut(given.ToFloat())
			return true
		}
	case binding.Key:
		if !isAbsent(given) && !isObject(vm, given) {
			arg.Value = vm.copyOut(given, "")
			return true
		}
	case binding.Data, binding.Object:
		if !goja.IsUndefined(given) && (param.Kind == binding.Data || vm.as(kindObject, given) != nil) {
			out := copier{vm: vm, subject: param.Subject, binding: b.Name}
			arg.Value = out.copy(given)
			return true
		}
	case binding.List:
		if vm.as(kindArray, given) != nil {
			arg.Value = opaque(vm.itemsOf(given))
			return true
		}
	case binding.Function:
		if isFunction(given) {
			body := vm.callback(given, goja.Undefined(), "")
			arg.Value = func() any { return body() }
			return true
		}
	case binding.Printed:
		arg.Value = vm.printable(all[min(i, len(all)):])
		return true
	}
	return false
}

// opaque lets the host hold a rule's own values, and hand them back as they are.
func opaque(values []goja.Value) []any {
	items := make([]any, len(values))
	for i, value := range values {
		items[i] = value
	}
	return items
}

// printable copies values for display, at the same price whether or not the host shows them.
func (vm *VM) printable(given []goja.Value) []any {
	out := copier{vm: vm, lenient: true}
	values := make([]any, len(given))
	for i, v := range given {
		values[i] = out.copy(v)
	}
	vm.charge(len(values))
	return values
}
