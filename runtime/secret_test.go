package runtime_test

import (
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"fabled.example/fabledc/dice"
	"fabled.example/fabledc/internal/rulebook"
	"fabled.example/fabledc/internal/testkit/compilertest"
	"fabled.example/fabledc/internal/testkit/seeded"
	"fabled.example/fabledc/ledger"
	"fabled.example/fabledc/runtime"
)

//go:embed testdata/cards.txtar
var cards string

// loadUnchecked hands the rules bindings that the build has not seen them use.
func loadUnchecked(t *testing.T, archive string) *runtime.Rulebook {
	parts := unseal(compilertest.Build(t, compilertest.Write(t, archive)).Bundle)
	parts[1] = strings.ReplaceAll(parts[1], `"THE BINDINGS"`, "({ element, ledger, secretly, refuse, report })")
	book, err := runtime.Load(seal(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return book
}

// dealt has a player with the Ace on the table, the King in hand, and two cards in the deck.
func dealt(t *testing.T, book *runtime.Rulebook) *runtime.Group {
	g := band(t, book, "Ash")
	play(t, g, []move{
		{"Ash", "draw", nil, nil, "Ash draws.", ""},
		{"Ash", "draw", nil, nil, "Ash draws.", "Ash.held=2"},
		{"Ash.hand.0", "play", nil, []int{3}, "Ace leaves the hand. Ace is played, after 3.", "Ash.held=1"},
	})
	return g
}

func TestEveryReadAndWriteIsHeldToTheSecrets(t *testing.T) {
	const fine, leak = "", "[secret-leak]"
	book := loadUnchecked(t, cards)
	// Each is the actor, the binding, the element and the name, and what comes of it outside secretly and inside.
	for attempt, want := range map[string][2]string{
		"Ash var  gold":              {fine, fine},
		"Ash var  curse":             {leak + " An action may not read curse of player, which is a secret (gm).", fine},
		"Ash base  held":             {leak, fine},
		"Ash children  hand":         {leak, fine},
		"Ash children  table":        {fine, fine},
		"Ash var charm name":         {leak + " An action may not read name of this card, which lies in the secret charm", fine},
		"Ash var deck name":          {leak, fine},
		"Ash framework deck ":        {leak, fine},
		"Ash var table name":         {fine, fine},
		"Ash var table mark":         {leak, fine},
		"Ash.hand.0 var  name":       {fine, fine},
		"Ash.hand.0 var  mark":       {leak, fine},
		"Ash.hand.0 var parent gold": {fine, fine},
		"Ash.hand.0 var parent held": {leak, fine},
		"Ash.hand.0 report  {name}":  {"King", "King"},
		"Ash.hand.0 report  {mark}":  {leak, "1"},
		"Ash report  {curse}":        {leak, "2"},
		"Ash set  curse":             {fine, fine},
		"Ash set  gold":              {fine, leak},
		"Ash set table mark":         {fine, fine},
		"Ash attach  hand":           {fine, fine},
		"Ash attach  table":          {fine, leak},
		"Ash detach deck ":           {fine, fine},
		"Ash detach table ":          {fine, leak},
		"Ash move deck hand":         {fine, fine},
		"Ash move deck table":        {fine, leak},
		"Ash move table deck":        {fine, leak},
		"Ash remove  ":               {fine, leak},
		"Ash create  ":               {fine, leak},
		"Ash setRefs  rivals":        {fine, leak},
		"Ash refuse  ":               {"No.", leak},
		"Ash add  curse":             {"[broken-invariant]", "[broken-invariant]"},
	} {
		for i, inside := range []bool{false, true} {
			part := strings.Split(attempt, " ")
			given := inputs{"inside": inside, "call": part[1], "on": part[2], "what": part[3]}
			t.Run(fmt.Sprint(attempt, " ", inside), func(t *testing.T) {
				g := dealt(t, book)
				if want[i] == "1" { // the mark is whatever was rolled
					mark, _ := g.Get("Ash", "hand.0.mark")
					want[i] = rulebook.Show(mark)
				}
				says(t, outcome(perform(g, part[0], "attempt", given, 7)), want[i])
			})
		}
	}
}

func TestALedgerFunctionReadsNoMoreThanItsFieldHides(t *testing.T) {
	const unseen = `const can: any = "THE BINDINGS"; return can.element.var(self, "curse");`
	peeking := strings.Replace(cards, `return element.children(self, "hand").length;`, unseen, 1)
	for secrecy, want := range map[string]string{"owner": "[secret-leak] A ledger function may not read curse", "gm": ""} {
		book := loadUnchecked(t, strings.Replace(peeking, `"held": "owner"`, `"held": "`+secrecy+`"`, 1))
		_, entry, err := book.Create(runtime.Creation{Parameters: inputs{"name": "Ash"}})
		says(t, outcome(entry, err), want)
	}
}

// told describes what a reader with a clearance gets of an entry.
func told(entry ledger.Entry, clearance ledger.Secrecy) string {
	e := entry.For(clearance)
	var written []string
	for _, c := range e.Changes {
		written = append(written, string(c.Op)+" "+c.Name)
	}
	line := e.Line.Naming(func(m ledger.Mention) bool { return m.Secret <= clearance }, "Someone")
	return fmt.Sprintf("%s%v %d rolls %v %s", e.Action, e.Inputs.Keys(), len(e.Rolls), written, rulebook.LineText(line))
}

func TestAnEntryTellsEachReaderTheirShare(t *testing.T) {
	g := dealt(t, loadUnchecked(t, cards))
	for _, c := range []struct {
		on, id          string
		inputs          inputs
		open, owner, gm string
		usedDice        bool
	}{
		{"Ash", "search", nil, "search[] 0 rolls [set gold] Ash searches.", "",
			"search[] 1 rolls [set curse set gold] The curse is at 3. Ash searches.", true},
		{"Ash", "draw", nil, "draw[] 0 rolls [] Ash draws.", "draw[] 0 rolls [attach hand] Ash draws.", "", true},
		{"Ash", "shuffle", nil, "shuffle[] 0 rolls [] Ash shuffles.", "", "", true},
		{"Ash", "bid", nil, "bid[] 0 rolls [] ", "bid[nerve] 1 rolls [set plan] ", "", true},
		{"Ash", "set-plan", inputs{"plan": "Bluff"}, "[] 0 rolls [] ", "set-plan[plan] 0 rolls [set plan] ", "", false},
		{"Ash", "flash", inputs{"card": "hand.0"}, "flash[] 0 rolls [] Someone is the King.",
			"flash[card] 0 rolls [] King is the King.", "", false},
		{"Ash.hand.0", "play", nil, "[] 0 rolls [attach table] King is played, after 4.",
			"play[] 1 rolls [detach hand attach table] King leaves the hand. King is played, after 4.", "", true},
	} {
		entry, err := perform(g, c.on, c.id, c.inputs, 4)
		if err != nil || entry.UsedDice() != c.usedDice {
			t.Fatalf("%s: %v, with dice %t", c.id, err, entry.UsedDice())
		}
		want := ""
		for clearance, more := range []string{c.open, c.owner, c.gm} {
			if more != "" {
				want = more
			}
			if got := told(throughJSON(t, entry), ledger.Secrecy(clearance)); got != want {
				t.Errorf("%s for %s:\n got %q\nwant %q", c.id, ledger.Secrecy(clearance), got, want)
			}
		}
	}
}

func TestViewsAndExplanationsLeaveSecretsOut(t *testing.T) {
	g := dealt(t, loadUnchecked(t, cards))
	tree := g.Tree("Ash")
	for clearance, want := range map[ledger.Secrecy]string{
		ledger.Open:   "[name gold luck] [] [table] [name]",
		ledger.Owner:  "[name gold held luck plan] [] [hand table] [name]",
		ledger.GM:     "[name gold curse held luck plan] [charm] [hand table] [name mark]",
		ledger.Nobody: "[name gold curse held luck plan] [charm] [deck hand table] [name mark]",
	} {
		v := tree.ViewFor(clearance)
		ace, _ := v.At("table.0")
		says(t, fmt.Sprint(v.Fields.Keys(), v.Children.Keys(), v.Collections.Keys(), ace.Fields.Keys()), want)
	}
	open, owned := tree.ViewFor(ledger.Open), tree.ViewFor(ledger.Owner)
	says(t, outcome(perform(g, "Ash", "draw", nil)), "draws")
	if tree.ViewFor(ledger.Open) != open || tree.ViewFor(ledger.Owner) == owned {
		t.Error("a view must be new for those who see a change, and for no others")
	}

	luck, err := tree.Explain(ledger.Root, "luck")
	held, heldErr := tree.Explain(ledger.Root, "held")
	if err = errors.Join(err, heldErr); err != nil {
		t.Fatal(err)
	}
	for clearance, want := range map[ledger.Secrecy]string{ledger.Owner: "true gold", ledger.GM: "false curse gold"} {
		step := luck.For(clearance).Steps[0]
		got := fmt.Sprint(step.Concealed)
		for _, read := range step.Reads {
			got += " " + read.Name
		}
		mustBeSame(t, "the reads of luck", want, got)
	}
	if held.For(ledger.Open) != nil || held.For(ledger.Owner) == nil {
		t.Error("held is the owner's to explain")
	}
}

func TestAFaultSaysHowSecretItMayBe(t *testing.T) {
	given := inputs{"inside": false, "call": "var", "on": "deck", "what": "nothing"}
	_, err := perform(dealt(t, loadUnchecked(t, cards)), "Ash", "attempt", given)
	if fault, ok := errors.AsType[*runtime.Fault](err); !ok || fault.Secret != ledger.Nobody {
		t.Errorf("got %#v", err)
	}
}

func TestAShuffleHasNoBiasAndReplays(t *testing.T) {
	const orders, rounds = 24, 2400
	book := loadUnchecked(t, cards)
	fresh := band(t, book, "Ash").Tree("Ash").Save()
	shuffled := func(source dice.Source) (string, ledger.Entry) {
		tree, _ := book.Restore(fresh)
		entry, err := tree.Act(runtime.Action{ID: "shuffle", Dice: dice.Scripted(), Shuffle: source})
		if err != nil {
			t.Fatal(err)
		}
		deck, _ := tree.View().Collections.Get("deck")
		return fmt.Sprint(deck[0].ID, deck[1].ID, deck[2].ID, deck[3].ID), entry
	}
	counts, source := map[string]float64{}, dice.Seeded(1)
	for range rounds {
		order, _ := shuffled(source)
		counts[order]++
	}
	chiSquared := 0.0
	for _, count := range counts {
		chiSquared += (count - rounds/orders) * (count - rounds/orders) / (rounds / orders)
	}
	const oneInAThousand = 49.7 // for 23 degrees of freedom
	if len(counts) != orders || chiSquared > oneInAThousand {
		t.Errorf("%d orders, with a chi-squared of %v", len(counts), chiSquared)
	}
	order, entry := shuffled(source)
	again, _ := shuffled(dice.Scripted(entry.Shuffles...))
	mustBeSame(t, "a replay", order, again)
}

// Two players differ in their curse, their dice and the order of their decks, and do the same
// things, which tell none of that. A reader of both can tell them apart by nothing.
func TestAReaderLearnsNothingOfSecrets(t *testing.T) {
	book := loadUnchecked(t, cards)
	seeded.Check(t, func(t *rapid.T) {
		ids := rapid.SliceOfN(rapid.SampledFrom([]string{"shuffle", "draw", "search", "bid"}), 1, 8).Draw(t, "actions")
		read := func(clearance ledger.Secrecy, seed uint64) string {
			source := dice.Seeded(seed)
			given := inputs{"name": "Ash", "curse": float64(seed)}
			tree, entry, err := book.Create(runtime.Creation{Parameters: given, Dice: source})
			seen := []any{entry.For(clearance)}
			for i := 0; i < len(ids) && err == nil; i++ {
				entry, err = tree.Act(runtime.Action{ID: ids[i], Dice: source})
				luck, _ := tree.Explain(ledger.Root, "luck")
				seen = append(seen, entry.For(clearance), tree.ViewFor(clearance), luck.For(clearance))
			}
			data, jsonErr := json.Marshal(seen)
			if err = errors.Join(err, jsonErr); err != nil {
				t.Fatal(err)
			}
			return string(data)
		}
		one, other := rapid.Uint64Range(0, 3).Draw(t, "seed"), rapid.Uint64Range(4, 99).Draw(t, "other seed")
		mustBeSame(t, "a reader sees a difference", read(ledger.Open, one), read(ledger.Open, other))
		if read(ledger.GM, one) == read(ledger.GM, other) {
			t.Fatal("a GM sees no difference")
		}
	})
}
