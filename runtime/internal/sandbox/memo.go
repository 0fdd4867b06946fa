package sandbox

import (
	"hash/maphash"
	"sync/atomic"

	"fabled.example/fabledc/internal/binding"
)

const (
	maxMemoBytes = 8 << 20   // past which a Memo starts afresh
	maxCallBytes = 128 << 10 // past which a call is not remembered
	bytesPerMove = 104
)

// A Memo remembers how calls went. A rule keeps no state, so what it does next follows from its
// arguments and from the Host's answers so far. A call that meets only known answers needs no engine.
//
// The zero Memo is ready, for one Program and for Hosts that have the same tables. It is safe for concurrent use.
type Memo struct{ current atomic.Pointer[moves] }

// moves is all that a Memo holds.
type moves struct {
	first []fork // of each Function, by its arguments
	seed  maphash.Seed
	bytes atomic.Int64
	seen  [4096]atomic.Uint32 // the hashes of some calls that were not kept
}

// A move is what a rule does after one answer: it spends steps, and then calls a binding or returns.
type move struct {
	after  string  // the key of that answer
	others [2]fork // the moves after other answers to the same question
	next   fork

	binding *binding.Binding // nil if it returns
	texts   [2]string        // its arguments of that kind
	value   any              // its argument of any other kind, or the result
	steps   int32

	// Elements are kept as their places among those that the call has met.
	elements     [2]uint8 // the binding's arguments of that kind
	holdsElement bool     // the value does
}

// A fork leads to the moves that follow one question, as a binary tree by the hash of each answer.
// It is set only once, so readers need no lock.
type fork = atomic.Pointer[move]

func (m *Memo) moves(p *Program) *moves {
	known := m.current.Load()
	if known == nil || known.isFull() {
		known = &moves{first: make([]fork, len(p.keys)), seed: maphash.MakeSeed()}
		m.current.Store(known)
	}
	return known
}

func (m *moves) isFull() bool { return m.bytes.Load() > maxMemoBytes }

// isRepeat notes a call by its answers, and guesses whether one with the same came lately.
func (m *moves) isRepeat(answers []byte) bool {
	hash := maphash.Bytes(m.seed, answers)
	return m.seen[hash%uint64(len(m.seen))].Swap(uint32(hash>>32)) == uint32(hash>>32)
}

// find returns the move after an answer, or else the empty fork where that move belongs.
func (m *moves) find(at *fork, answer []byte) (*move, *fork) {
	var hash uint64
	for found := at.Load(); found != nil; found = at.Load() {
		if found.after == string(answer) {
			return found, nil
		}
		if hash == 0 {
			hash = maphash.Bytes(m.seed, answer)
		}
		at, hash = &found.others[hash&1], hash>>1
	}
	return nil, at
}

// Recall is [VM.Call] with the help of a Memo. The Host hears the same calls, but for those that look into
// tables, and the result, the steps and any Abort are the same. Other calls may get the result and the bindings'
// arguments too, so those must not be changed.
func (vm *VM) Recall(memo *Memo, f Function, args ...any) (any, error) {
	if vm.broken != nil || vm.program.probes != nil {
		return vm.Call(f, args...)
	}
	t := vm.pushTape(memo.moves(vm.program))
	defer vm.popTape()
	start := vm.used
	last, err := t.follow(f, args)
	if last != nil {
		return t.valueOf(last), nil
	}
	if isRefusal(err) {
		return nil, err
	}
	vm.used, t.since = start, start
	result, err := vm.callWith(t, f, args)
	if err == nil && t.end != nil {
		t.recordValue(t.record(), result)
	}
	if err == nil || isRefusal(err) {
		t.keep()
	}
	return result, err
}
