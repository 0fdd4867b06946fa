package sandbox

import (
	"slices"

	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/ledger"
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
	args     [4]Arg

	end     *fork  // where the new moves belong; nil if they are not recorded
	moves   []move // the new ones
	keys    []byte // of the answers before those, end to end
	keyEnds []int
	bytes   int  // that the Memo needs for them
	writes  bool // one of them does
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
	t.known, t.end, t.writes = nil, nil, false
}

// follow makes the known moves of a call. It returns the last if it gets that far, and any error of the Host's.
func (t *tape) follow(f Function, args []any) (*move, error) {
	t.key.bytes = t.key.bytes[:0]
	if !t.key.addList(args) {
		return nil, nil
	}
	vm := t.vm
	for at := &t.known.first[f]; ; {
		var m *move
		m, t.end = t.known.find(at, t.key.bytes)
		if m == nil || vm.used+int(m.steps) > vm.budget { // only the engine can say where the steps run out
			return nil, nil
		}
		vm.used += int(m.steps)
		if m.binding == nil {
			return m, nil
		}
		value, err := vm.host.Call(m.binding, t.argsOf(m))
		t.answers = append(t.answers, answer{value, err, vm.used})
		if err != nil || !t.key.set(value) {
			return nil, err
		}
		at = &m.next
	}
}

func (t *tape) argsOf(m *move) []Arg {
	args, elements, texts := t.args[:len(m.binding.Params)], m.elements[:], m.texts[:]
	for i := range args {
		args[i] = Arg{}
		switch m.binding.Params[i].Kind {
		case binding.Element:
			args[i].Element, elements = t.key.elements[elements[0]], elements[1:]
		case binding.Text:
			args[i].Text, texts = texts[0], texts[1:]
		default:
			args[i].Value = t.valueOf(m)
		}
	}
	return args
}

func (t *tape) valueOf(m *move) any {
	if !m.holdsElement {
		return m.value
	}
	return replaceElements(m.value, func(place ledger.ID) ledger.ID { return t.key.elements[place] })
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

// recordCall gives up on a binding that takes a rule's own values or prints, and on a call that is very long.
func (t *tape) recordCall(b *binding.Binding, args []Arg) {
	m := t.record()
	m.binding, t.writes = b, t.writes || b.Needs&binding.Write != 0
	elements, texts := m.elements[:], m.texts[:]
	for i, arg := range args {
		switch b.Params[i].Kind {
		case binding.Element:
			elements[0], elements = uint8(t.key.placeOf(arg.Element)), elements[1:]
		case binding.Text:
			texts[0], texts = arg.Text, texts[1:]
			t.bytes += len(arg.Text)
		case binding.Number, binding.Data, binding.Object:
			t.recordValue(m, arg.Value)
		default:
			t.end = nil
		}
	}
	if t.bytes > maxCallBytes {
		t.end = nil
	}
}

// record starts the move after the latest answer.
func (t *tape) record() *move {
	t.keys = append(t.keys, t.key.bytes...)
	t.keyEnds = append(t.keyEnds, len(t.keys))
	t.moves = append(t.moves, move{steps: int32(t.vm.used - t.since)})
	t.bytes += bytesPerMove + len(t.key.bytes)
	return &t.moves[len(t.moves)-1]
}

// recordValue spells the value to learn its size, and gives up on one that is too large.
func (t *tape) recordValue(m *move, value any) {
	if !t.key.set(value) {
		t.end = nil
		return
	}
	t.bytes += bytesPerKeyByte * len(t.key.bytes)
	m.value, m.holdsElement = value, t.key.holdsElement
	if m.holdsElement {
		m.value = replaceElements(value, t.key.placeOf)
	}
}

// keep adds the new moves to the Memo, in one piece of memory, unless another call got there first.
// Most calls that write never come again, so those are kept only the second time.
func (t *tape) keep() {
	if t.end == nil || t.known.isFull() || t.writes && !t.known.isRepeat(t.keys) {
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
		t.known.bytes.Add(int64(t.bytes))
	}
}
