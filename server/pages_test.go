package server_test

import (
	"bufio"
	"net/http"
	"strings"
	"testing"

	"fabled.example/fabledc/compiler"
	"fabled.example/fabledc/internal/campaign"
)

func compiled(t testing.TB, dir string) []byte {
	t.Helper()
	result, err := compiler.Compile(dir)
	must(t, err)
	if result.Bundle == nil {
		t.Fatalf("%s: %s", dir, result.Diagnostics[0].Message)
	}
	return result.Bundle
}

// seated starts a campaign on a project, with a GM and two players. Ana owns the hero, whom everyone may read.
func seated(t *testing.T, dir, preset string) *table {
	t.Helper()
	h := startHost(t, campaign.Memory, compiled(t, dir), noLimits)
	tb := &table{host: h, operator: user{t: t, base: h.url, token: operatorToken}}
	tb.id = tb.operator.post("/api/campaigns", `{"name":"<i>Night</i> one"}`).ok().text("id")
	tb.operator.base += "/api/campaigns/" + tb.id
	tb.gm, tb.ana, tb.bo = tb.operator.invite("Gwen", "gm"), tb.operator.invite("Ana", "player"), tb.operator.invite("<b>Bo</b>", "player")
	tb.hero = tb.ana.create(`{"preset":"` + preset + `","readers":"all"}`)
	return tb
}

func atGallery(t *testing.T) *table { return seated(t, "testdata/gallery", "ada") }

// onPages is the same user, at the pages' own endpoints.
func (u user) onPages() user {
	u.base = strings.Replace(u.base, "/api/", "/pages/", 1)
	return u
}

// watch opens the table page's stream on an element, and returns the function that waits for its next update.
func (u user) watch(element string) func() answer {
	u.t.Helper()
	response, err := u.onPages().send("GET", "/live?element="+strings.TrimPrefix(element, "/elements/"), "")
	must(u.t, err)
	u.t.Cleanup(func() { _ = response.Body.Close() })
	lines := bufio.NewReader(response.Body)
	return func() answer {
		u.t.Helper()
		for {
			line, err := lines.ReadString('\n')
			must(u.t, err)
			if data, ok := strings.CutPrefix(line, "data: "); ok {
				return answer{t: u.t, request: "update", status: http.StatusOK, body: data}
			}
		}
	}
}

func TestEachReaderIsDrawnOnlyWhatIsTheirs(t *testing.T) {
	t.Parallel()
	tb := atGallery(t)
	tb.gm.watch(tb.hero)().holds("Secret blessing", "Behind the screen").
		has("roster.0.health", "7", "roster.0.status.#", 1, "roster.0.status.0.text", "calm")
	tb.ana.watch(tb.hero)().holds(`"action":"tick"`, `"action":"set-name"`, "Weighs 0.3, under a Top hat", `"text":"+1"`).
		lacks("bless", "Behind the screen", "hidden-", "The fuse is lit")
	tb.bo.watch(tb.hero)().holds(`"derived":"luck"`).lacks(`"action"`).has("roster.0.health", "7")

	secret := tb.ana.create(`{"parameters":{"name":"Stranger"}}`)
	next := tb.bo.watch(secret)
	next().lacks("Stranger", `"sheet"`)
	tb.ana.act(secret, "tick", "").ok()
	tb.ana.patch(secret, `{"readers":"all"}`).ok()
	next().has("sheet.name", "Stranger", "rows.#", 1).lacks("ticks <script>")
	tb.ana.patch(secret, `{"readers":[]}`).ok()
	next().has("gone.#", 1).lacks("Stranger")
	for _, path := range []string{"/history", "/fields/luck", "/actions/ask"} {
		tb.bo.onPages().get(secret + path).fails(http.StatusNotFound)
	}
}

func TestAnUpdateHoldsOnlyWhatChanged(t *testing.T) {
	t.Parallel()
	tb := atGallery(t)
	next := tb.ana.watch(tb.hero)
	next().holds("Rope", "Nail")
	tb.ana.act(tb.hero+"-3", "polish", "").ok()
	next().holds(`"label":"Shine"`).lacks("Rope", "Nail", "Weighs", "roster", "rows")
	tb.ana.act(tb.hero, "tick", "").ok()
	next().holds("The fuse is lit").has("lines.0.text", "Ada ticks <script>").lacks("Shine")
}

func TestFormsLeaveOutWhatIsHidden(t *testing.T) {
	t.Parallel()
	tb := atGallery(t)
	ana := tb.ana.onPages()
	ana.get("/frameworks/model").has("steps.0.inputs.#", 2, "presets.0.values.name", "Ada").lacks("secret", "hidden-")
	ana.get(tb.hero+"/actions/ask").has("inputs.#", 8, "inputs.0.label", "plain_words").lacks("omen")
	ana.get(tb.hero + "/actions/bless").fails(http.StatusNotFound)
	tb.bo.onPages().get(tb.hero + "/actions/ask").fails(http.StatusNotFound)
	ana.get("/frameworks/nothing").fails(http.StatusNotFound)
	tb.ana.post("/frameworks/model/options", `{"parameters":{"name":3}}`).has("problems.#", 1, "problems.0.input", "name")
	tb.ana.post("/frameworks/model/options", `{"preset":"ada"}`).has("problems.#", 0)
	ana.get(tb.hero + "/history").ok().lacks("hidden-")
}

func TestPagesAreStrictAndAssetsAreCached(t *testing.T) {
	t.Parallel()
	tb := atGallery(t)
	visitor := user{t: t, base: tb.url}
	for _, path := range []string{"/", "/join", "/table?campaign=" + tb.id} {
		policy := visitor.get(path).ok().header.Get("Content-Security-Policy")
		if !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") || strings.Contains(policy, "*") {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}
	tag := visitor.get("/assets/table.js").ok().header.Get("ETag")
	same(t, visitor.with("If-None-Match", tag).get("/assets/table.js").status, http.StatusNotModified)
	same(t, visitor.with("If-None-Match", tag).get("/assets/home.js").status, http.StatusOK)
	same(t, visitor.get("/assets/tsconfig.json").status, http.StatusNotFound)
	visitor.get("/pages/campaigns/" + tb.id + "/live").fails(http.StatusUnauthorized)
}
