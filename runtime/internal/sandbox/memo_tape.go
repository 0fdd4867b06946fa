package sandbox

import (
	"slices"

	"fabled.example/fabledc/internal/binding"
)

// A tape takes one call through a Memo. It first follows the known moves. If those run out, the engine
// runs the rule from its start: the tape repeats the answers that the Host has given, and records the moves after them.
type tape struct {
	vm    *VM
	known *moves
	key   memoKey // of the latest answer

	answers  []answer
	repeated int   // how many of those the engine has had
	end      *fork // where the next move belongs; nil if no more are recorded
	since    int   // the VM's steps at the latest answer
	args     [2]Arg
}

type answer struct {
	value any
	err   error
	used  int // the VM's steps when it was given
}

// pushTape reuses the memory of earlier tapes.
func (vm *VM) pushTape(known *moves) *tape {
	if vm.tapesInUse == len(vm.tapes) {
		vm.tapes = append(vm.tapes, &tape{vm: vm})
	}
	t := vm.tapes[vm.tapesInUse]
	vm.tapesInUse++
	t.known, t.repeated, t.end, t.key.elements = known, 0, nil, t.key.elements[:0]
	return t
}

func (vm *VM) popTape() {
	vm.tapesInUse--
	t := vm.tapes[vm.tapesInUse]
	clear(t.answers)
	t.answers, t.known, t.end = t.answers[:0], nil, nil
}

// follow makes the known moves of a call, and returns the last if it gets that far.
func (t *tape) follow(f Function, args []any) *move {
	if !t.key.setList(args) {
		return nil
	}
	vm := t.vm
	for at := &t.known.first[f]; ; {
		var m *move
		m, t.end = t.known.find(at, t.key.bytes)
		if m == nil || vm.used+m.steps > vm.budget { // only the engine can say where the steps run out
			return nil
		}
		vm.used += m.steps
		if m.binding == nil {
			return m
		}
		value, err := vm.host.Call(m.binding, t.argsOf(m))
		t.answers = append(t.answers, answer{value, err, vm.used})
		if err != nil || !t.key.set(value) {
			return nil
		}
		at = &m.next
	}
}

func (t *tape) argsOf(m *move) []Arg {
	args := t.args[:len(m.binding.Params)]
	for i := range args {
		if m.binding.Params[i].Kind == binding.Element {
			args[i] = Arg{Element: t.key.elements[m.element]}
		} else {
			args[i] = Arg{Text: m.text}
		}
	}
	return args
}

// ask stands between the engine and the Host.
func (t *tape) ask(b *binding.Binding, args []Arg) (any, error) {
	vm := t.vm
	if looksIntoTables(b) {
		return vm.host.Call(b, args)
	}
	if t.repeated < len(t.answers) {
		given := t.answers[t.repeated]
		t.repeated++
		vm.used, t.since = given.used, given.used
		return given.value, given.err
	}
	m := t.recordCall(b, args)
	value, err := vm.host.Call(b, args)
	t.since = vm.used
	if m != nil && err == nil && t.key.set(value) {
		_, t.end = t.known.find(&m.next, t.key.bytes)
	}
	return value, err
}

// looksIntoTables reports a binding that has no effect, and whose answer never changes.
func looksIntoTables(b *binding.Binding) bool {
	return b.Needs == 0 && b.Params[0].Kind != binding.Printed
}

// recordCall gives up on a binding that takes more than an element and a text.
func (t *tape) recordCall(b *binding.Binding, args []Arg) *move {
	if t.end == nil {
		return nil
	}
	m, rest := &move{binding: b}, b.Params
	if len(rest) > 0 && rest[0].Kind == binding.Element {
		m.element, rest = slices.Index(t.key.elements, args[0].Element), rest[1:]
	}
	if len(rest) == 1 && rest[0].Kind == binding.Text {
		m.text, rest = args[len(args)-1].Text, nil
	}
	if len(rest) > 0 {
		t.end = nil
		return nil
	}
	m.after = string(t.key.bytes)
	return t.record(m, len(m.text))
}

// recordResult leaves out one that holds an element, which would be another in the next call.
func (t *tape) recordResult(result any) {
	if t.end == nil {
		return
	}
	m := &move{after: string(t.key.bytes)}
	t.key.elements = t.key.elements[:0]
	if t.key.set(result) && len(t.key.elements) == 0 {
		m.result = clone(result)
		t.record(m, bytesPerKeyByte*len(t.key.bytes))
	}
}

// record adds a move that holds that many bytes. It returns nil if there is no room, or another call got there first.
func (t *tape) record(m *move, bytes int) *move {
	end := t.end
	t.end, m.steps = nil, t.vm.used-t.since
	if t.known.isFull() || !end.CompareAndSwap(nil, m) {
		return nil
	}
	t.known.bytes.Add(int64(bytesPerMove + len(m.after) + bytes))
	return m
}
