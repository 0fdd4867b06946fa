package typescript

import (
	"slices"
	"strings"
)

// A nameSet holds names by a hash of each, so two sets may seem to overlap where they do not.
type nameSet [32]uint64

func (s *nameSet) add(name string) {
	hash := uint32(2166136261)
	for i := range len(name) {
		hash = (hash ^ uint32(name[i])) * 16777619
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

// measure takes the footprint of a file whose declarations are read. It leaves out the file's loners.
func (f *File) measure(tokens []token) {
	for i := range tokens {
		if t := &tokens[i]; t.kind == tokenName && !t.property {
			f.solitary = f.solitary || strings.IndexByte(t.text, '\\') >= 0 || strings.IndexByte(t.text, aliasMark) >= 0
			if s := f.symbols[t.text]; s == nil {
				f.used.add(t.text)
			} else {
				s.mentions++
			}
		}
	}
	f.solitary = f.solitary || strings.Contains(f.Source.Text, "\u2028") || strings.Contains(f.Source.Text, "\u2029")
	for name, s := range f.symbols {
		switch {
		case s.isLoner(name):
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
		if !f.symbols[name].isLoner(name) {
			f.declared.add(name)
		}
	}
}

func (s *symbol) importsValue() bool { return s.link != nil && !s.link.typeOnly }

// isLoner reports an exported function whose name is in its file only once, and so could be any other.
func (s *symbol) isLoner(name string) bool {
	return s != nil && s.mentions == 1 && s.isFunction && s.file.exported[name].symbol == s
}
