package typescript

import "strings"

// An Import is a path that a file imports or exports from.
type Import struct {
	Specifier string // as it is written
	Target    *File  // nil if it leads nowhere, which was reported
	at        span
	links     []*link
}

// A link takes one name from another file, or with "*" all of them.
type link struct {
	from     *Import
	name     string
	at       span
	typeOnly bool
}

// An export is a symbol under the name that other files know.
type export struct {
	symbol   *symbol
	typeOnly bool
}

func (f *File) export(name string, s *symbol, typeOnly bool) {
	if _, repeated := f.exported[name]; !repeated {
		f.exported[name] = export{s, typeOnly}
		f.exportNames = append(f.exportNames, name)
	}
}

// A specifier is one "a as b" between braces.
type specifier struct {
	name, as *token
	typeOnly bool
}

func (p *parser) specifiers(typeOnly bool) (list []specifier) {
	p.expect("{")
	p.commaList("}", func() {
		s := specifier{typeOnly: typeOnly}
		if next := p.ahead(1); p.peek().is("type") && next.kind == tokenName && !next.is("as") {
			p.at++
			s.typeOnly = true
		}
		s.name = p.next()
		s.as = s.name
		if p.accept("as") {
			s.as = p.next()
		}
		list = append(list, s)
	})
	return list
}

// source reads the path of an import.
func (p *parser) source(from *Import) {
	t := p.peek()
	if t.kind != tokenString {
		panic(p.unexpected("a path in quotes"))
	}
	from.Specifier, from.at = stringValue(p.next().text), t.span()
	p.file.Imports = append(p.file.Imports, from)
	if t := p.peek(); (t.is("with") || t.is("assert")) && p.ahead(1).is("{") {
		p.file.refuse(t.span(), "An import cannot have attributes.",
			"Import only .ts files; data belongs in a table or in a constant.")
		p.at++
		p.skip()
	}
}

func (from *Import) link(name string, at *token, typeOnly bool) *link {
	l := &link{from: from, name: name, at: at.span(), typeOnly: typeOnly}
	from.links = append(from.links, l)
	return l
}

func (p *parser) importClause(from *Import) {
	if p.peek().kind == tokenString {
		p.source(from)
		return
	}
	typeOnly := !p.ahead(1).is("from") && !p.ahead(1).is(",") && p.accept("type")
	if p.peek().kind == tokenName {
		name := p.next()
		if p.peek().is("=") {
			p.file.refuse(name.span(), "Rules cannot import with =.", importAdvice)
			p.skipExpression()
			return
		}
		p.declare(name, false).link = from.link("default", name, typeOnly)
		p.accept(",")
	}
	if p.accept("*") {
		p.expect("as")
		name := p.name()
		p.declare(name, false).link = from.link("*", name, typeOnly)
	} else if p.peek().is("{") {
		for _, s := range p.specifiers(typeOnly) {
			p.declare(s.as, false).link = from.link(memberName(s.name), s.name, s.typeOnly)
		}
	}
	p.expect("from")
	p.source(from)
}

const importAdvice = `Write import { name } from "./file" at the top of the file.`

func (p *parser) exportClause() {
	typeOnly := (p.ahead(1).is("{") || p.ahead(1).is("*")) && p.accept("type")
	switch first := p.peek(); {
	case p.accept("*"):
		if p.accept("as") {
			p.file.refuse(p.next().span(), "Rules cannot export a whole file under one name.",
				`Write export * from "./file", or name each function.`)
		}
		from := &Import{}
		p.expect("from")
		p.source(from)
		p.file.stars = append(p.file.stars, from.link("*", first, typeOnly))
	case first.is("{"):
		p.exportList(p.specifiers(typeOnly))
	case p.accept("default"):
		p.exportDefault(first)
	case first.is("=") || first.is("import"):
		p.file.refuse(first.span(), "Rules cannot export with =.", "Write export before each function.")
		p.skipExpression()
	case !p.declaration(true):
		panic(p.unexpected("a declaration"))
	}
}

func (p *parser) exportList(list []specifier) {
	var from *Import
	if p.accept("from") {
		from = &Import{}
		p.source(from)
	}
	for _, s := range list {
		target := &symbol{file: p.file, at: s.as.span()}
		if from != nil {
			target.link = from.link(memberName(s.name), s.name, s.typeOnly)
		} else {
			target = p.file.symbol(s.name.text)
		}
		p.file.export(memberName(s.as), target, s.typeOnly)
	}
}

func (p *parser) exportDefault(keyword *token) {
	s := &symbol{file: p.file, at: keyword.span()}
	first, next := p.peek(), p.ahead(1)
	if next.kind == tokenName && !next.is("extends") && first.isAny("function", "interface", "class") {
		p.declaration(false)
		s = p.file.symbol(next.text)
	} else if value := p.initialiser(); value.op == opTypeof && len(value.path) == 1 {
		s = p.file.symbol(value.path[0])
	} else {
		s.value = value
	}
	p.file.export("default", s, false)
}

// refuseFeatures finds, at any depth, what esbuild could only compile with code of its own.
func (f *File) refuseFeatures(tokens []token) {
	for i := range len(tokens) - 1 {
		switch t, next := &tokens[i], &tokens[i+1]; {
		case t.is("@"):
			f.refuse(t.span(), "Rules cannot use decorators.", "Call a function instead.")
		case t.is("import") && (next.is("(") || next.is(".")):
			f.refuse(t.span(), "Rules can only import at the top of a file.", importAdvice)
		case t.is("using") && next.kind == tokenName && !next.newline && tokens[i+2].isAny("=", ":", "of"):
			f.refuse(t.span(), "Rules cannot declare with using.", "Write const instead.")
		}
	}
}

// findUses marks the imports that the code names, and lists the HelperUses.
func (f *File) findUses(tokens []token) {
	if len(f.Imports) == 0 && !strings.Contains(f.Source.Text, "require") {
		return
	}
	for i := range len(tokens) - 1 {
		t, next := &tokens[i], &tokens[i+1]
		if t.kind != tokenName || t.property {
			continue
		}
		s := f.symbols[t.text]
		isImported := s != nil && s.link != nil && s.at != t.span()
		if isImported && i > 0 && !tokens[i-1].is("typeof") {
			s.named = true
		}
		switch {
		case next.is(":"):
		case s == nil && t.is("require"):
			f.HelperUses.Errorf(CodeFeature, f.place(t.span()), "Rules cannot use require.").Advise(importAdvice)
		case isImported && s.link.name == "*" && !next.is("."):
			f.HelperUses.Errorf(CodeFeature, f.place(t.span()),
				"%s stands for a whole file, so it can only be followed by a dot and a name.", t.text).
				Advise("To choose among functions, list them in an object: const moves = { hit, dodge }.")
		}
	}
}
