package typescript

// constant reads an expression as the type that it implies, so far as that
// needs no inference. Its literals stay literals; see [parser.initialiser].
func (p *parser) constant() *node {
	first, start := p.peek(), p.at
	n := p.simpleValue()
	for n != nil && !p.peek().newline && (p.peek().is("as") || p.peek().is("satisfies")) {
		if p.next().is("satisfies") {
			p.typeExpression()
			continue
		}
		if !p.accept("const") {
			n = p.typeExpression()
		}
		n = &node{op: opUnion, at: n.at, args: []*node{n}}
	}
	if t := p.peek(); n != nil && (endsExpression(t) || t.newline && startsAnew(t)) {
		return n
	}
	p.at = start
	p.skipExpression()
	if p.at == start {
		panic(p.unexpected("a value"))
	}
	if n != nil && n.op == opFunction {
		return n
	}
	return p.other(first, "The type of a computed value")
}

// initialiser reads the value of a top-level variable. As in TypeScript, [1, 2] widens to number[].
// What "as" asserts does not: [parser.constant] wraps it in a union of one, which widening skips.
func (p *parser) initialiser() *node {
	n := p.constant()
	if n.op == opObject || n.op == opList {
		widenParts(n)
	}
	return n
}

func widenParts(n *node) {
	widen := func(part *node) *node {
		switch part.op {
		case opLiteral, opTypeof:
			return &node{op: opWiden, at: part.at, args: []*node{part}}
		case opObject, opList:
			widenParts(part)
		}
		return part
	}
	if n.op == opList {
		n.op = opArray
		n.args = []*node{{op: opUnion, at: n.at, args: n.args}}
		n = n.args[0]
	}
	for i, part := range n.args {
		n.args[i] = widen(part)
	}
	for i := range n.members {
		n.members[i].value = widen(n.members[i].value)
	}
}

// simpleValue reads a literal, a name or a function's head, or returns nil.
func (p *parser) simpleValue() *node {
	first := p.peek()
	if n := p.literal(); n != nil {
		return n
	}
	if f := p.functionValue(); f != nil {
		return &node{op: opFunction, at: p.since(first), value: f}
	}
	switch {
	case first.is("null"):
		return &node{op: opName, at: p.next().span(), path: []string{"null"}}
	case first.is("Object") && p.ahead(1).is(".") && p.ahead(2).text == "freeze" && p.ahead(3).is("("):
		p.at += 3
		return p.parenthesised()
	case first.kind == tokenName && first.operand:
		path := p.dotted()
		return &node{op: opTypeof, at: p.since(first), path: path}
	case first.is("("):
		return p.parenthesised()
	case first.is("["):
		return p.list()
	case first.is("{"):
		return p.objectValue()
	}
	return nil
}

func (p *parser) parenthesised() *node {
	end := int(p.next().partner)
	if p.at == end {
		return nil
	}
	n := p.constant()
	p.accept(",")
	if p.at != end {
		return nil
	}
	p.at++
	return n
}

// functionValue reads the head of a function expression or an arrow function, if one is next.
func (p *parser) functionValue() *function {
	if p.peek().is("async") && !p.ahead(1).newline && (p.ahead(1).kind == tokenName || p.ahead(1).is("(")) {
		p.at++
	}
	switch first := p.peek(); {
	case p.accept("function"):
		p.accept("*")
		if p.peek().kind == tokenName {
			p.at++
		}
		return p.function(":")
	case first.kind == tokenName && p.ahead(1).is("=>"):
		p.at++
		return &function{params: []parameter{{name: first.text, at: first.span()}}, close: first.span()}
	case first.is("<"):
		start := p.at
		generic := p.skipAngles(true) && p.atArrow()
		p.at = start
		if generic {
			return p.function(":")
		}
	case p.atArrow():
		return p.function(":")
	}
	return nil
}

func (p *parser) atArrow() bool {
	t := p.peek()
	return t.is("(") && (after(p.tokens, t).is("=>") || after(p.tokens, t).is(":"))
}

func (p *parser) list() *node {
	first := p.next()
	n := &node{op: opList}
	p.commaList("]", func() {
		if p.peek().is(",") { // a gap
			return
		}
		spread := p.accept("...")
		item := p.constant()
		if spread {
			item = &node{op: opIndex, at: item.at, args: []*node{item, {op: opName, at: item.at, path: []string{"number"}}}}
		}
		n.args = append(n.args, item)
	})
	n.at = p.since(first)
	return n
}

func (p *parser) objectValue() *node {
	first := p.next()
	n := &node{op: opObject}
	p.commaList("}", func() { n.members = append(n.members, p.property()) })
	n.at = p.since(first)
	return n
}

func (p *parser) property() member {
	first := p.peek()
	if p.accept("...") {
		return member{at: first.span(), spread: true, value: p.constant()}
	}
	next := p.ahead(1)
	if first.kind == tokenName && (next.kind == tokenName || next.operand && next.kind != tokenClose || next.isAny("[", "*")) {
		p.at++ // get, set or async
	}
	p.accept("*")
	var m member
	if p.peek().is("[") {
		m.key = p.computedKey()
	} else {
		m.name = p.propertyName()
	}
	m.at = p.since(first)
	switch {
	case p.accept(":"):
		m.value = p.constant()
	case p.peek().is(",") || p.peek().is("}"):
		m.value = &node{op: opTypeof, at: m.at, path: []string{m.name}}
	default:
		p.function(":")
		p.skip()
		m.value = &node{at: m.at, value: "A method"}
	}
	return m
}
