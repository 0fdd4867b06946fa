package flow

import "github.com/dop251/goja/unistring"

type variable struct {
	name  unistring.String
	value value
	fixed bool
}

type scope struct {
	outer     *scope
	variables []*variable
	index     map[unistring.String]*variable // when they are many
}

func (s *scope) own(name unistring.String) *variable {
	if s.index != nil {
		return s.index[name]
	}
	for _, v := range s.variables {
		if v.name == name {
			return v
		}
	}
	return nil
}

func (s *scope) find(name unistring.String) *variable {
	for ; s != nil; s = s.outer {
		if v := s.own(name); v != nil {
			return v
		}
	}
	return nil
}

func (s *scope) declare(name unistring.String, v value) {
	if declared := s.own(name); declared != nil {
		declared.value = v
		return
	}
	s.variables = append(s.variables, &variable{name: name, value: v})
	if len(s.variables) < manyKeys {
		return
	}
	if s.index == nil {
		s.index = map[unistring.String]*variable{}
	}
	for _, v := range s.variables[len(s.index):] {
		s.index[v.name] = v
	}
}
