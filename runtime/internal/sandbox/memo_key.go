package sandbox

import (
	"encoding/binary"
	"math"
	"slices"

	"fabled.example/fabledc/ledger"
)

const (
	// A call is not remembered past a longer answer, or past more elements.
	maxKeyBytes    = 4096
	maxKeyElements = 128

	bytesPerKeyByte = 3 // what a value takes in memory, for each byte of its key
)

// A memoKey spells answers so that two are the same only if no rule can tell them apart. As a rule can only
// compare elements, each is spelt by the order in which the call met it. So like things on any sheet share their moves.
type memoKey struct {
	bytes    []byte
	elements []ledger.ID

	holdsElement bool // the latest value does
}

// set spells a value, and reports whether it could.
func (k *memoKey) set(value any) bool {
	k.bytes, k.holdsElement = k.bytes[:0], false
	return k.add(value)
}

func (k *memoKey) add(value any) bool {
	switch v := value.(type) {
	case nil:
		return k.mark('0', 0)
	case undefined:
		return k.mark('u', 0)
	case bool:
		if v {
			return k.mark('b', 1)
		}
		return k.mark('b', 0)
	case float64:
		k.bytes = binary.LittleEndian.AppendUint64(append(k.bytes, 'n'), math.Float64bits(v))
		return len(k.bytes) <= maxKeyBytes
	case string:
		return k.addText(v)
	case ledger.ID:
		return k.addElement(v)
	case []ledger.ID:
		return k.mark('E', len(v)) && !slices.ContainsFunc(v, func(id ledger.ID) bool { return !k.addElement(id) })
	case []any:
		return k.addList(v)
	case ledger.Object:
		return k.mark('o', len(v)) &&
			!slices.ContainsFunc(v, func(m ledger.Member) bool { return !k.addText(m.Key) || !k.add(m.Value) })
	case Row: // of the table that the question named
		return k.mark('r', v.Index)
	}
	return false
}

// mark starts a value with its kind and a number.
func (k *memoKey) mark(kind byte, number int) bool {
	k.bytes = binary.AppendUvarint(append(k.bytes, kind), uint64(number))
	return len(k.bytes) <= maxKeyBytes
}

func (k *memoKey) addText(text string) bool {
	if !k.mark('t', len(text)) || len(k.bytes)+len(text) > maxKeyBytes {
		return false
	}
	k.bytes = append(k.bytes, text...)
	return true
}

func (k *memoKey) addList(values []any) bool {
	return k.mark('l', len(values)) && !slices.ContainsFunc(values, func(item any) bool { return !k.add(item) })
}

func (k *memoKey) addElement(id ledger.ID) bool {
	if id == 0 {
		return k.add(nil)
	}
	i := slices.Index(k.elements, id)
	if i < 0 {
		i = len(k.elements)
		k.elements = append(k.elements, id)
	}
	k.holdsElement = true
	return i < maxKeyElements && k.mark('e', i)
}

// placeOf is for an element that the call has met, as is every one that its rule holds.
func (k *memoKey) placeOf(id ledger.ID) ledger.ID { return ledger.ID(slices.Index(k.elements, id)) }

// replaceElements copies a value.
func replaceElements(value any, replace func(ledger.ID) ledger.ID) any {
	switch v := value.(type) {
	case ledger.ID:
		return replace(v)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = replaceElements(item, replace)
		}
		return items
	case ledger.Object:
		members := slices.Clone(v)
		for i := range members {
			members[i].Value = replaceElements(members[i].Value, replace)
		}
		return members
	}
	return value
}
