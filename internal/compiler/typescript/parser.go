package typescript

import "fmt"

// A parser reads the top-level declarations of one file. A syntax error
// unwinds it by a panic of *flaw.
type parser struct {
	file   *File
	tokens []token
	at     int
	depth  int
}

func (p *parser) peek() *token { return &p.tokens[p.at] }

func (p *parser) ahead(n int) *token { return &p.tokens[min(p.at+n, len(p.tokens)-1)] }

func (p *parser) next() *token {
	t := p.peek()
	if t.kind == tokenEnd {
		panic(p.unexpected("more"))
	}
	p.at++
	return t
}

func (p *parser) accept(text string) bool {
	if p.peek().text != text {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		panic(p.unexpected(fmt.Sprintf("%q", text)))
	}
}

func (p *parser) name() *token {
	if p.peek().kind != tokenName {
		panic(p.unexpected("a name"))
	}
	return p.next()
}

func (p *parser) unexpected(wanted string) *flaw { return p.peek().flaw("Expected %s here.", wanted) }

// commaList reads items with commas between them, and then the closing token. A last comma is allowed.
func (p *parser) commaList(closing string, item func()) {
	for more := true; more && !p.peek().is(closing); more = p.accept(",") {
		item()
	}
	p.expect(closing)
}

// skip passes a token or, at a bracket, all up to its other half.
func (p *parser) skip() {
	if t := p.next(); t.kind == tokenOpen {
		p.at = int(t.partner) + 1
	}
}

// since spans from a token to the last one read.
func (p *parser) since(first *token) span {
	last := p.tokens[p.at-1].span()
	return span{first.offset, last.offset + last.length - first.offset}
}

// skipExpression passes all up to the next comma, closing bracket or end of statement.
func (p *parser) skipExpression() {
	for ended := false; ; {
		t := p.peek()
		if endsExpression(t) || ended && (t.newline || p.tokens[p.at-1].is("}")) && startsAnew(t) {
			return
		}
		switch {
		case ended && (t.is("as") || t.is("satisfies")):
			p.at++
			p.typeExpression()
		case t.is("<") && p.skipAngles(!ended):
		default:
			p.skip()
			ended = p.tokens[p.at-1].operand
		}
	}
}

func endsExpression(t *token) bool {
	return t.kind == tokenEnd || t.kind == tokenClose || t.is(",") || t.is(";")
}

// skipAngles passes type arguments or parameters, whose commas end nothing. It
// passes nothing where the < is a comparison.
func (p *parser) skipAngles(defaults bool) bool {
	start := p.at
	for open := 0; ; p.skip() {
		t := p.peek()
		if t.is("<") {
			open++
		} else if t.is(">") {
			open--
		} else if !inTypeArguments(t) && !(defaults && t.is("=")) {
			p.at = start
			return false
		}
		if open == 0 {
			p.at++
			return true
		}
	}
}

func inTypeArguments(t *token) bool {
	return t.isAny(",", ".", "|", "&", "-", "?", ":", "=>") ||
		t.kind != tokenPunct && t.kind != tokenClose && t.kind != tokenEnd && !t.is("export")
}

// A function is the head of a function declaration, expression or type.
type function struct {
	params  []parameter
	result  *node
	close   span // the bracket after the parameters
	generic []typeParameter
}

type parameter struct {
	name                                    string
	at                                      span
	annotation                              *node
	defaulted, optional, rest, destructured bool
}

// function reads from the type parameters to the return type.
func (p *parser) function(beforeResult string) *function {
	f := &function{generic: p.typeParameters()}
	p.expect("(")
	p.commaList(")", func() {
		if param := p.parameter(); param.name != "this" {
			f.params = append(f.params, param)
		}
	})
	f.close = p.tokens[p.at-1].span()
	if p.accept(beforeResult) {
		f.result = p.typeExpression()
	}
	return f
}

func (p *parser) parameter() parameter {
	param := parameter{rest: p.accept("...")}
	first := p.peek()
	param.destructured = first.is("{") || first.is("[")
	if param.destructured {
		p.skip()
	} else {
		param.name = p.name().text
	}
	param.at = p.since(first)
	param.optional = p.accept("?")
	if p.accept(":") {
		param.annotation = p.typeExpression()
	}
	param.defaulted = p.accept("=")
	if param.defaulted {
		p.skipExpression()
	}
	return param
}

type typeParameter struct {
	name     string
	fallback *node
}

func (p *parser) typeParameters() (list []typeParameter) {
	if !p.accept("<") {
		return nil
	}
	p.commaList(">", func() {
		for p.peek().isAny("const", "in", "out") && p.ahead(1).kind == tokenName && !p.ahead(1).is("extends") {
			p.at++
		}
		param := typeParameter{name: p.name().text}
		if p.accept("extends") {
			p.typeExpression()
		}
		if p.accept("=") {
			param.fallback = p.typeExpression()
		}
		list = append(list, param)
	})
	return list
}
