package server_test

import (
	"strings"
	"testing"
)

func TestTheOperatorRenamesACampaign(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		events := tb.bo.follow()
		tb.gm.patch("", `{"name":"Mine"}`).fails(403)
		tb.operator.patch("", `{"name":" "}`).fails(422, "empty")
		tb.operator.patch("", `{"name":" The Tomb "}`).has("name", "The Tomb", "id", tb.id)
		events.next().has("topic", "members")
		tb.bo.get("/me").has("campaign.name", "The Tomb")
	})
}

func TestAMemberIsRenamedByThemselvesOrAGM(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.bo.patch("/members/"+tb.ana.id, `{"name":"Fool"}`).fails(403)
		tb.gm.patch("/members/nobody", `{"name":"Cy"}`).fails(404)
		tb.gm.patch("/members/"+tb.ana.id, `{"name":""}`).fails(422, "empty")
		tb.gm.patch("/members/"+tb.ana.id, `{"name":"Anna"}`).has("name", "Anna")
		tb.ana.patch("/members/"+tb.ana.id, `{"name":"ANNA"}`).has("name", "ANNA")
		tb.ana.post("/rolls", `{"dice":"1d6"}`).ok()
		tb.bo.get("/log").has("lines.-1.actor.name", "ANNA")
	})
}

func TestMembersOfOneNameAreToldApart(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		first, second := tb.gm.invite("Zoé", "player"), tb.gm.invite("zoe\u0301", "player")
		tb.bo.patch("/members/"+tb.bo.id, `{"name":"Zoé"}`).has("name", "Zoé (3)")
		tb.gm.do("DELETE", "/members/"+first.id, "").ok()
		second.get("/me").has("member.name", "zoe\u0301 (2)")

		execSQL(t, tb.store, `UPDATE members SET name = 'Cara'; UPDATE campaigns SET roster = roster + 1`)
		tb.gm.get("/members").has("members.0.name", "Cara", "members.1.name", "Cara (2)", "members.2.name", "Cara (3)")
	})
}

func TestAnErasedCampaignIsGoneAndItsStreamsEnd(t *testing.T) {
	atTable(t, func(t *testing.T, kept *table) {
		tb := kept.newTable()
		link := tb.ana.post(tb.hero+"/links", "").ok().text("token")
		anyone := user{t: t, base: tb.url}
		events, embed := tb.bo.follow(), anyone.followPath("/shared/live?link="+link)
		embed.next().ok()
		before := kept.exported()

		tb.gm.do("DELETE", "", "").fails(403)
		tb.operator.keyed("erase").do("DELETE", "", "").has("id", tb.id)
		same(t, events.next().status, 0)
		same(t, embed.next().status, 0)
		tb.ana.get(tb.hero).fails(401)
		tb.operator.do("DELETE", "", "").fails(404)
		anyone.get("/shared/sheet?link=" + link).fails(404)
		same(t, kept.exported(), before)
	})
}

func TestAnErasedCampaignComesBackFromItsExport(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		backup := tb.exported()
		other := tb.on(startHost(t, tb.store, crypt(t), noLimits))
		other.ana.act(tb.hero, "hurt", `"amount":3`).has("element.fields.hp", 7)
		tb.operator.do("DELETE", "", "").ok()
		must(t, tb.imports(backup))
		other.ana.act(tb.hero, "hurt", `"amount":1`).has("element.fields.hp", 9)
		same(t, strings.Join(tb.bo.log(), "\n"), "Ash takes 1")
	})
}

func TestACampaignAndItsFirstGMAreMadeTogether(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		operator := user{t: t, base: tb.url + "/api/campaigns", token: operatorToken}
		operator.post("", `{"name":"Tomb","gm":" "}`).fails(422, `"input":"gm"`)
		operator.get("").has("campaigns.#", 1)
		made := operator.post("", `{"name":"Tomb","gm":"Zed"}`).ok()
		gm := user{t: t, base: operator.base + "/" + made.text("id"), token: made.text("gm.token")}
		gm.invite("Abe", "player")
		gm.get("/members").has("members.0.name", "Zed", "members.0.role", "gm", "members.1.name", "Abe")
	})
}
