package server_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/server"
)

const longWord = "Schadenswiderstandsfähigkeit"

// inThreeLanguages has a German and an Arabic translation.
func inThreeLanguages(t *testing.T) *table {
	book := crypt(t,
		"schemas/hero.json", `"editable"`, `"frames": [{"id": "sheet", "source": "layouts/hero.json"}], "editable"`,
		"schemas/hero.json", `{name} says {words}`, `{name} picks up {words}`,
		"layouts/hero.json", "", `{"type": "column", "children": [
			{"type": "text", "text": "{name}", "style": "title"},
			{"type": "text", "text": "{name} has {gold} coins"},
			{"type": "meter", "field": "hp", "max": "max_hp", "label": "Health"},
			{"type": "grid", "columns": 3, "children": [
				{"type": "field", "field": "gold", "label": "Purse"},
				{"type": "field", "field": "guard", "label": "`+longWord+`"},
				{"type": "field", "field": "notes", "label": "Notes"}]},
			{"type": "button", "action": "earn"}]}`,
		"locales/de.json", "", `{"Purse": "Beutel"}`,
		"locales/ar.json", "", `{"hero.actions.pray.log": "{name} يلتقط {words}", "hero.actions.earn.name": "اكسب",
			"hero.actions.earn.inputs.amount.label": "المبلغ", "{name} has {gold} coins": "{name} لديه {gold} قطعة",
			"Purse": "كيس", "Health": "صحة"}`)
	return startHost(t, campaign.Memory, book, noLimits).newTable()
}

func TestLanguagesInABrowser(t *testing.T) {
	chromium := browser.ForTest(t)
	for name, test := range map[string]func(*table, *browser.Page){
		"typed numbers": typedNumbers, "German": inGerman, "Arabic": inArabic, "phone": onAPhoneWithLargeText,
	} {
		t.Run(name, func(t *testing.T) { test(inThreeLanguages(t), chromium.For(t).NewPage()) })
	}
}

func typedNumbers(tb *table, p *browser.Page) {
	const refused = "undefined"
	everywhere := map[string]string{
		"1,5": "1.5", "1.5": "1.5", "-0.05": "-0.05", "−0,05": "-0.05", "0.125": "0.125", "0,125": "0.125",
		" +7 ": "7", "1 500": "1500", "1’500,25": "1500.25", ",5": "0.5", "5,": "5", "-0": "0", "١٫٥": "1.5", "１２": "12",
		"": refused, "-": refused, "1 5": refused, "1,5,5": refused, "1e3": refused, "--1": refused, "2 gold": refused,
	}
	for language, own := range map[string]map[string]string{
		"en":    {"1,500": "1500", "1.500": "1.5", "1,500.5": "1500.5", "1.500,5": refused, "1,50,000": "150000"},
		"de":    {"1,500": "1.5", "1.500": "1500", "1,500.5": refused, "1.500,5": "1500.5"},
		"fr":    {"1,500": "1.5", "1.500": refused, "1\u202f500,5": "1500.5"},
		"de-CH": {"1,500": refused, "1.500": "1.5"},
	} {
		p.Speak(language)
		p.Go(tb.url)
		for _, cases := range []map[string]string{everywhere, own} {
			for typed, want := range cases {
				read := fmt.Sprintf(`import("./assets/numbers.js").then(({readNumber}) => String(readNumber(%q)))`, typed)
				if got := browser.Eval[string](p, read); got != want {
					tb.t.Errorf("in %s, %q reads as %s, want %s", language, typed, got, want)
				}
			}
		}
	}
}

