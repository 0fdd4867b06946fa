package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"fabled.example/fabledc/internal/testkit/browser"
)

// responsive is the longest wait that still feels immediate.
const responsive = 100 * time.Millisecond

// pagesSuite times the pages in Chromium, against the real binary and its default store, with durability on.
func pagesSuite(b *bench) (err error) {
	dir, err := b.writeFiles("pages", pagesProject())
	if err != nil {
		return err
	}
	bundle := filepath.Join(b.scratch, "pages.fabled")
	if _, err := output(inDir(dir, b.fabledc, "build", "-o", bundle)); err != nil {
		return err
	}
	server, err := b.startAPI(bundle, servedStore{"SQLite", func() (string, error) { return filepath.Join(b.scratch, "pages.db"), nil }})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.stop()) }()
	return browser.With(func(chromium *browser.Browser) error {
		small, err := seatInBrowser(chromium, server, 10, 0)
		if err != nil {
			return err
		}
		weight := small[0].Weight()
		b.figure("script and style that the table page loads, uncompressed", "page", threeDigits(float64(weight)/1e3)+" KB", "under 100 KB", weight < 100e3)
		update, bare := clickToUpdate(small)
		b.within("click to update on another player's sheet", "page", update, "a bare request", bare, 3)

		opens, filters := timeOptions(small[0])
		goal := "under " + showTime(responsive)
		b.figure("a dialog with 5,000 computed options, from the click to its paint", "page", showTime(opens), goal, opens < responsive)
		b.figure("the slowest key of a search among those", "page", showTime(filters), goal, filters < responsive)

		large, err := seatInBrowser(chromium, server, 500, 10_000)
		if err != nil {
			return err
		}
		feel := func(work string, took time.Duration) {
			b.figure(work+", with 500 items and 10,000 lines", "page", showTime(took), "under "+showTime(responsive), took < responsive)
		}
		update, _ = clickToUpdate(large)
		feel("click to update on another player's sheet", update)
		feel("click on one item, to its painted update", toPaint(large[0], "", `".collection .element:nth-child(5) button"`))
		feel("click on the items' tab, to its first painted screen", toPaint(large[0], `await painted("[role=tab]:last-child")`, `"[role=tab]:first-child"`))
		return nil
	})
}

func pagesProject() map[string]string {
	return map[string]string{
		"manifest/project.json": manifest,
		"schemas/hero.json": `{"id": "hero", "name": "Hero", "elementType": "character", "constructor": "rules/hero.ts",
			"inputs": {"items": {"defaultValue": 0}}, "collections": {"pack": {"frameworks": ["item"]}},
			"actions": [{"id": "earn", "name": "Earn", "source": "rules/actions.ts", "log": "{name} has {gold} gold."},
				{"id": "learn", "name": "Learn", "source": "rules/actions.ts", "inputs": {"spell": {"optionsFrom":
					{"function": "first_circle", "table": "spells", "label": "title", "note": "circle {circle}"}}}}],
			"frames": [{"id": "sheet", "source": "layouts/hero.json"}], "content": [{"id": "ash", "name": "Ash"}]}`,
		"schemas/item.json": `{"id": "item", "name": "Item", "elementType": "item", "constructor": "rules/item.ts",
			"actions": [{"id": "polish", "name": "Polish", "source": "rules/actions.ts"}], "frames": [{"id": "row", "source": "layouts/item.json"}]}`,
		"layouts/hero.json": `{"type": "column", "children": [{"type": "text", "style": "title", "text": "{name}"},
			{"type": "field", "field": "gold"}, {"type": "button", "action": "earn"},
			{"type": "button", "action": "learn"}, {"type": "tabs", "children": [
				{"type": "collection", "collection": "pack", "title": "Pack"}, {"type": "text", "text": "Nothing yet.", "title": "Story"}]}]}`,
		"layouts/item.json": `{"type": "row", "children": [{"type": "text", "text": "{name}"},
			{"type": "field", "field": "weight"}, {"type": "field", "field": "shine"}, {"type": "button", "action": "polish"}]}`,
		"rules/hero.ts": `export function construct(items: number): {
			values: { name: string; gold: number }; children: { pack: { framework: FrameworkRef; params: {} }[] };
		} {
			return { values: { name: "Ash", gold: 0 }, children: { pack: Array.from({ length: items }, () => ({ framework: "item", params: {} })) } };
		}`,
		"rules/item.ts": `export function construct(): { name: string; weight: number; shine: number } { return { name: "Flask", weight: 1, shine: 0 }; }`,
		"rules/actions.ts": `export function earn(self: ElementRef): void { ledger.add(self, "gold", 1); }
			export function polish(self: ElementRef): void { ledger.add(self, "shine", 1); }
			export function learn(self: ElementRef, spell: string): void {}
			export function first_circle(self: ElementRef): string[] {
				return table.rows("spells").filter((spell) => spell.circle === 1).map((spell) => spell.id);
			}`,
		"tables/spells.json": `{"id": "spells", "key": "id", "source": "tables/spells.csv",
			"columns": {"id": "string", "title": "string", "circle": "number"}}`,
		"tables/spells.csv":  spellsTable(),
		"scenarios/new.json": `{"expect": {"gold": 0}}`,
	}
}

