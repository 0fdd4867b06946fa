package runtime

import (
	"cmp"
	"strings"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// Call carries out a binding for the rule that is running.
func (r *run) Call(b *binding.Binding, args []sandbox.Arg) (any, error) {
	if right := r.role.Lacks(b); right != 0 {
		return nil, r.forbid(right)
	}
	switch b.Name {
	case "element.var":
		return r.Var(args[0].Element, args[1].Text)
	case "element.base":
		return r.Base(args[0].Element, args[1].Text)
	case "element.child":
		return r.Child(args[0].Element, args[1].Text)
	case "element.children":
		return r.Children(args[0].Element, args[1].Text)
	case "element.parent":
		return r.Parent(args[0].Element)
	case "element.framework":
		return r.Framework(args[0].Element)
	case "ledger.set":
		return sandbox.Undefined, r.Set(args[0].Element, args[1].Text, args[2].Value)
	case "ledger.add":
		return sandbox.Undefined, r.Add(args[0].Element, args[1].Text, args[2].Number)
	case "ledger.attach":
		return r.Attach(args[0].Element, args[1].Text, args[2].Text, args[3].Value)
	case "ledger.detach":
		return sandbox.Undefined, r.Detach(args[0].Element)
	case "dice.roll":
		return r.Roll(args[0].Text)
	case "dice.faces":
		return r.Faces(args[0].Text)
	case "table.roll":
		return r.TableRoll(args[0].Text)
	case "refuse":
		return nil, &Refusal{Message: diag.Printable(args[0].Text)}
	case "report":
		values, _ := args[1].Value.(ledger.Object)
		return sandbox.Undefined, r.Report(args[0].Text, values)
	case "console.log":
		r.Log(args[0].Value.([]any))
		return sandbox.Undefined, nil
	}
	return r.tables.Call(b, args)
}

func (r *run) forbid(right binding.Right) *Fault {
	deeds := map[binding.Right]string{binding.Read: "touch elements", binding.Roll: "roll dice", binding.Report: "report"}
	return faultf(rulebook.CodeForbiddenCall, "%s may not %s.", r.role.Any, cmp.Or(deeds[right], right.String())).
		advise("Do that in an action.")
}

func (r *run) writable(id ledger.ID) (*node, error) {
	n, err := r.tree.element(id)
	if err == nil && n.detached {
		err = faultf(rulebook.CodeBadWrite, "This %s has been detached, and can no longer be changed.", n.kind.ID).
			advise("Detach it last.")
	}
	return n, err
}

// field finds a field of the element that a rule passed.
func (r *run) field(id ledger.ID, name string) (*cell, error) {
	n, err := r.tree.element(id)
	if err != nil {
		return nil, err
	}
	c, fault := n.field(name)
	if fault != nil {
		return nil, fault
	}
	return c, nil
}

func (r *run) writableField(id ledger.ID, name string) (*cell, error) {
	if _, err := r.writable(id); err != nil {
		return nil, err
	}
	return r.field(id, name)
}

func (r *run) Var(id ledger.ID, field string) (any, error) {
	c, err := r.field(id, field)
	if err != nil {
		return nil, err
	}
	if r.trace != nil {
		r.trace(c.node.read(ReadCurrent, field, c.value, c.rules != nil))
	}
	return r.current(c)
}

func (r *run) Base(id ledger.ID, field string) (any, error) {
	c, err := r.field(id, field)
	if err != nil {
		return nil, err
	}
	if r.trace != nil {
		r.trace(c.node.read(ReadStored, field, c.stored, false))
	}
	if reader := r.reader(); reader != nil {
		c.storedReaders.add(reader)
	}
	return c.stored, nil
}

func (r *run) Child(id ledger.ID, slot string) (ledger.ID, error) {
	n, err := r.tree.element(id)
	if err != nil {
		return 0, err
	}
	i, fault := n.slot(slot)
	if fault != nil {
		return 0, fault
	}
	return n.slots[i].id, nil
}

func (r *run) Children(id ledger.ID, collection string) ([]ledger.ID, error) {
	n, err := r.tree.element(id)
	if err != nil {
		return nil, err
	}
	i, fault := n.collection(collection)
	if fault != nil {
		return nil, fault
	}
	c := &n.collections[i]
	if r.trace != nil {
		r.trace(n.read(ReadMembers, collection, float64(len(c.members)), false))
	}
	if reader := r.reader(); reader != nil {
		c.readers.add(reader)
	}
	ids := make([]ledger.ID, len(c.members))
	for i, member := range c.members {
		ids[i] = member.id
	}
	return ids, nil
}

func (r *run) Parent(id ledger.ID) (ledger.ID, error) {
	n, err := r.tree.element(id)
	if err != nil || n.parent == nil {
		r.aboveRoot = true
		return 0, err
	}
	return n.parent.id, nil
}

func (r *run) Framework(id ledger.ID) (string, error) {
	n, err := r.tree.element(id)
	if err != nil {
		return "", err
	}
	return n.kind.ID, nil
}

func (r *run) Set(id ledger.ID, field string, value any) error {
	c, err := r.writableField(id, field)
	if err != nil {
		return err
	}
	return r.set(c, value)
}

func (r *run) Add(id ledger.ID, field string, amount float64) error {
	c, err := r.writableField(id, field)
	if err != nil {
		return err
	}
	stored, ok := c.stored.(float64)
	if !ok {
		return faultf(rulebook.CodeBadWrite,
			"ledger.add needs a number to add to, and the field %s holds %s.", field, rulebook.Quote(c.stored)).
			advise("Use ledger.set.")
	}
	return r.set(c, stored+amount)
}

func (r *run) Attach(id ledger.ID, collection, framework string, params any) (ledger.ID, error) {
	n, err := r.writable(id)
	if err != nil {
		return 0, err
	}
	i, fault := n.collection(collection)
	if fault != nil {
		return 0, fault
	}
	if err := n.hasRoom(i); err != nil {
		return 0, err
	}
	member, err := r.constructChild(n, collection, framework, params)
	if err != nil {
		return 0, err
	}
	return member.id, r.move(ledger.Attach, member, len(n.collections[i].members))
}

func (r *run) Detach(id ledger.ID) error {
	n, err := r.writable(id)
	if err != nil {
		return err
	}
	c, index := n.membership()
	if c == nil {
		r.aboveRoot = r.aboveRoot || n.parent == nil
		return faultf(rulebook.CodeBadWrite,
			"Only a member of a collection can be detached, and this %s is in none.", n.kind.ID).
			advise("Where element.parent(self) is null, refuse() instead.")
	}
	return r.move(ledger.Detach, n, index)
}

func (r *run) Log(values []any) {
	if r.console == nil {
		return
	}
	parts := make([]string, len(values))
	for i, value := range values {
		parts[i] = rulebook.Show(value)
	}
	r.console(strings.Join(parts, " "))
}
