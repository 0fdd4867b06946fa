package sandbox

import (
	"fmt"
	"reflect"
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
		run := func(vm *VM, c goja.FunctionCall, _ native) goja.Value { return vm.callBinding(b, c) }
		if member == "" {
			o.call = run
		} else {
			o.methods = append(o.methods, method{names: member, run: run})
		}
	}
	return owners
}

// callBinding checks and copies the arguments, calls the host, and copies its result.
func (vm *VM) callBinding(b *binding.Binding, c goja.FunctionCall) goja.Value {
	if b.Needs != 0 && vm.loading {
		vm.fault(codeKeptState, outsideAction(b.Name), hintTopLevel)
	}
	vm.charge(b.Price)
	if b.Derives {
		vm.chargeFrames()
	}
	first := len(vm.hostArgs)
	for i := range b.Params {
		vm.hostArgs = append(vm.hostArgs, vm.readArgument(b, i, c))
	}
	result, err := vm.host.Call(b, vm.hostArgs[first:])
	clear(vm.hostArgs[first:])
	vm.hostArgs = vm.hostArgs[:first]
	if err != nil {
		vm.failWith(err)
	}
	if result == Undefined {
		return goja.Undefined()
	}
	return vm.copyIn(result)
}

// readArgument ends the call unless argument i suits its parameter.
func (vm *VM) readArgument(b *binding.Binding, i int, c goja.FunctionCall) Arg {
	param, given := &b.Params[i], c.Argument(i)
	if param.Optional && (goja.IsUndefined(given) || param.Kind == binding.Key && goja.IsNull(given)) {
		return Arg{}
	}
	switch param.Kind {
	case binding.Element:
		if o, ok := given.(*goja.Object); ok && (o == vm.lastRef || o.ExportType() == reflect.TypeFor[*ref]()) {
			return Arg{Element: vm.idOf(o)}
		}
	case binding.Text:
		if s, ok := given.(goja.String); ok {
			vm.charge(s.Length() / charsCopied)
			return Arg{Text: s.String()}
		}
	case binding.Number:
		if goja.IsNumber(given) {
			return Arg{Number: given.ToFloat()}
		}
	case binding.Key:
		if !isAbsent(given) && !isObject(vm, given) {
			return Arg{Value: vm.copyOut(given, "")}
		}
	case binding.Data, binding.Object:
		if !goja.IsUndefined(given) && (param.Kind == binding.Data || vm.as(kindObject, given) != nil) {
			out := copier{vm: vm, subject: param.Subject, binding: b.Name}
			return Arg{Value: out.copy(given)}
		}
	case binding.List:
		if vm.as(kindArray, given) != nil {
			return Arg{Value: opaque(vm.itemsOf(given))}
		}
	case binding.Function:
		if isFunction(given) {
			body := vm.callback(given, goja.Undefined(), "")
			return Arg{Value: func() any { return body() }}
		}
	case binding.Printed:
		return Arg{Value: vm.printable(c.Arguments[min(i, len(c.Arguments)):])}
	}
	ordinal := [...]string{"first", "second", "third", "fourth"}[i]
	vm.mismatch(fmt.Sprintf("The %s argument of %s", ordinal, b.Name), param.Want, given)
	return Arg{}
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