// seatInBrowser starts a campaign whose log has some lines, and opens one hero's sheet for its player and for a GM.
func seatInBrowser(chromium *browser.Browser, server *apiServer, items, lines int) (pages [2]*browser.Page, err error) {
	const clients = 8
	players, err := server.seat(1)
	if err != nil {
		return pages, err
	}
	var gm, hero struct {
		ID    string `json:"id"`
		Token string `json:"token"`
	}
	player, operator := players[0], &apiPlayer{server: server, token: apiOperator}
	_, err = underLoad(clients, func(done int) bool { return done < lines/clients }, func(int) error {
		return player.do("POST", player.campaign+"/rolls", `{"dice":"3d6"}`, nil)
	})
	err = errors.Join(err, operator.do("POST", player.campaign+"/members", `{"name":"GM","role":"gm"}`, &gm),
		player.do("POST", player.campaign+"/elements", fmt.Sprintf(`{"parameters":{"items":%d}}`, items), &hero))
	if err != nil {
		return pages, err
	}
	for i, token := range []string{player.token, gm.Token} {
		pages[i] = chromium.NewPage()
		pages[i].Go(server.url + "/join#" + token)
		pages[i].Click(`a[href$="` + hero.ID + `"]`)
		pages[i].Until(fmt.Sprintf(`document.querySelectorAll(".collection > .element").length === %d`, items))
	}
	return pages, nil
}

const (
	browserNow = `(performance.timeOrigin + performance.now())`
	// Each measure starts on a page that has finished with the one before, as a click at a table does.
	browserIdle = `await new Promise((go) => setTimeout(go, 50));`
)

func fromMilliseconds(n float64) time.Duration { return time.Duration(n * float64(time.Millisecond)) }

// clickToUpdate times a click in one page to the change of the other's sheet, and a request for a small
// file. The pages take turns, so that any difference between their clocks cancels out.
func clickToUpdate(pages [2]*browser.Page) (update, bare time.Duration) {
	var updates [2][]time.Duration
	var requests []time.Duration
	for turn := range 60 {
		actor, watcher := pages[turn%2], pages[1-turn%2]
		requests = append(requests, fromMilliseconds(browser.Eval[float64](actor, `(async () => {`+browserIdle+`
			const start = performance.now();
			await (await fetch("assets/icon.svg", {cache: "no-store"})).text();
			return performance.now() - start })()`)))
		browser.Eval[bool](watcher, `window.updated = new Promise((seen) => new MutationObserver((_, observer) => { seen(`+browserNow+`); observer.disconnect() })
			.observe(document.querySelector(".sheet"), {subtree: true, characterData: true})), true`)
		// The click is reported late, so that reporting it takes no time from the update.
		clicked := browser.Eval[float64](actor, `(async () => {`+browserIdle+`
			const start = `+browserNow+`; document.querySelector(".sheet .action").click();`+browserIdle+` return start })()`)
		updates[turn%2] = append(updates[turn%2], fromMilliseconds(browser.Eval[float64](watcher, "window.updated")-clicked))
	}
	return (quantile(updates[0], 0.5) + quantile(updates[1], 0.5)) / 2, quantile(requests, 0.5)
}

// toPaint gives the median time from a click on a selector to the end of the frame that shows the sheet's change.
func toPaint(page *browser.Page, prepare, selector string) time.Duration {
	times := browser.Eval[[]float64](page, `(async () => {
		const painted = (selector) => new Promise((done) => {
			new MutationObserver((_, observer) => { observer.disconnect(); requestAnimationFrame(() => setTimeout(done)) })
				.observe(document.querySelector(".sheet"), {subtree: true, characterData: true, childList: true});
			document.querySelector(selector).click();
		});
		const times = [];
		while (times.length < 15) {
			`+prepare+`;`+browserIdle+`
			const start = performance.now();
			await painted(`+selector+`);
			times.push(performance.now() - start);
		}
		return times })()`)
	slices.Sort(times)
	return fromMilliseconds(times[len(times)/2])
}
