package campaign

import (
	"slices"

	"fabled.example/fabledc/diag"
	"fabled.example/fabledc/ledger"
)

// then is who could fetch a sheet when a record's action ended. A record
// that does not say so reaches only those who could read its own sheet.
func (r *record) then(sheet string) access {
	if past, ok := r.Then[sheet]; ok || sheet != r.root() {
		return past
	}
	return access{Owners: r.Owners, Readers: group{everyMember}}
}

// clearanceFor is the lesser of the viewer's on a record's sheet then and now.
func (v viewer) clearanceFor(r *record) ledger.Secrecy {
	return min(access{Owners: r.Owners}.clearance(v.Member), v.now[r.root()].clearance(v.Member))
}

// isVeiled reports whether an upgrade has since made the record's sheet more secret.
func (v viewer) isVeiled(r *record) bool { return !v.isGM() && r.Seq <= v.now[r.root()].veiled }

// reachesVeiled is isVeiled for the other sheets of which a record's reports may speak.
func (v viewer) reachesVeiled(r *record) bool {
	if r.Reach == nil || v.isGM() {
		return false
	}
	for sheet, secrecy := range r.Reach.Sheets {
		if secrecy == ledger.Open && r.Seq <= v.now[sheet].veiled {
			return true
		}
	}
	return false
}

// isTold reports whether the viewer gets a record's own sentence, its inputs and its dice.
func (v viewer) isTold(r *record) bool {
	reads := r.root() == "" || v.isGM() || v.now[r.root()].mayRead(v.Member)
	return reads && group(r.Audience).has(v.Member) && !v.isVeiled(r)
}

// getsReports reports whether an action's open reports reached the viewer, who still knows one of its sheets.
func (v viewer) getsReports(r *record) bool {
	if r.Reach == nil || !r.Reach.Audience.has(v.Member) || v.isVeiled(r) {
		return false
	}
	for sheet, secrecy := range r.Reach.Sheets {
		if now := v.now[sheet]; now.knows(v.Member) && secrecy <= now.clearance(v.Member) {
			return true
		}
	}
	return v.isGM() || v.now[r.root()].knows(v.Member)
}

// gets reports whether the viewer gets something of a record's that has that secrecy.
// What is for the GMs reaches them whatever the actor's setting, or a blind roll would reach nobody.
func (v viewer) gets(r *record, secrecy ledger.Secrecy) bool {
	return secrecy <= v.clearanceFor(r) && (secrecy == ledger.GM || v.isTold(r))
}

// mayName reports whether the viewer could fetch an element both when a record's action ended and now.
// GMs may name what has been removed, as they can list it.
func (v viewer) mayName(r *record, m ledger.Mention) bool {
	return v.couldFetch(r.then(m.Sheet), m) && v.couldFetch(v.now[m.Sheet], m)
}

// couldFetch reports whether an element exists for the viewer, given the access to its sheet.
func (v viewer) couldFetch(a access, m ledger.Mention) bool {
	if m.Element == ledger.Root {
		return v.isGM() || a.knows(v.Member)
	}
	return (v.isGM() || a.mayRead(v.Member)) && m.Secret <= a.clearance(v.Member)
}

func (v viewer) knowsAction(r *record) bool {
	return r.Secret <= v.clearanceFor(r) && (v.isGM() || !r.GMOnly)
}

// subject is empty unless the viewer knew the acting sheet, and knows it now.
func (v viewer) subject(r *record) Subject {
	root := r.root()
	if root == "" && r.Kind == KindRoll {
		framework, input := v.words.rolledFor(r)
		return Subject{Actor: r.Actor, Framework: r.Framework, Element: Named{Name: framework}, Action: Named{Name: input}}
	}
	if root == "" {
		return Subject{Actor: r.Actor}
	}
	then, now := r.then(root), v.now[root]
	then.Removed = false // by the action itself
	if !v.isGM() && !(then.knows(v.Member) && now.knows(v.Member)) {
		return Subject{}
	}
	s := Subject{Actor: r.Actor, Root: root}
	if r.Secret > v.clearanceFor(r) {
		return s
	}
	s.Secret = r.Secret
	if r.Element == ledger.Root || v.isGM() || then.mayRead(v.Member) && now.mayRead(v.Member) {
		s.Element, s.Framework = Named{ElementID(root, r.Element), v.words.name(r.Framework, r.Name)}, r.Framework
	}
	if v.knowsAction(r) {
		s.Action = Named{r.Action, v.words.actionName(r)}
	}
	return s
}

// sentences still have the names of all their Mentions.
func (v viewer) sentences(r *record) (line ledger.Line) {
	reports := v.getsReports(r)
	for _, s := range r.sentences() {
		if v.gets(r, s.Secret) || reports && isOpenReport(s) {
			line = append(line, s)
		}
	}
	return line
}

func (v viewer) rolls(r *record, all []ledger.Roll) []ledger.Roll {
	return slices.DeleteFunc(slices.Clone(all), func(roll ledger.Roll) bool { return !v.gets(r, roll.Secret) })
}

// rerolls are as secret as the most secret of the rolled inputs that they came before.
func (v viewer) rerolls(r *record) int {
	hidden := slices.ContainsFunc(r.Rolls, func(roll ledger.Roll) bool {
		return roll.Input != "" && roll.Secret > v.clearanceFor(r)
	})
	if hidden || !v.isGM() && !v.isTold(r) {
		return 0
	}
	return r.Rerolls
}

// line is nil if the record has nothing for the viewer's log.
func (v viewer) line(r *record) *Line {
	if r.Part > 0 || v.reachesVeiled(r) {
		return nil
	}
	sentences := v.sentences(r)
	ownLine := (r.Kind == KindUndo || r.Edit != nil) && v.gets(r, r.Secret)
	if len(sentences) == 0 && !ownLine && len(v.rolls(r, r.freshRolls())) == 0 {
		return nil
	}
	l := &Line{
		Seq: r.Seq, Label: "Game", Kind: r.Kind, Time: storedTime(r.Time),
		Subject: v.subject(r), Rolls: v.rolls(r, r.Rolls), Rerolls: v.rerolls(r),
	}
	if r.Kind == KindRoll || r.Kind == KindTray {
		l.Label = "Roll"
	}
	if r.Edit != nil {
		l.Edit = &Edit{Field: r.Edit.Field, Label: v.words.editedLabel(r), Old: r.Edit.Old, New: r.Edit.New}
	}
	mayName := func(m ledger.Mention) bool { return v.mayName(r, m) }
	if r.TookBack != nil {
		l.Undoes = &Undone{Seq: r.TookBack.Seq}
		l.Undoes.Text, l.Undoes.Parts = v.words.line(r, sentences, mayName)
	} else if len(sentences) > 0 {
		l.Sentences = sentences.Naming(mayName, v.words.someone())
		l.Text, l.Parts = v.words.line(r, sentences, mayName)
	}
	if l.Sentences == nil {
		l.Text = diag.Printable(l.sumUp(v.words.someone()))
	}
	l.Whisper = r.isWhisper(sentences)
	return l
}

// isWhisper reports whether some member gets none of the sentences that a reader got, or nothing at all.
func (r *record) isWhisper(got ledger.Line) bool {
	if !slices.Contains(r.lineSecrecies(), ledger.Open) {
		return true
	}
	ownSentence := slices.ContainsFunc(got, func(s ledger.Sentence) bool { return !s.Reported && s.Secret == ledger.Open })
	if r.Reach != nil && !ownSentence {
		return r.Reach.Whisper
	}
	return r.Whisper
}
