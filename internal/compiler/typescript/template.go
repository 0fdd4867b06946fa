package typescript

import "strings"

// template reads a type such as `${Stat}_mod`.
func (p *parser) template() *node {
	first := p.next()
	n := &node{op: opTemplate}
	for t := first; ; t = p.next() {
		if t.kind == tokenClose && t.text[len(t.text)-1] == '`' {
			n.path, n.at = append(n.path, stringValue(t.text)), p.since(first)
			return n
		}
		if t.kind == tokenString || !strings.HasSuffix(t.text, "${") {
			p.at--
			panic(p.unexpected(`"}"`))
		}
		n.path, n.args = append(n.path, stringValue(t.text[:len(t.text)-1])), append(n.args, p.typeExpression())
	}
}

// template spells out every text that the type allows.
func (r *resolver) template(n *node, in *scope) *shape {
	texts := []*shape{literal(n.path[0])}
	for i, arg := range n.args {
		var longer []*shape
		parts := r.resolve(arg, in).alternatives()
		for _, start := range texts {
			for _, part := range parts {
				if part.kind != kindLiteral {
					panic(r.fail(arg, in, "Write string in place of the template.",
						"A template type can only be filled with literals."))
				}
				text := keyText(start.value) + keyText(part.value) + n.path[i+1]
				r.charge(1 + len(text))
				longer = append(longer, literal(text))
			}
		}
		texts = longer
	}
	return union(texts)
}
