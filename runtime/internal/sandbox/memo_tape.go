package sandbox

import (
	"slices"

	"fabled.example/fabledc/internal/binding"
)

// A tape takes one call through a Memo. It first follows the known moves. If those run out, the engine runs the
// rule from its start: the tape repeats the answers that the Host has given, and records the moves after them.
type tape struct {
	vm    *VM
	known *moves
	key   memoKey // of the latest answer

	answers  []answer
	repeated int // how many of those the engine has had
	since    int // the VM's steps at the latest answer
	args     [2]Arg

	end     *fork  // where the new moves belong; nil if they are not recorded
	moves   []move // the new ones
	keys    []byte // of the answers before those, end to end
	keyEnds []int
	bytes   int // that the Memo needs for them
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
	t.known, t.repeated, t.bytes, t.key.elements = known, 0, 0, t.key.elements[:0]
	return t
}

func (vm *VM) popTape() {
	vm.tapesInUse--
	t := vm.tapes[vm.tapesInUse]
	clear(t.answers)
	clear(t.moves)
	t.answers, t.moves, t.keys, t.keyEnds = t.answers[:0], t.moves[:0], t.keys[:0], t.keyEnds[:0]
	t.known, t.end = nil, nil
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
			args[i].Element, args[i].Text = t.key.elements[m.element], ""
		} else {
			args[i].Element, args[i].Text = 0, m.text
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
	if t.end != nil {
		t.recordCall(b, args)
	}
	value, err := vm.host.Call(b, args)
	t.since = vm.used
	if t.end != nil && !t.key.set(value) {
		t.end = nil
	}
	return value, err
}

// looksIntoTables reports a binding that has no effect, and whose answer never changes.
func looksIntoTables(b *binding.Binding) bool {
	return b.Needs == 0 && b.Params[0].Kind != binding.Printed
}

// recordCall gives up on a binding that takes more than an element and a text, and on a call that is very long.
func (t *tape) recordCall(b *binding.Binding, args []Arg) {
	m, rest := t.record(), b.Params
	m.binding = b
	if len(rest) > 0 && rest[0].Kind == binding.Element {
		m.element, rest = slices.Index(t.key.elements, args[0].Element), rest[1:]
	}
	if len(rest) == 1 && rest[0].Kind == binding.Text {
		m.text, rest = args[len(args)-1].Text, nil
	}
	t.bytes += len(m.text)
	if len(rest) > 0 || t.bytes > maxCallBytes {
		t.end = nil
	}
}

// record starts the move after the latest answer.
func (t *tape) record() *move {
	t.keys = append(t.keys, t.key.bytes...)
	t.keyEnds = append(t.keyEnds, len(t.keys))
	t.moves = append(t.moves, move{steps: t.vm.used - t.since})
	t.bytes += bytesPerMove + len(t.key.bytes)
	return &t.moves[len(t.moves)-1]
}

// keep adds the new moves to the Memo, in one piece of memory, unless another call got there first.
// It leaves out a call whose result holds an element, which would be another in the next call.
func (t *tape) keep(result any) {
	t.record().result = result
	t.key.elements = t.key.elements[:0]
	if !t.key.set(result) || len(t.key.elements) > 0 || t.known.isFull() {
		return
	}
	kept, keys, start := slices.Clone(t.moves), string(t.keys), 0
	for i, end := range t.keyEnds {
		kept[i].after, start = keys[start:end], end
		if i > 0 {
			kept[i-1].next.Store(&kept[i])
		}
	}
	if t.end.CompareAndSwap(nil, &kept[0]) {
		t.known.bytes.Add(int64(t.bytes + bytesPerKeyByte*len(t.key.bytes)))
	}
}
