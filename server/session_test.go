package server_test

import (
	"net/http"
	"strings"
	"testing"

	"fabled.example/fabledc/campaign"
	"fabled.example/fabledc/internal/testkit/pgtest"
)

func TestOneBrowserHoldsSeveralTokens(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		other, browser := tb.newTable(), user{t: t, base: tb.url}
		browser.post("/api/session", `{"token":"guess"}`).fails(401)
		browser.get("/api/me").has("operator", false, "memberships.#", 0)
		var cookies []string
		for _, token := range []string{operatorToken, tb.ana.token, other.gm.token} {
			cookie, err := http.ParseSetCookie(browser.post("/api/session", `{"token":"`+token+`"}`).ok().header.Get("Set-Cookie"))
			must(t, err)
			if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode {
				t.Errorf("the cookie is %s", cookie)
			}
			cookies = append(cookies, cookie.Name+"="+cookie.Value)
		}
		browser = browser.with("Cookie", strings.Join(cookies, "; "))
		browser.get("/api/me").has("operator", true, "memberships.#", 2, "memberships.0.member.name", "Ana", "memberships.1.campaign.id", other.id)
		browser.post("/api/campaigns", `{"name":"Third"}`).ok()
		same(t, len(browser.do("DELETE", "/api/session", "").ok().header.Values("Set-Cookie")), 3)

		browser.base = tb.ana.base
		browser.act(tb.hero, "bless", "").fails(403)
		browser.post("/members", `{"name":"Cy","role":"player"}`).ok().holds(`"link":"/join#`)
		browser.with("Origin", "http://elsewhere.example").act(tb.hero, "hurt", `"amount":1`).fails(403, "cross-origin")
		browser.with("Sec-Fetch-Site", "same-site").act(tb.hero, "hurt", `"amount":1`).fails(403, "cross-origin")
		browser.with("Origin", tb.url).act(tb.hero, "hurt", `"amount":1`).has("element.fields.hp", 9)
	})
}

func TestTheOperatorsTokenIsMadeOnceAndCanBeReplaced(t *testing.T) {
	t.Parallel()
	pgtest.EachStore(t, func(t *testing.T, store string) {
		service, err := campaign.Open(t.Context(), campaign.Options{Store: store})
		must(t, err)
		defer service.Close()
		var tokens [3]string
		for i := range tokens {
			tokens[i], err = service.MakeOperatorToken(i == 2)
			must(t, err)
		}
		same(t, tokens[1], "")
		for i, token := range tokens {
			caller, err := service.Enter(t.Context(), "", token)
			same(t, err == nil && caller.Operator, i == 2)
		}
		user{t: t, base: startHost(t, store, nil, noLimits).url, token: tokens[2]}.get("/api/campaigns").fails(401)
	})
}

func TestOpenAPIDescribesTheRoutes(t *testing.T) {
	t.Parallel()
	anyone := user{t: t, base: startHost(t, campaign.Memory, nil, noLimits).url}
	anyone.get("/healthz").has("status", "ok")
	const act = "paths./api/campaigns/{campaign}/elements/{element}/actions/{action}.post."
	anyone.get("/openapi.json").has(
		act+"requestBody.content.application/json.schema.$ref", "#/components/schemas/Arguments",
		act+"parameters.-1.name", "Idempotency-Key",
		"components.schemas.Arguments.required", nil,
		"components.schemas.Sheet.properties.fields.type", "object",
		"components.schemas.Sheet.properties.children.additionalProperties.$ref", "#/components/schemas/Element",
		"components.schemas.Creation.properties.readers.oneOf.0.enum.0", "all",
	).lacks("Pair", `"Any"`)
}
