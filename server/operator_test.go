package server_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/pgtest"
)

// root is the same user, outside any campaign.
func (u user) root() user {
	u.base = u.base[:strings.Index(u.base, "/api/")]
	return u
}

func TestOnlyTheOperatorExportsImportsAndUpgrades(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.gm.get("/export").fails(403)
		tb.gm.post("/upgrade", `{"dryRun":true}`).fails(403)
		tb.gm.root().post("/api/imports", tb.exported()).fails(403)
		tb.gm.root().post("/api/bundles", string(crypt(t))).fails(403)
	})
}

func TestACampaignMovesBetweenServersOverHTTP(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		tb.playEverything()
		tb.operator.patch("", `{"name":"Nuit d'été \"2\""}`).ok()
		download := tb.operator.get("/export").ok()
		same(t, download.body, tb.exported())
		same(t, download.header.Get("Content-Disposition"), `attachment; filename*=utf-8''Nuit%20d%27%C3%A9t%C3%A9%20%222%22.campaign`)
		pgtest.EachStore(t, func(t *testing.T, store string) {
			moved := tb.on(startHost(t, store, nil, noLimits))
			operator := moved.operator.root()
			operator.post("/api/imports", download.body[:len(download.body)/2]).fails(422, "damaged")
			operator.post("/api/imports", "").fails(422, "not a campaign's export")

			operator.do("DELETE", "/api/keys/given-up", "").has("outcome", "cancelled")
			operator.keyed("given-up").post("/api/imports", download.body).fails(409, "cancelled")
			operator.get("/api/campaigns").has("campaigns.#", 0)

			for range 2 {
				operator.keyed("once").post("/api/imports", download.body).has("id", tb.id)
			}
			operator.keyed("once").post("/api/imports", download.body+"\n").fails(422, "key-reused")
			operator.post("/api/imports", download.body).fails(422, "already")
			same(t, moved.views(), tb.views())
		})
	})
}

func TestAnUploadedBundleIsTriedBeforeAnUpgrade(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		upload := func(edits ...string) (hash string) {
			return tb.operator.root().post("/api/bundles", string(crypt(t, edits...))).has("name", "Crypt").text("hash")
		}
		tb.operator.root().post("/api/bundles", "Buy dice.").fails(422, "not a bundle")
		for _, hash := range []string{"00", `\u0000`} {
			tb.operator.post("/upgrade", `{"bundle":"`+hash+`"}`).fails(422, "no such bundle")
		}
		before := tb.exported()
		tb.operator.post("/upgrade", `{"bundle":"`+upload(renamed()...)+`"}`).has("refusals.#", 2).holds("charges is removed")
		next := fmt.Sprintf(`{"bundle":%q`, upload(migrated()...))
		tb.operator.post("/upgrade", next+`,"dryRun":true}`).has("refusals.#", 0, "elements", 1).holds("charges is renamed to uses")
		same(t, tb.exported(), before)

		for range 2 {
			tb.operator.keyed("once").post("/upgrade", next+"}").has("needed", true, "elements", 1)
		}
		tb.operator.post("/upgrade", next+"}").has("needed", false)
		tb.ana.get(tb.hero).has("children.lamp.fields.uses", 100)
	})
}

func TestUploadsGoThroughTheTrial(t *testing.T) {
	t.Parallel()
	export := startHost(t, campaign.Memory, crypt(t), noLimits).newTable().exported()
	service, err := campaign.Open(t.Context(), campaign.Options{
		Store: filepath.Join(t.TempDir(), "store.db"), OperatorToken: operatorToken,
		Trial: func(context.Context, []byte) error { return errors.New("it took too long to load") },
	})
	must(t, err)
	t.Cleanup(func() { must(t, service.Close()) })
	operator := user{t: t, base: startHostOn(t, service, noLimits), token: operatorToken}
	operator.post("/api/bundles", string(crypt(t))).fails(422, "too long to load")
	operator.post("/api/imports", export).fails(422, "too long to load")
}
