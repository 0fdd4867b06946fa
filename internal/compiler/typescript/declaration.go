package typescript

import "cmp"

// A symbol is all that one top-level name stands for: a type, a value, both, or an import.
type symbol struct {
	*namedType // nil unless it declares a type
	file       *File
	at         span
	link       *link // what it imports
	value      *node // a function's head, or the type that a variable's value implies
	written    *node // a variable's annotation
	isEnum     bool
	ambient    bool // it has no value when the rules run
	named      bool // it is imported, and the code names it other than after typeof
}

// A namedType is an alias, an interface or an enum.
type namedType struct {
	generic []typeParameter
	alias   *node
	bodies  []*node // of an interface, whose declarations merge
	bases   []*node
	enum    []member
}

func (s *symbol) isType() bool { return s.namedType != nil }

// declareType reads the name of a type.
func (p *parser) declareType(exported bool) *symbol {
	s := p.declare(p.name(), exported)
	s.namedType = cmp.Or(s.namedType, new(namedType))
	return s
}

func (p *parser) declare(name *token, exported bool) *symbol {
	s := p.file.symbol(name.text)
	if s.at.length == 0 {
		s.at = name.span()
	}
	if exported {
		p.file.export(name.text, s, false)
	}
	return s
}

func (p *parser) statements() {
	for p.peek().kind != tokenEnd {
		switch {
		case p.accept(";") || p.accept(","):
		case p.accept("import"):
			p.importClause(&Import{})
		case p.accept("export"):
			p.exportClause()
		case !p.declaration(false):
			p.otherStatement()
		}
	}
}

func (p *parser) otherStatement() {
	first, next := p.peek(), p.ahead(1)
	if first.kind == tokenName && first.operand && !next.newline && startsAnew(next) {
		panic(first.flaw("This word does not start a declaration."))
	}
	start := p.at
	p.skipExpression()
	if p.at == start {
		p.skip()
	}
}

// declaration reads one, if one is next.
func (p *parser) declaration(exported bool) bool {
	named := func() bool { return p.ahead(1).kind == tokenName && !p.ahead(1).newline }
	ambient := named() && p.accept("declare")
	if p.peek().is("const") && p.ahead(1).is("enum") || named() && (p.peek().is("async") || p.peek().is("abstract")) {
		p.at++
	}
	switch first := p.peek(); {
	case p.accept("function"):
		p.accept("*")
		p.functionDeclaration(p.declare(p.name(), exported))
	case p.accept("const") || p.accept("let") || p.accept("var"):
		p.variables(exported, ambient)
	case p.accept("enum"):
		p.enum(p.declareType(exported))
	case named() && p.accept("type"):
		s := p.declareType(exported)
		s.generic = p.typeParameters()
		p.expect("=")
		s.alias = p.typeExpression()
	case named() && p.accept("interface"):
		p.interfaceBody(p.declareType(exported))
	case p.accept("class"):
		s := p.declareType(exported)
		s.alias = &node{at: s.at, value: "A class"}
		p.skipBlock()
	case ambient:
		p.skipBlock()
	case named() && (first.is("namespace") || first.is("module")):
		p.file.refuse(first.span(), "Rules cannot declare a namespace.",
			"Put its contents in a file of their own, and import them.")
		p.skipBlock()
	default:
		return false
	}
	return true
}

func (p *parser) skipBlock() {
	for !p.peek().is("{") && !p.peek().is(";") {
		p.skip()
	}
	p.skip()
}

// functionDeclaration keeps, of overloads, the head with the body: that is the one which runs.
func (p *parser) functionDeclaration(s *symbol) {
	name := p.tokens[p.at-1].span()
	f := p.function(":")
	if p.peek().is("{") {
		p.skip()
		s.at, s.value, s.ambient = name, &node{op: opFunction, at: name, value: f}, false
	} else if s.value == nil {
		s.value, s.ambient = &node{op: opFunction, at: name, value: f}, true
	}
}

func (p *parser) variables(exported, ambient bool) {
	for more := true; more; more = p.accept(",") {
		s := &symbol{}
		if p.peek().kind == tokenOpen {
			p.pattern(exported)
		} else {
			s = p.declare(p.name(), exported)
		}
		s.value, s.ambient = &node{at: s.at, value: "A variable without a value"}, ambient
		p.accept("!")
		if p.accept(":") {
			s.written = p.typeExpression()
		}
		if p.accept("=") {
			s.value = p.initialiser()
		}
	}
}

// pattern declares the names in a destructuring pattern.
func (p *parser) pattern(exported bool) {
	for end := int(p.next().partner); p.at < end; {
		switch t := p.peek(); {
		case p.accept("="):
			p.skipExpression()
		case t.kind == tokenOpen && !after(p.tokens, t).is(":"):
			p.pattern(exported)
		case t.kind == tokenName && !p.ahead(1).is(":"):
			p.declare(p.next(), exported).value = &node{at: t.span(), value: "The type of a computed value"}
		default:
			p.skip()
		}
	}
	p.next()
}

func (p *parser) interfaceBody(s *symbol) {
	s.generic = p.typeParameters()
	for more := p.accept("extends"); more; more = p.accept(",") {
		s.bases = append(s.bases, p.primary())
	}
	s.bodies = append(s.bodies, p.object())
}

func (p *parser) enum(s *symbol) {
	s.isEnum = true
	following, earlier := &node{op: opLiteral, value: 0.0}, map[string]*node{}
	p.expect("{")
	p.commaList("}", func() {
		m := member{at: p.peek().span(), name: p.propertyName(), value: following}
		if p.accept("=") {
			m.value = p.enumValue(earlier)
		}
		earlier[m.name] = m.value
		following = &node{at: m.at, value: "An enum member that counts on from a computed one"}
		if n, ok := m.value.value.(float64); ok {
			following = &node{op: opLiteral, value: n + 1}
		}
		s.enum = append(s.enum, m)
	})
}

// enumValue reads a literal, an earlier member's name, or a flag such as 1 << 3.
func (p *parser) enumValue(earlier map[string]*node) *node {
	const signBit = 31
	first, start := p.peek(), p.at
	n := p.constant()
	if p.at-start == len("1<<n") && first.is("1") && p.tokens[start+1].is("<") && p.tokens[start+2].is("<") {
		if shift, ok := numberValue(p.tokens[start+3].text); ok && shift < signBit {
			return &node{op: opLiteral, at: n.at, value: float64(int(1) << int(shift))}
		}
	}
	if n.op == opTypeof && len(n.path) == 1 && earlier[n.path[0]] != nil {
		return earlier[n.path[0]]
	}
	return n
}
