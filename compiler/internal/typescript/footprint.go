package typescript

import (
	"slices"
	"strings"
)

// A nameSet is a Bloom filter of names: two sets may seem to overlap where they do not.
type nameSet [32]uint64

func (s *nameSet) add(name string) {
	const fnvOffset, fnvPrime = 2166136261, 16777619
	hash := uint32(fnvOffset)
	for i := range len(name) {
		hash = (hash ^ uint32(name[i])) * fnvPrime
	}
	hash ^= hash >> 16
	s[hash/64%uint32(len(s))] |= 1 << (hash % 64)
}

func (s *nameSet) addAll(other *nameSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s *nameSet) overlaps(other *nameSet) bool {
	for i := range s {
		if s[i]&other[i] != 0 {
			return true
		}
	}
	return false
}

// A footprint is what decides whether files can share one top level.
type footprint struct {
	declared nameSet // values at the top level, imports included, and exports
	used     nameSet // every name in the text but those of imported values
}

func (fp *footprint) declare(name string) {
	fp.declared.add(name)
	fp.used.add(name)
}

// measure takes the footprint of a file whose declarations are read. It leaves out the names that can be aliased.
func (f *File) measure(tokens []token) {
	for i := range tokens {
		if t := &tokens[i]; t.kind == tokenName && !t.property {
			f.standalone = f.standalone || strings.IndexByte(t.text, '\\') >= 0 || strings.IndexByte(t.text, aliasMark) >= 0
			if s := f.symbols[t.text]; s == nil {
				f.used.add(t.text)
			} else {
				s.mentions++
			}
		}
	}
	f.standalone = f.standalone || strings.Contains(f.Source.Text, "\u2028") || strings.Contains(f.Source.Text, "\u2029")
	for name, s := range f.symbols {
		switch {
		case s.canAlias(name):
		case s.importsValue():
			f.bindings = append(f.bindings, name)
			f.declared.add(name)
		case s.value != nil || s.isEnum || s.link != nil:
			f.declare(name)
		default:
			f.used.add(name)
		}
	}
	slices.Sort(f.bindings)
	for _, name := range f.exportNames {
		if !f.symbols[name].canAlias(name) {
			f.declared.add(name)
		}
	}
}

func (s *symbol) importsValue() bool { return s.link != nil && !s.link.typeOnly }

// canAlias reports an exported function that its file never refers to, so that it is safe to rename.
func (s *symbol) canAlias(name string) bool {
	return s != nil && s.mentions == 1 && s.isFunction && s.file.exported[name].symbol == s
}
