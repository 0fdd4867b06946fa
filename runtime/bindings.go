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
	switch b.Name {
	case "element.var":
		return r.readCurrent(args[0].Element, args[1].Text)
	case "element.base":
		return r.readStored(args[0].Element, args[1].Text)
	case "element.child":
		return r.child(args[0].Element, args[1].Text)
	case "element.children":
		return r.children(args[0].Element, args[1].Text)
	case "element.refs":
		return r.refs(args[0].Element, args[1].Text)
	case "element.parent":
		return r.parent(args[0].Element)
	case "element.framework":
		return r.frameworkOf(args[0].Element)
	case "ledger.set":
		return sandbox.Undefined, r.setField(args[0].Element, args[1].Text, args[2].Value)
	case "ledger.add":
		return sandbox.Undefined, r.addToField(args[0].Element, args[1].Text, args[2].Value.(float64))
	case "ledger.attach":
		return r.attach(args[0].Element, args[1].Text, args[2].Text, args[3].Value)
	case "ledger.detach":
		return sandbox.Undefined, r.detach(args[0].Element)
	case "ledger.move":
		return r.move(args[0].Element, args[1].Element, args[2].Text)
	case "ledger.setRefs":
		return sandbox.Undefined, r.setRefs(args[0].Element, args[1].Text, args[2].Value)
	case "ledger.create":
		return r.createSheet(args[0].Text, args[1].Value)
	case "ledger.remove":
		return sandbox.Undefined, r.removeSheet(args[0].Element)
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
