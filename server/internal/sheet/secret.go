package sheet

import (
	"slices"

	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

// secrecy is that of the most secret thing which a layout node names, in its when too. It follows from
// the rulebook alone, so whether a node is drawn tells nothing of a secret.
func (p *Pen) secrecy(view *runtime.View, layout *rulebook.Node) ledger.Secrecy {
	if p.secrecies == nil {
		p.secrecies = map[*rulebook.Node]ledger.Secrecy{}
		p.hasSecrets = slices.ContainsFunc(p.Book.Frameworks, func(f *rulebook.Framework) bool { return len(f.Secret) > 0 })
	}
	if !p.hasSecrets {
		return ledger.Open
	}
	secrecy, known := p.secrecies[layout]
	if !known {
		secrecy = secrecyOf(p.Book, p.Book.Framework(view.Framework), layout)
		p.secrecies[layout] = secrecy
	}
	return secrecy
}

func secrecyOf(book *rulebook.Rulebook, f *rulebook.Framework, layout *rulebook.Node) ledger.Secrecy {
	secrecy := f.Secrecy(layout.Collection)
	switch layout.Type {
	case "child":
		secrecy = f.Secrecy(layout.Slot)
	case "button":
		secrecy = f.ActionSecrecy(f.Action(layout.Action))
	}
	for _, path := range layout.Paths() {
		target, _ := book.ResolvePath(f, path)
		secrecy = max(secrecy, target.Secret)
	}
	return secrecy
}