func inGerman(tb *table, p *browser.Page) {
	p.Speak("de")
	p.Go(tb.url + server.Link(tb.ana.token))
	p.Click(`button "Earn"`)
	p.Fill("amount", "1,500.5"+kb.Enter)
	p.See(`.problem "Enter a number, such as 12 or -0,5."`)

	p.Fill("amount", "0,5"+kb.ArrowUp)
	same(tb.t, p.Text(`input "amount"`), "1,5")
	p.Press(kb.Enter)
	for _, query := range []string{`.field "Beutel1,5"`, `.text "Ash has 1,5 coins"`, `.line "Ash has 1,5 gold"`} {
		p.See(query)
	}
	tb.ana.get(tb.hero).has("fields.gold", 1.5)

	same(tb.t, p.Text(`select "Language"`), "de")
	p.Choose("Language", "English")
	p.See(`.field "Purse1.5"`)
	p.Choose("Language", "Deutsch")
	p.See(`.field "Beutel1,5"`)
	p.Choose("Language", "Français")
	p.Choose("Langue", "Celle du navigateur")
	p.See(`.field "Beutel1,5"`)
}

// leftToRight waits for an element to show words, and lists them as they lie on the screen.
func leftToRight(p *browser.Page, selector string, words ...string) string {
	p.See(selector + ` "` + words[0] + `"`)
	return browser.Eval[string](p, fmt.Sprintf(`((text) => %q.split(" ").map((word) => {
		const range = new Range(), start = text.data.indexOf(word);
		range.setStart(text, start);
		range.setEnd(text, start + word.length);
		return {word, x: range.getBoundingClientRect().x};
	}).sort((a, b) => a.x - b.x).map(({word}) => word).join(" "))([...document.querySelectorAll(%q)].at(-1).firstChild)`,
		strings.Join(words, " "), selector))
}

func inArabic(tb *table, p *browser.Page) {
	t := tb.t
	tb.ana.act(tb.hero, "pray", `"words":"Troll"`).ok()
	p.Speak("ar")
	p.Go(tb.url + server.Link(tb.ana.token))
	same(t, leftToRight(p, ".line p[lang=ar][dir=rtl]", "Ash", "يلتقط", "Troll"), "Troll يلتقط Ash")
	same(t, leftToRight(p, ".sheet[lang=ar][dir=rtl] .text p", "Ash", "لديه", "0", "قطعة"), "قطعة 0 لديه Ash")
	p.Click(`button "اكسب"`)
	p.See(`dialog[dir=rtl] .input[dir=rtl] [lang=ar] "المبلغ"`)
	p.Audit(nil)

	// In an English line, an Arabic name and a number do not change places.
	other := tb.ana.create(`{"parameters":{"name":"سيف"}}`)
	tb.ana.act(other, "hurt", `"amount":3`).ok()
	same(t, leftToRight(p, ".line p[dir=ltr]", "سيف", "takes", "3"), "سيف takes 3")
}

func onAPhoneWithLargeText(tb *table, p *browser.Page) {
	tb.ana.act(tb.hero, "set-notes", `"notes":"`+longWord+`"`).ok()
	p.Resize(320, 640)
	p.Go(tb.url + server.Link(tb.ana.token))
	p.See(`.toolbar span "Shared with the table"`)
	// Lists the elements that stick out of the nearest ancestor that matches a selector, or out of the screen.
	spilling := func(within string) []string {
		return browser.Eval[[]string](p, fmt.Sprintf(`[...document.querySelectorAll(%[1]q + " *")].filter((inner) => {
			const box = inner.getBoundingClientRect(), outer = inner.closest(%[1]q).getBoundingClientRect();
			return box.width && (box.left < Math.max(outer.left, 0) || box.right > Math.min(outer.right, 320));
		}).map((inner) => inner.outerHTML)`, within))
	}
	same(tb.t, spilling(".grid > .field"), []string{})

	browser.Eval[string](p, `document.documentElement.style.fontSize = "200%"`)
	same(tb.t, spilling(".grid > .field"), []string{})
	same(tb.t, spilling(".toolbar"), []string{})
	p.Click(`.panes button "Log"`)
	same(tb.t, spilling(".tray"), []string{})
	same(tb.t, spilling(".panes"), []string{})
	same(tb.t, browser.Eval[bool](p, `document.querySelector(".lines").clientHeight > 50`), true)
	p.Click(`.tray button "Roll"`)
	p.See(`.line "1d20"`)
}
