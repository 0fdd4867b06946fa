package typescript

import (
	"fmt"
	"strconv"
)

type operator uint8

const (
	opOther        operator = iota // something that is read but never resolved; value names it
	opName                         // path<args>
	opLiteral                      // value
	opUnion                        // args
	opIntersection                 // args
	opArray                        // args[0][]
	opObject                       // members
	opMapped                       // { [path[0] in args[0]]: args[1] }; value is "?", "-?" or ""
	opKeyof                        // keyof args[0]
	opIndex                        // args[0][args[1]]
	opTypeof                       // typeof path
	opFunction                     // value is a *function
	opList                         // a constant's array literal, of args
	opTemplate                     // args, between the texts in path
	opWiden                        // args[0], as a constant without "as const" has it
)

// A node is a type as it is written, or the type that a constant's value implies.
type node struct {
	op      operator
	at      span
	path    []string
	value   any
	args    []*node
	members []member
}

// A member is a property or, with a key, an index signature.
type member struct {
	name     string
	at       span
	optional bool
	spread   bool // in a constant: all the properties of value
	key      *node
	value    *node
}

func (p *parser) other(first *token, what string) *node {
	return &node{at: p.since(first), value: what}
}

// nest counts a level of a type, until unnest.
func (p *parser) nest() {
	p.depth++
	if p.depth > maxNesting+1 {
		panic(tooDeep{p.peek().flaw("This type nests more than %d levels deep.", maxNesting)})
	}
}

func (p *parser) unnest() { p.depth-- }

// tooDeep unwinds the parser as a flaw does, but is no syntax error.
type tooDeep struct{ *flaw }

func (p *parser) typeExpression() *node {
	p.nest()
	defer p.unnest()
	first := p.peek()
	n := p.unconditional()
	if t := p.peek(); !t.is("extends") || t.newline {
		return n
	}
	p.at++
	p.unconditional()
	if p.accept("?") { // else it was the bound of an infer
		p.typeExpression()
		p.expect(":")
		p.typeExpression()
	}
	return p.other(first, "A conditional type")
}

func (p *parser) unconditional() *node {
	first := p.peek()
	if first.is("abstract") && p.ahead(1).is("new") {
		p.at++
	}
	if p.accept("new") || first.is("<") || first.is("(") && after(p.tokens, first).is("=>") && p.atParameter() {
		f := p.function("=>")
		return &node{op: opFunction, at: p.since(first), value: f}
	}
	return p.joined(opUnion, "|", func() *node { return p.joined(opIntersection, "&", p.prefixed) })
}

// atParameter tells "(a: T) =>" from the "(A | B) =>" that ends an arrow function's head.
func (p *parser) atParameter() bool {
	t, next := p.ahead(1), p.ahead(2)
	if t.is("{") || t.is("[") {
		return after(p.tokens, t).is(":")
	}
	return t.isAny(")", "...") || t.kind == tokenName && (next.isAny(":", ",", "?") || next.is(")") && !isKeywordType(t.text))
}

func isKeywordType(word string) bool {
	return word == "number" || word == "string" || word == "boolean" || word == "void"
}

func (p *parser) joined(op operator, sign string, operand func() *node) *node {
	p.accept(sign)
	first := p.peek()
	n := operand()
	if !p.peek().is(sign) {
		return n
	}
	args := []*node{n}
	for p.accept(sign) {
		args = append(args, operand())
	}
	return &node{op: op, at: p.since(first), args: args}
}

func (p *parser) prefixed() *node {
	first := p.peek()
	switch first.text {
	case "keyof", "readonly", "unique", "infer", "asserts":
		if next := p.ahead(1); next.kind == tokenPunct || next.kind == tokenClose {
			break
		}
		p.nest()
		defer p.unnest()
		p.at++
		n := p.prefixed()
		switch first.text {
		case "keyof":
			return &node{op: opKeyof, at: p.since(first), args: []*node{n}}
		case "readonly":
			return n
		}
		return p.other(first, "A type with "+first.text)
	}
	n := p.primary()
	for p.peek().is("[") && !p.peek().newline {
		p.at++
		outer := &node{op: opArray, args: []*node{n}}
		if !p.peek().is("]") {
			outer.op, outer.args = opIndex, append(outer.args, p.typeExpression())
		}
		p.expect("]")
		n, outer.at = outer, p.since(first)
	}
	return n
}

