package flow

import (
	"fmt"
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/internal/binding"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/ledger"
)

// readers completes "a secret that …".
var readers = map[ledger.Secrecy]string{
	ledger.Owner:  "only its owners and the GMs may read",
	ledger.GM:     "only the GMs may read",
	ledger.Nobody: "nobody may read",
}

// leak reports a read, with notes that lead from the secret's declaration to where it would show.
func (u *use) leak(s secret, of *rulebook.Framework, name string) {
	key := finding{offset(u.site), rulebook.CodeSecretLeak, name}
	if u.reported[key] {
		return
	}
	u.reported[key] = true
	what := fmt.Sprintf("%s of %s, a secret that %s", name, of.ID, readers[s.secrecy])
	if s != secretOf(of, name) {
		if name == "" {
			name = "the Framework"
		}
		what = fmt.Sprintf("%s of a %s in %s, a secret that %s", name, of.ID, s.name, readers[s.secrecy])
	}
	d := u.diags.Errorf(rulebook.CodeSecretLeak, u.callPlace(), "%s %s reads %s.", u.role.Named, u.id, what)
	d.Also(u.locate(rulebook.Spot{Framework: s.framework, Path: []any{"secret", s.name}, Key: true}),
		"%s is made secret here", s.name)
	u.noteCallers(d)
	if u.role == binding.Options {
		d.Message += " It would show in the options of " + u.field + "."
		d.Advise(`Add "secret": "%s" to that input. If its options may be seen, read the secret inside secretly(() => …).`,
			s.secrecy)
		if s.secrecy == ledger.Nobody {
			d.Advise("If the options may be seen, read the secret inside secretly(() => …).")
		}
		return
	}
	if u.role != binding.LedgerFunction {
		d.Advise("Read it inside secretly(() => …), and return only what the table may know.")
		u.leaks = append(u.leaks, d)
		return
	}
	index := slices.IndexFunc(u.owner.LedgerFunctions, func(l *rulebook.LedgerFunction) bool { return l.ID == u.id })
	d.Also(u.locate(rulebook.Spot{Framework: u.owner, Path: []any{"ledgerFunctions", index, "id"}}),
		"from there it would show in the field %s, which is less secret, and in its explanation", u.field)
	d.Advise(`Add "%s": "%s" to the secret of %s. If that field may be seen, read the secret inside secretly(() => …).`,
		u.field, s.secrecy, u.owner.ID)
}

// maxCallNotes is how many of the calls that lead to a leak are shown.
const maxCallNotes = 6

// noteCallers follows a value out through the helpers that are under way.
func (u *use) noteCallers(d *diag.Diagnostic) {
	last := d.At
	for call := u.frame; call != nil && len(d.Notes) <= maxCallNotes; call = call.caller {
		if call.site == nil {
			continue
		}
		if at := u.place(offset(call.site)); !sameLine(at, last) {
			d.Also(at, "it comes back through this call")
			last = at
		}
	}
}

// tell ends the path of each leak so far at this call, whose effect others see.
func (u *use) tell(where string) {
	if u.secretly {
		return
	}
	for _, d := range u.leaks {
		d.Also(u.callPlace(), "from there it could show in %s", where)
	}
	u.leaks = nil
}
