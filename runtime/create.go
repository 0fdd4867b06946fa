package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime/internal/sandbox"
)

// A Creation asks for a new element. Every part may be left out.
type Creation struct {
	Framework string // by default the rulebook's entry
	Preset    string
	// Parameters are laid over the preset's, and those over the defaults. A rolled one that has no value is rolled.
	Parameters map[string]any
	Dice       dice.Source  // by default cryptographic
	Shuffle    dice.Source  // for dice.shuffle; by default Dice
	Console    func(string) // hears console.log
}

// Create constructs an element. The entry holds its inputs and its rolls, even after an error.
func (r *Rulebook) Create(c Creation) (*Tree, ledger.Entry, error) {
	entry := ledger.Entry{Element: ledger.Root, Framework: cmp.Or(c.Framework, r.model.Entry)}
	k, preset, err := r.start(c)
	if err != nil {
		return nil, entry, err
	}
	inputs, misfits := r.model.Arguments(k.form.fixed, c.Parameters, preset, nil)
	if len(misfits) > 0 {
		return nil, entry, misfits[0]
	}
	entry.Inputs, entry.SecretInputs = inputs, k.secretInputs
	r.reach(PresetPart, k.ID, c.Preset)
	t := r.newTree()
	err = t.transact(sandbox.Budget, func(r *run) (err error) {
		r.dice, r.shuffle, r.console = c.Dice, c.Shuffle, c.Console
		t.root, err = r.construct(k, inputs, place{tree: t})
		r.noteDice(&entry)
		if err != nil {
			return err
		}
		if err := r.checkBytes(); err != nil {
			return err
		}
		return r.settle()
	})
	if err != nil {
		return nil, entry, err
	}
	return t, entry, nil
}

// start finds the Framework of a creation, and the parameters of its preset.
func (r *Rulebook) start(c Creation) (*kind, map[string]any, error) {
	k, fault := r.kind(cmp.Or(c.Framework, r.model.Entry))
	if fault != nil {
		return nil, nil, fault.unknown()
	}
	preset, fault := k.preset(c.Preset)
	if fault != nil {
		return nil, nil, fault.unknown()
	}
	return k, preset, nil
}

func (k *kind) preset(id string) (map[string]any, *Fault) {
	if id == "" {
		return nil, nil
	}
	if p := k.Preset(id); p != nil {
		return p.Parameters, nil
	}
	return nil, faultf(rulebook.CodeUnknownPreset, "The Framework %s has no preset %s.", k.ID, rulebook.Quote(id)).
		suggest(id, k.PresetIDs())
}

func (r *run) construct(k *kind, inputs ledger.Object, at place) (*node, error) {
	isAsked := r.actor == nil && at.parent == nil
	if err := r.rollInputs(&k.form, inputs, isAsked); err != nil {
		return nil, reachedFrom(err, k.construct)
	}
	if err := r.judge(k, &k.form, inputs, nil); err != nil {
		return nil, err
	}
	result, err := r.call(rights{role: binding.Constructor, secretly: r.secretly}, k.construct, arguments(nil, inputs)...)
	if err != nil {
		return nil, err
	}
	returned, _ := result.(ledger.Object)
	values, children := result, any(nil)
	if k.Wrapped {
		values, _ = returned.Get("values")
		children, _ = returned.Get("children")
	}
	object, ok := values.(ledger.Object)
	if !ok {
		return nil, faultf(codeBadResult, "The constructor of %s must return its values as an object, not %s.",
			k.ID, rulebook.Quote(values)).in(k.construct)
	}
	for name := range k.Starts.All() {
		if _, returned := object.Get(name); returned {
			return nil, faultf(codeBadResult, "The constructor of %s returns %s, which is a field of the trait %s.",
				k.ID, name, k.Lender(name)).in(k.construct).advise("Leave it out: the trait gives its starting value.")
		}
	}
	stored, mismatch := k.arrange(object)
	if mismatch != nil {
		return nil, mistyped(codeBadResult, "In what the constructor returns, "+k.ID, mismatch).in(k.construct).
			advise("Make the returned values and the declared return type agree.")
	}
	n, err := r.newNode(at.tree.next, k, stored, at)
	if err == nil {
		err = r.constructBelow(n, children)
	}
	return n, reachedFrom(err, k.construct)
}

// reachedFrom adds a function to the stack of a fault that came about after it returned.
func reachedFrom(err error, fn function) error {
	switch cause := err.(type) { //nolint:errorlint // the outermost error is the one to extend
	case *Fault:
		return cause.in(fn)
	case *sandbox.Abort:
		cause.Offsets = append(cause.Offsets, fn.offset)
	}
	return err
}

func arguments(args []any, inputs ledger.Object) []any {
	args = slices.Grow(args, len(inputs))
	for _, input := range inputs {
		args = append(args, input.Value)
	}
	return args
}

