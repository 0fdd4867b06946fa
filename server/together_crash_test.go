//go:build unix

package server_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/pgtest"
)

// A melee is members who rob each other and hand things over, through servers that are killed and started again.
type melee struct {
	*table
	members []user
	sheets  []string
	urls    []atomic.Value

	mu   sync.Mutex
	gold []int // of each sheet, going by the answers
}

// send repeats a request under its key until some server has answered.
func (m *melee) send(u user, random *rand.Rand, path, body string) answer {
	u = u.keyed(fmt.Sprint(random.Uint64()))
	for {
		a := u.at(m.urls[random.IntN(len(m.urls))].Load().(string)).post(path, body)
		if a.status != 0 {
			return a
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func (m *melee) pay(from, to int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.gold[from]--
	m.gold[to]++
}

func (m *melee) step(i int, random *rand.Rand, undoes bool) answer {
	others := slices.DeleteFunc(random.Perm(len(m.sheets)), func(j int) bool { return j == i })
	act := func(action, inputs string, payers ...int) answer {
		a := m.send(m.members[i], random, m.sheets[i]+"/actions/"+action, `{"inputs":{`+inputs+`}}`)
		for _, payer := range payers {
			if a.status == 200 {
				m.pay(payer, i)
			}
		}
		return a
	}
	id := func(j int) string { return `"` + idOf(m.sheets[others[j]]) + `"` }
	switch choice := random.IntN(8); {
	case choice < 2 && undoes:
		return m.send(m.gm, random, m.sheets[i]+"/undo", "")
	case choice < 3:
		return act("rob", `"gold":1,"victim":`+id(0), others[0])
	case choice < 4:
		return act("tax", `"payers":[`+id(0)+","+id(1)+","+id(2)+`]`, others[:3]...)
	case choice < 5 && !undoes: // an undo may take back whom the band holds
		return act("levy", "", (i+1)%len(m.sheets), (i+2)%len(m.sheets))
	}
	return act("give", `"to":`+id(0))
}

// holdings lists each sheet's gold, and all the things that any holds.
func (m *melee) holdings() (gold []int, things []string) {
	for _, sheet := range m.sheets {
		a := m.gm.get(sheet)
		gold = append(gold, int(a.ok().at("fields.gold").(float64)))
		things = append(things, a.column("collections.pack", "fields.name")...)
	}
	slices.Sort(things)
	return gold, things
}

func TestAMeleeWithKillsConservesEveryPointAndThing(t *testing.T) {
	t.Parallel()
	pgtest.EachStore(t, func(t *testing.T, store string) {
		const members, steps = 6, 25
		m := &melee{table: startHost(t, store, arena(t), noLimits).newTable(), urls: make([]atomic.Value, 1)}
		if isPostgres(store) {
			m.urls = make([]atomic.Value, 2)
		}
		for i := range members {
			m.members = append(m.members, m.gm.invite(fmt.Sprint("Member ", i), "player"))
			m.sheets = append(m.sheets, m.members[i].fighter("Fighter", `"all"`))
			m.members[i].act(m.sheets[i], "find", fmt.Sprintf(`"what":"Thing %d"`, i)).ok()
		}
		for i, sheet := range m.sheets {
			for _, next := range []int{i + 1, i + 2} {
				m.gm.aim(sheet, "enlist", "recruit", m.sheets[next%members]).ok()
			}
		}
		var things []string
		m.gold, things = m.holdings()
		kills := make([]func(), len(m.urls))
		start := func(server int) {
			url, kill := startChild(t, store, "unlimited")
			m.urls[server].Store(url)
			kills[server] = kill
		}
		for server := range m.urls {
			start(server)
		}
		for round, undoes := range []bool{false, true} {
			var done atomic.Int64
			together(members, func(i int) (a answer) {
				random := rand.New(rand.NewPCG(uint64(round), uint64(i)))
				for range steps {
					a = m.step(i, random, undoes)
					if a.status != 200 && !strings.Contains("refused not-last nothing-to-undo", a.text("code")) {
						t.Errorf("%s: %s", a.request, a.body)
					}
					if done.Add(1) == members*steps/2 {
						kills[round%len(kills)]()
						start(round % len(kills))
					}
				}
				return a
			})
			gold, left := m.holdings()
			same(t, left, things)
			if !undoes {
				same(t, gold, m.gold)
			}
			total := 0
			for _, coins := range gold {
				total += coins
			}
			same(t, total, members*100)
		}
		m.verify()
	})
}

// The clock is read between an action's rule and its commit, which is where the other server gets in first.
func TestAnActionThatIsAlwaysOvertakenGetsItsTurn(t *testing.T) {
	inArena(t, func(t *testing.T, tb *table) {
		brin := tb.bo.fighter("Brin", `"all"`)
		var rivals sync.WaitGroup
		var attempts atomic.Int64
		service, err := campaign.Open(t.Context(), campaign.Options{Store: tb.store, Now: func() time.Time {
			attempts.Add(1)
			answered := make(chan struct{})
			rivals.Go(func() {
				defer close(answered)
				same(t, tb.bo.act(brin, "find", `"what":"Pebble"`).status, 200)
			})
			select {
			case <-answered:
			case <-time.After(time.Second):
			}
			return time.Now()
		}})
		must(t, err)
		t.Cleanup(func() { must(t, service.Close()) })
		tb.ana.at(startHostOn(t, service, noLimits)).rob(tb.hero, brin, 7).has("element.fields.gold", 107)
		rivals.Wait()
		tb.bo.get(brin).has("fields.gold", 93, "collections.pack.#", attempts.Load())
	})
}
