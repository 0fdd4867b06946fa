package server_test

import (
	"cmp"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign"
)

// shownKeys are those of the pages' data whose texts are put before a reader.
var shownKeys = []string{"name", "label", "title", "description", "text", "tab", "status", "note", "summary"}

// A proofreader knows the words of Delver's French and of the members' names, and reports any other that is shown.
type proofreader struct {
	*testing.T
	known  map[string]bool
	strays map[string]any // an unknown word, and where it is
	read   int            // texts
}

func wordsOf(text string) []string {
	return regexp.MustCompile(`\p{L}{2,}`).FindAllString(strings.ToLower(text), -1)
}

func newProofreader(t *testing.T, names string) *proofreader {
	locale, err := os.ReadFile("../examples/delver/locales/fr.json")
	must(t, err)
	french := names
	for _, entry := range regexp.MustCompile(`(?m)^  ".*": "(.*)",?$`).FindAllStringSubmatch(string(locale), -1) {
		french += " " + regexp.MustCompile(`\{\w+\}`).ReplaceAllString(entry[1], "")
	}
	p := &proofreader{T: t, known: map[string]bool{}, strays: map[string]any{}}
	for _, word := range wordsOf(french) {
		p.known[word] = true
	}
	return p
}

// walk visits each object in some JSON.
func walk(value any, visit func(object map[string]any)) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			walk(item, visit)
		}
	case map[string]any:
		visit(v)
		for _, member := range v {
			walk(member, visit)
		}
	}
}

// shownIn lists the texts of one object that its page shows, and prunes what lies below it and is never shown.
func shownIn(object map[string]any) (texts []any) {
	switch {
	case object["seq"] != nil: // a line or an entry, whose label and, for a creation, text the page words by itself
		delete(object, "label")
		delete(object, "inputs")
		if object["kind"] == "create" {
			delete(object, "text")
		}
	case object["kind"] != nil && object["label"] != nil: // an input, whose name is its id
		delete(object, "name")
		if object["kind"] == "text" || object["kind"] == "prose" {
			translations, _ := object["shown"].(map[string]any)
			start, _ := object["value"].(string)
			texts = append(slices.Collect(maps.Values(translations)), cmp.Or(translations[start], any(start)))
		}
	case object["op"] == "refs": // the page puts names in place of these ids
		delete(object, "old")
		delete(object, "new")
	case object["values"] != nil: // a preset, whose texts are shown by its inputs
		delete(object, "values")
	}
	for _, key := range shownKeys {
		list, _ := object[key].([]any)
		texts = append(append(texts, list...), object[key])
	}
	return texts
}

func (p *proofreader) check(a answer) {
	var data any
	must(p, json.Unmarshal([]byte(a.body), &data))
	walk(data, func(object map[string]any) {
		for _, shown := range shownIn(object) {
			if text, isText := shown.(string); isText {
				p.checkText(text, object)
			}
		}
	})
}

func (p *proofreader) checkText(text string, within any) {
	p.read++
	for _, word := range wordsOf(text) {
		if !p.known[word] {
			p.strays[word] = within
		}
	}
}

// checkPages reads each sheet that a member knows, with its dialogs, explanations and history, the roster and the log.
func (p *proofreader) checkPages(u user) {
	for _, id := range u.get("/elements").column("elements", "id") {
		page := u.watch(id)()
		p.check(page)
		if history := u.onPages().get("/elements/" + id + "/history"); history.status == http.StatusOK {
			p.check(history)
		}
		walk(page.at("sheet"), func(node map[string]any) {
			element, _ := node["element"].(string)
			if action, has := node["action"].(string); has {
				p.check(u.onPages().get("/elements/" + element + "/actions/" + action).ok())
			}
			if field, has := node["derived"].(string); has {
				p.check(u.onPages().get("/elements/" + element + "/fields/" + field).ok())
			}
		})
	}
}

func TestATranslatedDelverShowsNoEnglish(t *testing.T) {
	t.Parallel()
	h := startHost(t, campaign.Memory, compiled(t, "../examples/delver"), noLimits)
	operator := user{t: t, base: h.url, token: operatorToken}
	operator.base += "/api/campaigns/" + operator.post("/api/campaigns", `{"name":"Nuit"}`).ok().text("id")
	gm := operator.invite("Gwen", "gm").with("Accept-Language", "fr")
	ana := operator.invite("Ana", "player").with("Accept-Language", "fr")
	p := newProofreader(t, "Nuit Gwen Ana Odile Issak Brannoch Wren")
	member := func(sheet, path string) string { return "/elements/" + gm.get(sheet).text("collections."+path+".id") }

	odile, issak := ana.create(`{"preset":"odile","readers":"all"}`), ana.create(`{"preset":"issak","readers":"all"}`)
	place := gm.create(`{"framework":"expedition","readers":"all"}`)
	gm.act(place, "gather", `"heroes":[`+sheetIDs(odile, issak)+`]`).ok()
	gm.act(place, "treasure", `"finder":`+sheetIDs(odile)).ok()
	gm.act(odile, "find-relic", `"nature":"Ring of the martyr"`).ok()
	gm.act(issak, "find-relic", `"nature":"Curtain ring"`).ok()
	gm.act(member(issak, "pack.4"), "identify", "").ok()
	ana.act(issak, "buy-bag", `"free":true,"item":"Sack"`).ok()
	ana.act(member(issak, "pack.5"), "put-in", `"item":`+sheetIDs(member(issak, "pack.0"))).ok()
	ana.act(odile, "test-skill", `"bonus":"mending"`).ok()
	ana.act(odile, "search", "").ok()
	gm.act(odile, "award-xp", `"amount":20`).ok()
	gm.act(odile, "level-up", `"ability":"grit"`).ok()
	p.checkText(gm.act(odile, "level-up", `"ability":"grit"`).fails(422).text("detail"), "a refusal")

	gm.act(place, "lay-ambush", `"monster":"vault-spider"`).ok()
	gm.act(place, "add-foes", `"monster":"bridge-ogre","count":2`).ok()
	ogre := "/elements/" + gm.get("/elements").text("elements.3.id")
	ana.act(issak, "attack", `"target":`+sheetIDs(ogre)).ok()
	ana.act(member(issak, "spells.3"), "cast-at", `"chosen":[`+sheetIDs(ogre)+`]`).ok()
	ana.act(member(odile, "spells.5"), "cast-at", `"chosen":[`+sheetIDs(issak)+`]`).ok()
	gm.act(ogre, "use-trick", `"victims":[`+sheetIDs(odile)+`],"condition":"Shaken"`).ok()
	gm.act(ogre, "attack", `"target":`+sheetIDs(odile)).ok()
	p.checkPages(gm)
	p.checkPages(ana)
	for _, framework := range []string{"hero", "monster", "expedition"} {
		p.check(gm.onPages().get("/frameworks/" + framework).ok())
	}

	for _, word := range slices.Sorted(maps.Keys(p.strays)) {
		t.Errorf("%q is shown, in %v", word, p.strays[word])
	}
	if p.read < 1000 {
		t.Errorf("only %d texts were read", p.read)
	}
}
