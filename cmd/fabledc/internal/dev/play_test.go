package dev

import (
	"sync"
	"testing"

	"fabled.example/fabledc/internal/campaign"
)

const (
	campaignPath = "/api/campaigns/" + campaignID
	elementsPath = campaignPath + "/elements"
)

// evening plays every kind of move on a new guest.
func (a *author) evening() (guest string) {
	a.t.Helper()
	guest = a.create()
	a.act(422, guest, "gamble", "")
	a.act(200, guest, "earn", `"amount": 10`)
	a.act(422, guest, "pay", `"amount": 11`)
	a.act(200, guest, "gamble", "")
	a.sing(guest)
	a.act(200, guest, "pay", `"amount": 7`)
	a.act(422, guest, "pay", `"amount": 4`)
	a.undo(guest)
	a.act(200, guest, "order", `"name": "Tin"`)
	a.act(200, guest, "order", `"name": "Oak"`)
	a.act(200, guest+"-3", "sip", "")
	a.act(200, guest, "smash", `"mug": "`+guest+`-2"`)
	a.ask(200, "POST", campaignPath+"/rolls", `{"dice": "4d100"}`)
	a.ask(200, "PATCH", elementsPath+"/"+guest, `{"readers": "all"}`)
	return guest
}

func TestARebuildReplaysThePlayWithItsDice(t *testing.T) {
	a := newAuthor(t)
	guest := a.evening()
	sheet, log := a.sheet(guest), a.ask(200, "GET", campaignPath+"/log", "")
	a.edit("rules/earn.ts", "amount);", "amount * 2);")
	after := a.sheet(guest)
	sheet["fields"].(object)["gold"], sheet["bundle"] = 20.0, after["bundle"]
	equal(t, after, sheet)
	equal(t, a.ask(200, "GET", campaignPath+"/log", ""), log)
	s := a.status()
	equal(t, []any{s.Made, s.Steps, s.Rerolled, s.Stop == nil}, []any{15, 15, false, true})
}

func TestElementsAreFoundByPathWhenAnEditRenumbersThem(t *testing.T) {
	a := newAuthor(t)
	guest := a.evening()
	a.edit("rules/order.ts", "  ledger.attach", `  ledger.attach(self, "pack", "mug", { name: "Spilt" });
  ledger.detach(element.children(self, "pack").slice(-1)[0]);
  ledger.attach`)
	equal(t, a.status().Stop, nil)
	equal[any](t, a.sheet(guest + "-5")["fields"], object{"name": "Oak", "ale": 4.0})
}

func TestChangedDiceAreRolledAnewAndComeBack(t *testing.T) {
	a := newAuthor(t)
	guest := a.create()
	luck := a.field(guest, "luck")
	a.edit("rules/guest.ts", `"1d1000"`, `"9d1000"`)
	more := a.field(guest, "luck")
	if more < luck+8 || !a.status().Rerolled {
		t.Fatalf("luck went from %v to %v, and the status is %+v", luck, more, a.status())
	}
	a.edit("rules/earn.ts", "amount);", "amount + 1);")
	equal(t, a.field(guest, "luck"), more)
	a.edit("rules/guest.ts", `"9d1000"`, `"1d1000"`)
	equal(t, a.field(guest, "luck"), luck)
}

// stopped plays two guests, and then makes the third of six steps fail.
func (a *author) stopped() (first, second string) {
	a.t.Helper()
	first = a.create()
	a.act(200, first, "earn", `"amount": 10`)
	a.act(200, first, "pay", `"amount": 8`)
	a.act(200, first, "earn", `"amount": 100`)
	second = a.create()
	a.act(200, second, "earn", `"amount": 4`)
	a.edit("rules/earn.ts", "amount);", "amount / 2);")
	return first, second
}

func TestAFailingStepHoldsTheRestUntilTheEditIsDone(t *testing.T) {
	a := newAuthor(t)
	first, second := a.stopped()
	equal(t, a.status().Stop, &stop{Kind: campaign.KindAction, Element: "Ash", Action: "pay", Refused: true, Reason: "Too dear.", Drops: 1})
	equal(t, a.told, []string{"The replay stopped at step 3 of 6, pay on Ash: Too dear."})
	equal(t, a.field(first, "gold"), 5)
	a.ask(404, "GET", elementsPath+"/"+second, "")

	// Neither a refusal, a roll, a new sheet nor a broken build costs the rest.
	a.act(422, first, "pay", `"amount": 8`)
	a.ask(200, "POST", campaignPath+"/rolls", `{"dice": "1d6"}`)
	a.create()
	a.edit("rules/earn.ts", "/ 2);", "* );")
	equal(t, a.field(first, "gold"), 5)
	a.edit("rules/earn.ts", "* );", "* 2);")
	equal(t, a.status().Stop, nil)
	equal(t, []float64{a.field(first, "gold"), a.field(second, "gold")}, []float64{212, 8})
}

func TestPlayingOnDropsOnlyThatSheetsHeldSteps(t *testing.T) {
	a := newAuthor(t)
	first, second := a.stopped()
	a.act(200, first, "pay", `"amount": 1`)
	equal(t, a.status().Stop, nil)
	equal(t, []float64{a.field(first, "gold"), a.field(second, "gold")}, []float64{4, 2})
}

