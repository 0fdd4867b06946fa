package sandbox

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/dop251/goja"

	"fabled.example/fabledc/ledger"
)

// stepsBinding is the price of reaching the host, which charges for its own work.
const stepsBinding = 2

func bindingOwners() []*owner {
	return []*owner{
		{name: "element", methods: []method{
			inAction("element.var", request.current), inAction("element.base", request.base),
			inAction("element.child", request.child), inAction("element.children", request.children),
			inAction("element.parent", request.parent), inAction("element.framework", request.framework),
		}},
		{name: "ledger", methods: []method{
			inAction("ledger.set", request.set), inAction("ledger.add", request.add),
			inAction("ledger.attach", request.attach), inAction("ledger.detach", request.detach),
		}},
		{name: "dice", methods: []method{inAction("dice.roll", request.roll), inAction("dice.faces", request.faces)}},
		{name: "table", methods: []method{
			anywhere("table.get", request.tableGet), anywhere("table.has", request.tableHas),
			anywhere("table.rows", request.tableRows), inAction("table.roll", request.tableRoll),
		}},
		{name: "console", methods: []method{anywhere("console.log", request.log)}},
		{name: "refuse", call: inAction("refuse", request.refuse).run},
		{name: "report", call: inAction("report", request.report).run},
	}
}

// A request is one call of a binding.
type request struct {
	vm        *VM
	name      string
	arguments []goja.Value
}

// anywhere makes a binding that the top level of a file may use too.
func anywhere(name string, run func(request) goja.Value) method { return binding(name, run, false) }

func inAction(name string, run func(request) goja.Value) method { return binding(name, run, true) }

func binding(name string, run func(request) goja.Value, needsHost bool) method {
	return method{names: name[strings.IndexByte(name, '.')+1:], run: func(vm *VM, c goja.FunctionCall, _ native) goja.Value {
		if needsHost && vm.host == nil {
			vm.fault(codeKeptState, outsideAction(name), hintTopLevel)
		}
		vm.charge(stepsBinding)
		return orUndefined(run(request{vm, name, c.Arguments}))
	}}
}

func (r request) argument(i int) goja.Value {
	if i < len(r.arguments) {
		return r.arguments[i]
	}
	return goja.Undefined()
}

func (r request) mismatch(i int, want string) {
	r.vm.mismatch(fmt.Sprintf("The %s argument of %s", [...]string{"first", "second", "third", "fourth"}[i], r.name), want, r.argument(i))
}

// element reads the first argument.
func (r request) element() ledger.ID {
	o, _ := r.argument(0).(*goja.Object)
	if o == nil || o != r.vm.lastRef && o.ExportType() != reflect.TypeFor[*ref]() {
		r.mismatch(0, "an element, such as self")
	}
	return r.vm.idOf(o)
}

func (r request) text(i int, want string) string {
	s, ok := r.argument(i).(goja.String)
	if !ok {
		r.mismatch(i, want)
	}
	r.vm.charge(s.Length() / charsCopied)
	return s.String()
}

func (r request) field() string { return r.text(1, "the name of a field") }

func (r request) value(value any, err error) goja.Value {
	r.vm.answered(err)
	return r.vm.copyIn(value)
}

func (r request) reference(id ledger.ID, err error) goja.Value {
	r.vm.answered(err)
	return r.vm.refTo(id)
}

func (r request) done(err error) goja.Value {
	r.vm.answered(err)
	return nil
}

func (r request) current() goja.Value {
	r.vm.chargeFrames()
	return r.value(r.vm.host.Var(r.element(), r.field()))
}

func (r request) base() goja.Value { return r.value(r.vm.host.Base(r.element(), r.field())) }

func (r request) child() goja.Value {
	return r.reference(r.vm.host.Child(r.element(), r.text(1, "the name of a slot")))
}

