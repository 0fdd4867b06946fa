package server_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A world says, apart from the server, who may know what. Each element's name and each
// action's words are unique, so finding one in an answer shows that it was given away.
type world struct {
	*table
	random   *rand.Rand
	people   []*person
	elements []*thing
	sayings  []*saying
}

type person struct {
	user
	gm      bool
	setting string
	events  *stream
	// allowed is every secret that the person has been entitled to at some time.
	allowed map[string]bool
}

type thing struct {
	path, name      string
	owners, readers []*person
	public          bool
	undoable        int // the actions since a note was erased, which an undo would bring back
}

type saying struct {
	words  string
	on     *thing
	to     func(*person) bool
	erased bool // it was a note, which only the history holds
}

func (e *thing) ownedBy(p *person) bool { return p.gm || slices.Contains(e.owners, p) }

func (e *thing) readBy(p *person) bool {
	return e.ownedBy(p) || e.public || slices.Contains(e.readers, p)
}

func (e *thing) statusFor(p *person) int {
	switch {
	case e.ownedBy(p):
		return 200
	case e.readBy(p):
		return 403
	}
	return 404
}

func pick[T any](w *world, from []T) T { return from[w.random.IntN(len(from))] }

func (w *world) somePeople() (people []*person, asJSON string) {
	var ids []string
	for _, p := range w.people {
		if w.random.IntN(4) == 0 {
			people, ids = append(people, p), append(ids, `"`+p.id+`"`)
		}
	}
	return people, "[" + strings.Join(ids, ",") + "]"
}

func (w *world) join(u user, gm bool) {
	w.people = append(w.people, &person{u, gm, "everyone", u.with("Last-Event-ID", "0").follow(), map[string]bool{}})
}

// secrets says, of each, whether a person may know it now.
func (w *world) secrets(p *person) map[string]bool {
	all := map[string]bool{"hidden-omen": p.gm, "hidden-doom": p.gm}
	for _, e := range w.elements {
		all[e.name], all[strings.TrimPrefix(e.path, "/elements/")] = e.readBy(p), e.readBy(p)
	}
	for _, s := range w.sayings {
		all[s.words] = s.on.readBy(p) && s.to(p)
	}
	return all
}

func (w *world) check(p *person, a answer, status ...int) {
	w.t.Helper()
	if !slices.Contains(status, a.status) {
		w.t.Fatalf("%s: %d %s; wanted %v", a.request, a.status, a.body, status)
	}
	for secret, allowed := range w.secrets(p) {
		if !allowed {
			a.lacks(secret)
		}
	}
}

func (w *world) step(n int) {
	p := pick(w, w.people)
	if len(w.elements) == 0 || w.random.IntN(14) == 0 {
		name := fmt.Sprintf("[name %d]", n)
		w.elements = append(w.elements, &thing{path: p.create(`{"parameters":{"name":"` + name + `"}}`), name: name, owners: []*person{p}})
		return
	}
	e := pick(w, w.elements)
	status := e.statusFor(p)
	switch choice := w.random.IntN(20); {
	case choice == 0 && len(w.people) < 7:
		role := pick(w, []string{"gm", "player", "player"})
		w.join(w.operator.invite("Late", role), role == "gm")
	case choice < 3:
		p.setting = pick(w, []string{"everyone", "everyone", "self", "gm"})
		p.patch("/me", `{"audience":"`+p.setting+`"}`).ok()
	case choice < 7:
		readers, list := w.somePeople()
		public := w.random.IntN(3) == 0
		if public {
			list = `"all"`
		}
		if w.check(p, p.patch(e.path, `{"readers":`+list+`}`), status); status == 200 {
			e.readers, e.public = readers, public
		}
	case choice < 9:
		owners, list := w.somePeople()
		if status == 200 && !p.gm {
			status = 403
		}
		if w.check(p, p.patch(e.path, `{"owners":`+list+`}`), status); status == 200 {
			e.owners = owners
		}
	case choice < 11 && status == 200 && e.undoable > 0:
		e.undoable--
		w.check(p, p.post(e.path+"/undo", ""), 200, 403, 422)
		w.check(p, p.act(e.path, "pray", `"words":"curse"`), 422)
	case choice < 13:
		w.check(p, p.roll(e.path), status)
	case choice < 15 && status == 200:
		w.noteAndErase(p, e, fmt.Sprintf("[note %d]", n))
	default:
		w.say(p, e, fmt.Sprintf("[words %d]", n))
	}
}

func (w *world) say(p *person, e *thing, words string) {
	if w.check(p, p.act(e.path, "pray", `"words":"`+words+`"`), e.statusFor(p)); !e.ownedBy(p) {
		return
	}
	e.undoable++
	then, setting := *e, p.setting
	w.sayings = append(w.sayings, &saying{words: words, on: e, to: func(reader *person) bool {
		if p.gm || setting == "everyone" {
			return then.readBy(reader)
		}
		return reader == p || setting == "gm" && reader.gm
	}})
}

func (w *world) noteAndErase(p *person, e *thing, words string) {
	p.act(e.path, "set-notes", `"notes":"`+words+`"`).ok()
	p.act(e.path, "set-notes", `"notes":""`).ok()
	e.undoable = 0
	then := *e
	w.sayings = append(w.sayings, &saying{words: words, on: e, to: then.readBy, erased: true})
}

// look checks all that a person can ask for: it holds what they may read, and nothing else.
func (w *world) look(p *person) {
	secrets, log, list := w.secrets(p), p.get("/log?limit=1000"), p.get("/elements")
	w.check(p, log, 200)
	w.check(p, list, 200)
	for _, e := range w.elements {
		if !e.readBy(p) {
			w.check(p, p.get(e.path), 404)
			w.check(p, p.get(e.path+"/history"), 404)
			continue
		}
		list.holds(e.name)
		history := p.get(e.path + "/history")
		w.check(p, history, 200)
		for _, s := range w.sayings {
			if s.on == e && secrets[s.words] {
				history.holds(s.words)
				if !s.erased {
					log.holds(s.words)
				}
			}
		}
	}
}

func TestNobodyReceivesWhatTheyMayNotRead(t *testing.T) {
	atTable(t, func(t *testing.T, first *table) {
		for seed := range uint64(2) {
			w := &world{table: first.newTable(), random: rand.New(rand.NewPCG(seed, uint64(len(t.Name()))))}
			w.join(w.gm, true)
			w.join(w.ana, false)
			w.join(w.bo, false)
			for n := range 200 {
				w.step(n)
				for _, p := range w.people {
					for secret, allowed := range w.secrets(p) {
						p.allowed[secret] = p.allowed[secret] || allowed
					}
				}
				if n%8 == 0 {
					w.look(pick(w, w.people))
				}
			}
			w.operator.invite("Last", "player").post("/rolls", `{"dice":"1"}`).ok()
			for _, p := range w.people {
				w.look(p)
				for _, event := range p.events.until("Last rolls") {
					for secret, allowed := range p.allowed {
						if !allowed {
							event.lacks(secret)
						}
					}
				}
				for _, event := range p.with("Last-Event-ID", "0").follow().until("Last rolls") {
					if event.at("gone") == nil {
						w.check(p, event, 200)
					}
				}
			}
			w.verify()
		}
	})
}