func TestDroppingAStepDropsItsUndoAndGoesOn(t *testing.T) {
	a := newAuthor(t)
	guest := a.create()
	a.act(200, guest, "earn", `"amount": 10`)
	a.act(200, guest, "pay", `"amount": 8`)
	a.undo(guest)
	a.act(200, guest, "earn", `"amount": 100`)
	a.edit("schemas/guest.json", `{ "id": "pay", "name": "Pay", "source": "rules/pay.ts" },`, "")
	contains(t, a.status().Stop.Reason, `no action "pay"`)
	a.skip(200, 2)
	equal(t, a.field(guest, "gold"), 110)
}

func TestAFaultShowsItsLineInPlayAndInAReplay(t *testing.T) {
	a := newAuthor(t)
	guest := a.create()
	a.viewAs(ownerSeat)
	a.act(422, guest, "trip", "")
	fault := a.status().Fault[0]
	contains(t, fault.Place+fault.Excerpt, "rules/trip.ts:2:", `2 |   throw new Error("a <b>loose</b> board");`, "^")
	a.act(200, guest, "earn", `"amount": 1`)
	equal(t, a.status().Fault, nil)

	a.edit("rules/guest.ts", "  return {", "  if (name === 'Bo') throw new Error('no room');\n  return {")
	a.ask(422, "POST", elementsPath, `{"parameters": {"name": "Bo"}}`)
	contains(t, a.status().Fault[0].Excerpt, "no room")
	a.edit("rules/earn.ts", "amount);", "amount / 0);")
	contains(t, a.status().Stop.Fault[0].Excerpt, "amount / 0")
}

func TestAProjectMayStartWithErrors(t *testing.T) {
	a := newAuthor(t, "-- rules/earn.ts --\nexport function earn(self: ElementRef, amount: number): void {\n  ledger.add(self, \"glod\", amount);\n}\n")
	s := a.status()
	equal(t, s.Broken, true)
	contains(t, s.Build.Entries[0].Excerpt, `ledger.add(self, "glod"`, "^^^", `Did you mean "gold"?`)
	a.ask(422, "POST", elementsPath, "")
	a.ask(200, "POST", "/dev/restart", "")
	a.edit("rules/earn.ts", "glod", "gold")
	equal(t, a.status().Broken, false)
	a.create()
}

func TestThePlayerOwnsTheGMsSheetsButLacksTheGMsActions(t *testing.T) {
	a := newAuthor(t)
	guest := a.create()
	a.act(200, guest, "bless", "")
	a.viewAs(ownerSeat)
	a.act(403, guest, "bless", "")
	a.act(200, guest, "earn", `"amount": 1`)
	a.edit("rules/earn.ts", "amount);", "amount * 2);")
	equal(t, a.field(guest, "gold"), 2)
	equal(t, a.status().Seat, ownerSeat)
	a.viewAs(gmSeat)
	a.ask(403, "DELETE", campaignPath+"/members/"+ownerSeat.memberID(), "")
}

func TestStartingAfresh(t *testing.T) {
	a := newAuthor(t)
	first, _ := a.stopped()
	a.ask(200, "POST", "/dev/restart", "")
	a.edit("rules/earn.ts", " / 2", "")
	a.ask(404, "GET", elementsPath+"/"+first, "")
	equal(t, a.status().Steps, 0)
}

func TestARepeatedRequestIsOneStep(t *testing.T) {
	a := newAuthor(t)
	guest := a.create()
	a.header.Set("Idempotency-Key", "once")
	a.act(200, guest, "earn", `"amount": 1`)
	a.act(200, guest, "earn", `"amount": 1`)
	equal(t, a.status().Steps, 2)
}

func TestNoMoveIsLostToARebuild(t *testing.T) {
	a := newAuthor(t)
	guest := a.create()
	var players sync.WaitGroup
	for range 3 {
		players.Go(func() {
			for range 20 {
				a.act(200, guest, "earn", `"amount": 1`)
				a.sheet(guest)
			}
		})
	}
	for range 4 {
		a.edit("rules/earn.ts", "amount);", "2 * amount);")
	}
	players.Wait()
	equal(t, a.field(guest, "gold"), 60*16)
}

func TestRemovingAndRestoringAreReplayed(t *testing.T) {
	a := newAuthor(t)
	gone, back := a.create(), a.create()
	a.ask(200, "DELETE", elementsPath+"/"+gone, "")
	a.ask(200, "DELETE", elementsPath+"/"+back, "")
	a.ask(200, "POST", elementsPath+"/"+back+"/restore", "")
	a.act(200, back, "earn", `"amount": 1`)
	a.edit("rules/earn.ts", "amount);", "amount * 2);")
	equal(t, a.status().Stop, nil)
	equal(t, a.field(back, "gold"), 2)
	a.ask(404, "GET", elementsPath+"/"+gone, "")
}

func TestARepeatIsStillKnownAfterARebuild(t *testing.T) {
	a := newAuthor(t)
	guest := a.create()
	a.header.Set("Idempotency-Key", "once")
	a.act(200, guest, "earn", `"amount": 1`)
	a.edit("rules/earn.ts", "amount);", "amount * 2);")
	a.act(200, guest, "earn", `"amount": 1`)
	equal(t, a.field(guest, "gold"), 2)
}