func (r request) children() goja.Value {
	ids, err := r.vm.host.Children(r.element(), r.text(1, "the name of a collection"))
	r.vm.answered(err)
	r.vm.chargeArray(len(ids))
	refs := make([]any, len(ids))
	for i, id := range ids {
		refs[i] = r.vm.refTo(id)
	}
	return r.vm.rt.NewArray(refs...)
}

func (r request) parent() goja.Value    { return r.reference(r.vm.host.Parent(r.element())) }
func (r request) framework() goja.Value { return r.value(r.vm.host.Framework(r.element())) }

func (r request) set() goja.Value {
	id, field := r.element(), r.field()
	if goja.IsUndefined(r.argument(2)) {
		r.mismatch(2, "the value to store")
	}
	return r.done(r.vm.host.Set(id, field, r.vm.copyOut(r.argument(2), "The value for ledger.set")))
}

func (r request) add() goja.Value {
	id, field := r.element(), r.field()
	if !goja.IsNumber(r.argument(2)) {
		r.mismatch(2, "a number")
	}
	return r.done(r.vm.host.Add(id, field, r.argument(2).ToFloat()))
}

func (r request) attach() goja.Value {
	id, collection, framework := r.element(), r.text(1, "the name of a collection"), r.text(2, "the id of a Framework")
	return r.reference(r.vm.host.Attach(id, collection, framework, r.vm.copyOut(r.argument(3), "The parameters for ledger.attach")))
}

func (r request) detach() goja.Value { return r.done(r.vm.host.Detach(r.element())) }

const wantDice = `a dice expression, such as "2d6"`

func (r request) roll() goja.Value  { return r.value(r.vm.host.Roll(r.text(0, wantDice))) }
func (r request) faces() goja.Value { return r.value(r.vm.host.Faces(r.text(0, wantDice))) }

func (r request) refuse() goja.Value {
	err := r.vm.host.Refuse(r.text(0, "a text for the player"))
	r.vm.call.refused = true
	return r.done(err)
}

func (r request) report() goja.Value {
	template := r.text(0, "a text")
	var values ledger.Object
	if given := r.argument(1); !goja.IsUndefined(given) {
		if r.vm.as(kindObject, given) == nil {
			r.mismatch(1, "an object, such as { damage }")
		}
		values = r.vm.copyOut(given, "The values for report").(ledger.Object)
	}
	return r.done(r.vm.host.Report(template, values))
}

// log costs the same whether or not the host shows it.
func (r request) log() goja.Value {
	c := copier{vm: r.vm, lenient: true}
	values := make([]any, len(r.arguments))
	for i, argument := range r.arguments {
		values[i] = c.copy(argument)
	}
	if r.vm.charge(len(values)); r.vm.host != nil {
		r.vm.host.Log(values)
	}
	return nil
}

// A ref is an ElementRef as a rule holds it. Only the sandbox can make one.
type ref struct {
	view
	id ledger.ID
}

func (r *ref) Get(name string) goja.Value         { r.vm.misuseRef(name); return nil }
func (r *ref) Set(name string, _ goja.Value) bool { r.vm.misuseRef(name); return false }

func (vm *VM) misuseRef(field string) {
	vm.fault(codeBadValue, "An element has no properties: its fields are reached through element and ledger.",
		fmt.Sprintf("Read a field with element.var(self, %[1]q), and write it with ledger.set(self, %[1]q, value).", shorten(field)))
}

// refTo gives the one object for an element, or null for 0.
func (vm *VM) refTo(id ledger.ID) goja.Value {
	if id == 0 {
		return goja.Null()
	}
	if vm.lastRef == nil || vm.lastID != id {
		o := vm.refs[id]
		if o == nil {
			o = vm.rt.NewDynamicObject(&ref{view{vm}, id})
			vm.refs[id] = o
		}
		vm.lastRef, vm.lastID = o, id
	}
	return vm.lastRef
}

func (vm *VM) idOf(o *goja.Object) ledger.ID {
	if o != vm.lastRef {
		vm.lastRef, vm.lastID = o, o.Export().(*ref).id
	}
	return vm.lastID
}