func (p *parser) primary() *node {
	first := p.peek()
	if n := p.literal(); n != nil {
		return n
	}
	switch {
	case p.accept("("):
		n := p.typeExpression()
		p.expect(")")
		return n
	case first.is("{"):
		return p.object()
	case first.is("["):
		p.skip()
		return p.other(first, "A tuple")
	case first.kind == tokenOpen:
		return p.template()
	}
	n := &node{op: opName}
	if p.accept("typeof") {
		n.op = opTypeof
	}
	n.path = p.dotted()
	if t := p.peek(); t.is("is") && !t.newline {
		p.at++
		p.typeExpression()
		n.path = []string{"boolean"}
	} else if t.is("<") && !t.newline && !isKeywordType(n.path[len(n.path)-1]) { // not "x as number < 3"
		for more := p.accept("<"); more; more = p.accept(",") {
			n.args = append(n.args, p.typeExpression())
		}
		p.expect(">")
	}
	n.at = p.since(first)
	return n
}

func (p *parser) dotted() []string {
	path := []string{p.name().text}
	for p.accept(".") {
		path = append(path, p.name().text)
	}
	return path
}

// literal reads a text, a number, true or false, if one is next.
func (p *parser) literal() *node {
	first := p.peek()
	var value any
	switch {
	case first.kind == tokenString:
		value = stringValue(first.text)
	case first.is("true") || first.is("false"):
		value = first.is("true")
	case first.kind == tokenNumber || first.is("-") && p.ahead(1).kind == tokenNumber:
		negative := p.accept("-")
		n, ok := numberValue(p.peek().text)
		if !ok {
			p.at++
			return p.other(first, "This number")
		}
		if negative {
			n = 0 - n // not -n, which would make -0 a literal of its own
		}
		value = n
	default:
		return nil
	}
	p.at++
	return &node{op: opLiteral, at: p.since(first), value: value}
}

func (p *parser) object() *node {
	first := p.peek()
	p.expect("{")
	n := &node{op: opObject}
	for !p.peek().is("}") {
		if (p.peek().is("+") || p.peek().is("-")) && p.ahead(1).is("readonly") {
			p.at++
		}
		next := p.ahead(1)
		if p.peek().isAny("readonly", "get", "set") && (next.is("[") || next.operand || next.kind == tokenName) {
			p.at++
		}
		if p.peek().is("[") && p.ahead(2).is("in") {
			p.mapped(n)
		} else {
			n.members = append(n.members, p.member())
		}
		if !p.accept(";") && !p.accept(",") && !p.peek().newline {
			break
		}
	}
	p.expect("}")
	n.at = p.since(first)
	return n
}

func (p *parser) mapped(n *node) {
	p.expect("[")
	n.op, n.path, n.value = opMapped, []string{p.name().text}, ""
	p.expect("in")
	keys := p.typeExpression()
	if p.accept("as") {
		p.typeExpression()
		n.op, n.value = opOther, "A mapped type that renames its keys"
	}
	p.expect("]")
	removes := !p.accept("+") && p.accept("-")
	optional := p.accept("?")
	if optional && n.op == opMapped {
		n.value = "?"
		if removes {
			n.value = "-?"
		}
	}
	p.expect(":")
	n.args = []*node{keys, p.typeExpression()}
}

func (p *parser) member() member {
	first := p.peek()
	var m member
	switch {
	case first.is("[") && p.ahead(2).is(":"):
		p.at += 3
		m.key = p.typeExpression()
		p.expect("]")
	case first.is("["):
		m.key = p.computedKey()
	case first.is("(") || first.is("<"):
		f := p.function(":")
		return member{at: p.since(first), value: &node{op: opFunction, at: p.since(first), value: f}}
	default:
		m.name = p.propertyName()
	}
	m.at = p.since(first)
	m.optional = p.accept("?")
	switch {
	case p.peek().is("(") || p.peek().is("<"):
		p.function(":")
		m.value = p.other(first, "A method")
	case p.accept(":"):
		m.value = p.typeExpression()
	default:
		m.value = p.other(first, "A property without a type")
	}
	return m
}

// computedKey reads "[expression]" as the type of the expression.
func (p *parser) computedKey() *node {
	end := int(p.next().partner)
	key := p.constant()
	p.at = end + 1
	return key
}

func (p *parser) propertyName() string {
	switch t := p.peek(); t.kind {
	case tokenString:
		return stringValue(p.next().text)
	case tokenNumber:
		n, _ := numberValue(p.next().text)
		return keyText(n)
	}
	return p.name().text
}

// keyText is the property that a literal names.
func keyText(value any) string {
	if n, ok := value.(float64); ok {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}