func (r *run) constructBelow(n *node, returned any) error {
	k := n.kind
	children, ok := returned.(ledger.Object)
	if !ok && returned != nil {
		return faultf(rulebook.CodeBadChild, "The children of %s must be an object, with a key for each slot.", k.ID)
	}
	holders := slices.Concat(k.ChildFrameworks.Keys(), k.Collections.Keys())
	for name := range children.All() {
		if !slices.Contains(holders, name) {
			return faultf(rulebook.CodeBadChild,
				"The Framework %s has no slot or collection %s.", k.ID, rulebook.Quote(name)).suggest(name, holders)
		}
	}
	for slot := range k.ChildFrameworks.All() {
		link, _ := children.Get(slot)
		child, err := r.constructLinked(n, slot, link)
		if err != nil {
			return err
		}
		n.slots = append(n.slots, child)
	}
	for i, name := range k.Collections.Keys() {
		given, _ := children.Get(name)
		links, ok := given.([]any)
		if !ok && given != nil {
			return faultf(rulebook.CodeBadChild,
				"The collection %s starts from an array of { framework, params }, not from %s.", name, rulebook.Quote(given))
		}
		for _, link := range links {
			if err := n.hasRoom(i); err != nil {
				return err
			}
			member, err := r.constructLinked(n, name, link)
			if err != nil {
				return err
			}
			n.collections[i].members = append(n.collections[i].members, member)
		}
	}
	return nil
}

func (r *run) constructLinked(parent *node, holder string, link any) (*node, error) {
	object, _ := link.(ledger.Object)
	framework, _ := object.Get("framework")
	params, _ := object.Get("params")
	id, ok := framework.(string)
	if !ok || slices.ContainsFunc(object, func(m ledger.Member) bool { return m.Key != "framework" && m.Key != "params" }) {
		return nil, faultf(rulebook.CodeBadChild,
			"The constructor of %s must return { framework, params } for its child %s, not %s.",
			parent.kind.ID, holder, rulebook.Quote(link))
	}
	return r.constructChild(parent, holder, id, params)
}

func (r *run) constructChild(parent *node, holder, framework string, params any) (*node, error) {
	k, fault := r.tree.book.childKind(parent.kind, holder, framework)
	if fault != nil {
		return nil, fault
	}
	return r.constructFrom(k, params, parent.inside(holder))
}

// constructFrom takes params as an object of inputs or as a preset's id.
func (r *run) constructFrom(k *kind, params any, at place) (*node, error) {
	holder := cmp.Or(at.holder, "ledger.create")
	var given, preset map[string]any
	var fault *Fault
	switch params := params.(type) {
	case nil:
	case ledger.Object:
		given = maps.Collect(params.All())
	case string:
		if preset, fault = k.preset(params); fault != nil {
			return nil, fault
		}
		r.tree.book.reach(PresetPart, k.ID, params)
	default:
		return nil, faultf(rulebook.CodeBadChild,
			"The params for %s must be an object of inputs or a preset's id, not %s.", holder, rulebook.Quote(params))
	}
	wrong := func(m *rulebook.Misfit) *Fault {
		return &Fault{Code: m.Code, Message: m.Message, Near: m.Near,
			Hint: fmt.Sprintf("The params for %s obey the inputs of the Framework %s.", holder, k.ID)}
	}
	inputs, misfits := r.model.Arguments(k.form.fixed, given, preset, nil)
	if len(misfits) > 0 {
		return nil, wrong(misfits[0])
	}
	n, err := r.construct(k, inputs, at)
	if misfit, ok := errors.AsType[*rulebook.Misfit](err); ok {
		return nil, wrong(misfit)
	}
	return n, err
}

// childKind finds a Framework, if the owner's slot or collection may hold it.
func (r *Rulebook) childKind(owner *kind, holder, framework string) (*kind, *Fault) {
	var allowed []string
	if id, ok := owner.ChildFrameworks.Get(holder); ok {
		allowed = []string{id}
	} else if c, ok := owner.Collections.Get(holder); ok {
		allowed = c.Frameworks
	}
	if !slices.Contains(allowed, framework) {
		return nil, faultf(rulebook.CodeBadChild, "Invalid child Framework constraint: %s.", holder).
			suggest(framework, allowed).
			advise(fmt.Sprintf("It holds %s, not %s.", strings.Join(allowed, " or "), rulebook.Quote(framework)))
	}
	return r.kind(framework)
}

func (n *node) hasRoom(i int) error {
	declared := n.kind.Collections[i]
	if most := declared.Value.Max; most != nil && len(n.collections[i].members) >= *most {
		return noRoom(n.kind.Framework, declared.Key, *most)
	}
	return nil
}
