package sandbox

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"fabled.example/fabledc/internal/binding"
)

// An engine holds the parts of goja that the sandbox uses and rules cannot reach.
type engine struct {
	freeze, preventExtensions, isExtensible, values, get, set, source, splice, push, pop native

	objectProto, arrayProto, functionProto, errorProto *goja.Object

	globals   *goja.Object                  // goja's own
	keys      field                         // of a plain object
	items     field                         // of an array
	unwind    *goja.Exception               // thrown by stop; reusing it saves a stack trace
	dropStack goja.Callable                 // a call of it frees the stack
	iterators map[*goja.Object]*goja.Object // the metered prototype for each of goja's
}

// setUpGlobals strips the prototypes down to the allow-list, and returns the script's arguments.
//
// A rule has no way to a prototype: there is no constructor, __proto__ or Symbol, and
// the globals that it sees are made here. The functions that it can reach are frozen.
func (vm *VM) setUpGlobals() []goja.Value {
	e := &vm.engine
	e.globals = vm.rt.GlobalObject()
	original := func(owner, name string) native { return nativeOf(vm.original(owner).Get(name)) }
	e.freeze, e.isExtensible = original("Object", "freeze"), original("Object", "isExtensible")
	e.preventExtensions, e.values = original("Object", "preventExtensions"), original("Object", "values")
	e.push, e.pop = original("Array.prototype", "push"), original("Array.prototype", "pop")
	e.get, e.set = original("Reflect", "get"), original("Reflect", "set")
	e.source, e.splice = original("Function.prototype", "toString"), original("Array.prototype", "splice")
	e.objectProto, e.arrayProto = vm.original("Object.prototype"), vm.original("Array.prototype")
	e.functionProto, e.errorProto = vm.original("Function.prototype"), vm.rt.NewObject()
	e.keys, e.items = fieldOf(e.errorProto, "propNames"), fieldOf(vm.rt.NewArray(), "values")
	e.unwind = vm.rt.Try(func() { panic(goja.Null()) })
	e.dropStack, _ = goja.AssertFunction(e.functionProto)

	arguments := vm.guardValues()
	for _, name := range vm.program.globals {
		arguments = append(arguments, vm.global(name))
	}
	for _, o := range allowList().prototypes {
		vm.strip(o)
	}
	vm.meterIteration()
	vm.must(e.objectProto.SetSymbol(goja.SymToPrimitive, vm.rt.ToValue(func(c goja.FunctionCall) goja.Value {
		if c.Argument(0).String() != "string" {
			return vm.convertible(vm.primitive(c.This, false))
		}
		primitive := vm.primitive(c.This, true)
		vm.chargeConversion(primitive)
		return primitive
	})))
	vm.rt.SetGlobalObject(vm.rt.CreateObject(nil))
	return arguments
}

// original finds one of goja's globals, or its prototype. It gives nil if there is none.
func (vm *VM) original(name string) *goja.Object {
	global, isPrototype := strings.CutSuffix(name, ".prototype")
	o, _ := vm.engine.globals.Get(global).(*goja.Object)
	if o != nil && isPrototype {
		return o.Get("prototype").(*goja.Object)
	}
	return o
}

// strip leaves a prototype with nothing but guarded methods.
func (vm *VM) strip(o *owner) {
	prototype, allowed := vm.original(o.name), allowList().members[o.name]
	for _, name := range prototype.GetOwnPropertyNames() {
		if name != "length" && !slices.Contains(allowed, name) {
			vm.must(prototype.Delete(name))
		}
	}
	vm.install(prototype, prototype, o)
}

func (vm *VM) global(name string) goja.Value {
	o := allowList().globals[name]
	if b := binding.Find(name); b != nil { // such as refuse; see also [walker.callDirectly]
		return vm.freeze(vm.newFunction(vm.bound(b)))
	}
	if o == nil {
		return vm.engine.globals.Get(name)
	}
	source := vm.original(cmp.Or(o.from, name))
	global := vm.rt.NewObject()
	if o.call != nil {
		global = vm.newFunction(vm.guarded(&owner{}, name, method{run: o.call}, source))
	}
	if o.accepts != nil {
		isInstance := vm.rt.ToValue(func(c goja.FunctionCall) goja.Value { return vm.rt.ToValue(o.accepts(vm, c.Argument(0))) })
		const no = goja.FLAG_FALSE
		vm.must(global.DefineDataPropertySymbol(goja.SymHasInstance, isInstance, no, no, no))
	}
	for name := range strings.FieldsSeq(o.values) {
		value := source.Get(name)
		if name == "prototype" {
			value = vm.freeze(vm.rt.NewObject()) // which inherits enough for Object.prototype.hasOwnProperty.call(…)
		}
		vm.define(global, name, value)
	}
	vm.install(global, source, &owner{name: o.name, methods: o.methods})
	return vm.freeze(global)
}

func (vm *VM) install(target, source *goja.Object, o *owner) {
	for _, m := range o.methods {
		for name := range strings.FieldsSeq(m.names) {
			if b := binding.Find(o.name + "." + name); b != nil {
				vm.define(target, name, vm.global(b.Name))
				continue
			}
			original, _ := source.Get(name).(*goja.Object)
			vm.define(target, name, vm.freeze(vm.newFunction(vm.guarded(o, name, m, original))))
		}
	}
}

// define adds a property that loops and spreads do not see.
func (vm *VM) define(o *goja.Object, name string, value goja.Value) {
	vm.must(o.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// newFunction drops the name that goja takes from the Go function.
func (vm *VM) newFunction(f native) *goja.Object {
	function := vm.rt.ToValue(f).(*goja.Object)
	vm.must(function.Delete("name"))
	return function
}

func (vm *VM) freeze(o *goja.Object) *goja.Object {
	vm.engine.freeze(goja.FunctionCall{Arguments: []goja.Value{o}})
	return o
}

// guarded checks a built-in's receiver and arguments before it runs.
func (vm *VM) guarded(o *owner, name string, m method, function *goja.Object) native {
	var original native
	if function != nil && isFunction(function) {
		original = nativeOf(function)
	}
	accepts := o.accepts
	return func(c goja.FunctionCall) goja.Value {
		vm.charge(1)
		if accepts != nil && !accepts(vm, c.This) {
			vm.fault(codeBadValue, name+" does not work on "+vm.describe(c.This)+".",
				"Call it on the value that it belongs to, as in value."+name+"(…).")
		}
		if m.mutates && vm.isReadOnly(c.This.(*goja.Object)) {
			vm.refuseChange()
		}
		vm.nest()
		for i, argument := range c.Arguments {
			c.Arguments[i] = vm.normalized(argument)
		}
		if m.params != "" {
			vm.prepare(name, m.params, c)
		}
		result := m.run(vm, c, original)
		vm.call.nested--
		return result
	}
}

// prepare converts arguments in place, so that the original neither runs a rule's code for them nor parses text unpaid.
func (vm *VM) prepare(name, params string, c goja.FunctionCall) {
	letters, repeats := strings.CutSuffix(params, "*")
	if letters[0] == 'f' && !isFunction(c.Argument(0)) {
		vm.mismatch("The first argument of "+name, "a function", c.Argument(0))
	}
	for i, argument := range c.Arguments {
		if i >= len(letters) && !repeats {
			return
		}
		switch letter := letters[min(i, len(letters)-1)]; {
		case goja.IsUndefined(argument):
		case letter == 'n':
			c.Arguments[i] = vm.number(argument)
		case letter == 's':
			c.Arguments[i] = vm.text(argument)
		}
	}
}
