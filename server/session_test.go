package server_test

import (
	"encoding/base64"
	"net/http"
	"strings"
	"testing"

	"fabled.example/fabledc/internal/campaign"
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

// A jar holds cookies as a browser does for one host, whatever the port.
type jar map[string]string

func (j jar) do(t *testing.T, method, url, body string) answer {
	var pairs []string
	for name, value := range j {
		pairs = append(pairs, name+"="+value)
	}
	a := user{t: t, base: url}.with("Cookie", strings.Join(pairs, "; ")).do(method, "", body).ok()
	for _, line := range a.header.Values("Set-Cookie") {
		cookie, err := http.ParseSetCookie(line)
		must(t, err)
		j[cookie.Name] = cookie.Value
		if cookie.MaxAge < 0 {
			delete(j, cookie.Name)
		}
	}
	return a
}

func TestServersOnOneHostKeepTheirOwnCookies(t *testing.T) {
	t.Parallel()
	pgtest.EachStore(t, func(t *testing.T, store string) {
		var urls, tokens [2]string
		for i, address := range []string{store, campaign.Memory} {
			service, err := campaign.Open(t.Context(), campaign.Options{Store: address})
			must(t, err)
			t.Cleanup(func() { must(t, service.Close()) })
			tokens[i], err = service.MakeOperatorToken(false)
			must(t, err)
			urls[i] = startHostOn(t, service, noLimits)
		}
		signedIn, from01 := jar{}, jar{"fabled_operator": base64.RawURLEncoding.EncodeToString([]byte(tokens[0]))}
		signedIn.do(t, "POST", urls[0]+"/api/session", `{"token":"`+tokens[0]+`"}`)
		for _, browser := range []jar{signedIn, from01} {
			browser.do(t, "POST", urls[1]+"/api/session", `{"token":"`+tokens[1]+`"}`)
			browser.do(t, "GET", urls[0]+"/api/me", "").has("operator", true)
			browser.do(t, "GET", urls[1]+"/api/me", "").has("operator", true)
			browser.do(t, "DELETE", urls[1]+"/api/session", "")
			browser.do(t, "GET", urls[0]+"/api/me", "").has("operator", true)
			browser.do(t, "DELETE", urls[0]+"/api/session", "")
			same(t, browser, jar{})
		}
	})
}

func TestANewSignInOutranksACookieOfTheFirstRelease(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		browser := jar{"fabled_" + tb.id: base64.RawURLEncoding.EncodeToString([]byte(tb.gm.token))}
		browser.do(t, "GET", tb.gm.base+"/me", "").has("member.name", "Gwen")
		browser.do(t, "POST", tb.url+"/api/session", `{"token":"`+tb.bo.token+`"}`)
		browser.do(t, "GET", tb.gm.base+"/me", "").has("member.name", "Bo")
		browser.do(t, "GET", tb.url+"/api/me", "").has("memberships.#", 1)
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
		act+"parameters.3.name", "lang",
		"servers.0.url", ".",
		"paths./api/campaigns/{campaign}/events.get.parameters.1.name", "after",
		"paths./api/campaigns/{campaign}/events.get.parameters.2.name", "Last-Event-ID",
		"paths./api/team-skin/uploads/{slot}.post.requestBody.content.application/octet-stream.schema.format", "binary",
		"components.schemas.Arguments.required", nil,
		"components.schemas.Sheet.properties.fields.type", "object",
		"components.schemas.Sheet.properties.children.additionalProperties.$ref", "#/components/schemas/Element",
		"components.schemas.Creation.properties.readers.oneOf.0.enum.0", "all",
	).lacks("Pair", `"Any"`)
}
