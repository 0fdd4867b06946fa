package flow

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dop251/goja/ast"

	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
)

// An unseenWrite stores a value that a ledger function throws away.
type unseenWrite struct {
	at, length int
	field      string
	by         *rulebook.LedgerFunction
}

// noteWrite keeps a write for later if each Framework that it may reach derives the field from scratch.
func (u *use) noteWrite(owners []*rulebook.Framework, name string) {
	if u.role != binding.Action {
		return
	}
	var by *rulebook.LedgerFunction
	for _, f := range owners {
		if f.Field(name) == nil {
			continue
		}
		by = u.ignoringStored(derived{f, name})
		if by == nil {
			return
		}
	}
	if by != nil {
		u.unseen = append(u.unseen, unseenWrite{offset(u.site), len(u.Name), name, by})
	}
}

// ignoringStored returns a field's first ledger function, if that never uses the stored value.
func (c *checker) ignoringStored(d derived) *rulebook.LedgerFunction {
	by, known := c.ignoresStored[d]
	if known {
		return by
	}
	all := d.framework.LedgerFunctions
	if i := slices.IndexFunc(all, func(l *rulebook.LedgerFunction) bool { return slices.Contains(l.Targets(), d.field) }); i >= 0 {
		if function, _ := c.functions.property(all[i].Function()); ignoresFirstParameter(function.only()) {
			by = all[i]
		}
	}
	c.ignoresStored[d] = by
	return by
}

// ignoresFirstParameter goes by the function's text, where any second mention counts as a use.
func ignoresFirstParameter(function *atom) bool {
	if function == nil {
		return false
	}
	var params []*ast.Binding
	var text string
	switch f := function.function.(type) {
	case *ast.FunctionLiteral:
		params, text = f.ParameterList.List, f.Source
	case *ast.ArrowFunctionLiteral:
		params, text = f.ParameterList.List, f.Source
	}
	if len(params) == 0 {
		return false
	}
	first, named := params[0].Target.(*ast.Identifier)
	mentions := 0
	separates := func(r rune) bool { return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(text, separates) {
		if named && word == first.Name.String() {
			mentions++
		}
		if mentions > 1 || word == "arguments" {
			return false
		}
	}
	return mentions == 1
}

// noteBase records the fields whose stored value a call of element.base may read.
func (u *use) noteBase() {
	names := u.args.at(1)
	u.anyBase = u.anyBase || names.unknown
	for _, a := range names.atoms {
		if name, ok := a.literal.(string); ok {
			u.bases[name] = true
		}
	}
}

func (c *checker) reportUnseen() {
	for _, w := range c.unseen {
		if !c.anyBase && !c.bases[w.field] {
			c.warn(w.at, w.length, codeUnseenWrite,
				"This write has no visible effect: the ledger function %s derives %s without its stored value.", w.by.ID, w.field).
				Advise("Use the first parameter of %s, which is the stored value, or write to a field that it reads.",
					w.by.ExportName())
		}
	}
}
