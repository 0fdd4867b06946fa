package runtime

import (
	"strings"

	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// Call carries out a binding for the rule that is running.
func (r *run) Call(b *binding.Binding, args []sandbox.Arg) (any, error) {
	if right := r.role.Lacks(b); right != 0 {
		return nil, faultf(rulebook.CodeForbiddenCall, "%s may not %s.", r.role.Any, right).advise("Do that in an action.")
	}
	if r.secretly && b.Tells {
		return nil, faultf(rulebook.CodeSecretLeak,
			"%s cannot be called inside secretly, as all would see its effect.", b.Name).
			advise("Return what the table may know from secretly, and act on that outside it.")
	}
	n := r.element(args[0].Element) // unused where the first argument is no element
	switch b.Name {
	case "element.var":
		return r.readField(ReadCurrent, n, args[1].Text)
	case "element.base":
		return r.readField(ReadStored, n, args[1].Text)
	case "element.child":
		return n.child(args[1].Text)
	case "element.children":
		return r.children(n, args[1].Text)
	case "element.refs":
		return r.refs(n, args[1].Text)
	case "element.parent":
		return r.parent(n), nil
	case "element.framework":
		return n.kind.id, r.mayRead(n, ledger.Open, "Framework")
	case "ledger.set":
		return sandbox.Undefined, r.setField(n, args[1].Text, args[2].Value)
	case "ledger.add":
		return sandbox.Undefined, r.addToField(n, args[1].Text, args[2].Value.(float64))
	case "ledger.attach":
		return r.attach(n, args[1].Text, args[2].Text, args[3].Value)
	case "ledger.detach":
		return sandbox.Undefined, r.detach(n)
	case "ledger.move":
		return r.move(n, r.element(args[1].Element), args[2].Text)
	case "ledger.setRefs":
		return sandbox.Undefined, r.setRefs(n, args[1].Text, args[2].Value)
	case "ledger.create":
		return r.createSheet(args[0].Text, args[1].Value)
	case "ledger.remove":
		return sandbox.Undefined, r.removeSheet(n)
	case "dice.roll":
		return r.rollTotal(args[0].Text)
	case "dice.faces":
		return r.rollFaces(args[0].Text)
	case "dice.shuffle":
		return args[0].Value, r.shuffleItems(args[0].Value.([]any))
	case "table.roll":
		return r.rollTable(args[0].Text)
	case "secretly":
		return r.runSecretly(args[0].Value.(func() any)), nil
	case "refuse":
		return nil, r.refuse(args[0].Text, args[1].Value)
	case "report":
		values, _ := args[1].Value.(ledger.Object)
		return sandbox.Undefined, r.report(args[0].Text, values)
	case "console.log":
		r.print(args[0].Value.([]any))
		return sandbox.Undefined, nil
	}
	return r.tables.Call(b, args)
}

func (r *run) print(values []any) {
	if r.console == nil {
		return
	}
	parts := make([]string, len(values))
	for i, value := range values {
		parts[i] = rulebook.Show(value)
	}
	r.console(strings.Join(parts, " "))
}
