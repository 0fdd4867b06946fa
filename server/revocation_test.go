package server_test

import "testing"

// In each case, one server ends a token that another has just accepted.
func TestAnEndedTokenPlaysNoMoreOnAnyServer(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		other := startHost(t, tb.store, crypt(t), noLimits)
		for _, request := range []func(u user, hero string) answer{
			func(u user, hero string) answer { return u.act(hero, "hurt", `"amount":1`) },
			func(u user, hero string) answer { return u.keyed("first").act(hero, "hurt", `"amount":3`) },
			func(u user, hero string) answer { return u.act(hero, "hurt", `"amount":0`) },
			func(u user, hero string) answer { return u.act(hero, "gamble", `"outcome":"refuse"`) },
			func(u user, hero string) answer { return u.post(hero+"/actions/hurt", "{") },
			func(u user, hero string) answer { return u.post(hero+"/undo", "") },
			func(u user, _ string) answer { return u.act(tb.hero, "hurt", `"amount":1`) },
			user.roll,
		} {
			for _, end := range [][2]string{{"DELETE", ""}, {"POST", "/token"}} {
				cy := tb.gm.invite("Cy", "player").at(other.url)
				hero := cy.create(`{"preset":"ash"}`)
				cy.keyed("first").act(hero, "hurt", `"amount":3`).ok()
				tb.gm.do(end[0], "/members/"+cy.id+end[1], "").ok()
				request(cy, hero).fails(401).lacks("Ash")
				tb.gm.get(hero).has("version", 2)
			}
		}
	})
}

func TestASettingMadeOnOneServerHoldsAtOnceOnAnother(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		ana := tb.ana.at(startHost(t, tb.store, crypt(t), noLimits).url)
		ana.act(tb.hero, "hurt", `"amount":1`).ok()
		tb.ana.patch("/me", `{"audience":"self"}`).ok()
		ana.act(tb.hero, "hurt", `"amount":2`).ok()
		same(t, tb.bo.log(), []string{"Ash takes 1"})
	})
}

// The other server has cached the members, and the hero as it was after the export.
func TestPlayGoesOnFromAnImportThatAnotherServerMade(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		other := tb.on(startHost(t, tb.store, crypt(t), noLimits))
		file := tb.exported()
		reimport := func() {
			tb.operator.do("DELETE", "", "").ok()
			must(t, tb.imports(file))
		}
		other.ana.act(tb.hero, "hurt", `"amount":3`).ok()
		reimport()
		other.ana.act(tb.hero, "hurt", `"amount":1`).has("element.fields.hp", 9, "element.version", 2)

		// A refusal commits nothing, and both histories reach the same version.
		other.ana.post(tb.hero+"/undo", "").ok()
		reimport()
		tb.ana.act(tb.hero, "hurt", `"amount":1`).ok()
		tb.ana.act(tb.hero, "hurt", `"amount":2`).ok()
		other.ana.post(tb.hero+"/undo", "").has("element.fields.hp", 9)

		tb.operator.do("DELETE", "", "").ok()
		other.ana.act(tb.hero, "hurt", `"amount":1`).fails(401)
		must(t, tb.imports(file))
	})
}
