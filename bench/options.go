package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"fabled.example/fabledc/internal/testkit/browser"
)

// manyOptions is how many options the dialog of the pages' rulebook has. A function picks them from a table twice as long.
const manyOptions = 5000

func spellsTable() string {
	words := []string{"Épée", "Storm", "Ward", "Ember", "Frost", "Hollow", "Tide"}
	rows := []string{"id,title,circle"}
	for i := range 2 * manyOptions {
		rows = append(rows, fmt.Sprintf("spell-%d,%s of the %s %d,%d", i, words[i%len(words)], words[i/3%len(words)], i, 1+i%2))
	}
	return strings.Join(rows, "\n")
}

// timeOptions gives the median times from a click to the painted dialog, and from the slowest key of a search to its results.
func timeOptions(page *browser.Page) (opens, filters time.Duration) {
	times := browser.Eval[[2][]float64](page, `(async () => {
		const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
		const appears = (selector) => new Promise((done) => new MutationObserver((_, observer) => {
			if (document.querySelector(selector)) { observer.disconnect(); done() }
		}).observe(document.body, {subtree: true, childList: true}));
		const button = [...document.querySelectorAll(".sheet button")].find((each) => each.textContent === "Learn");
		const opens = [], filters = [];
		while (opens.length < 15) {`+browserIdle+`
			let start = performance.now();
			const shown = appears("dialog .found input");
			button.click();
			await shown;
			await frame();
			opens.push(performance.now() - start);
			const box = document.querySelector("dialog [type=search]");
			if (!box.placeholder.replace(/\D/g, "").includes(`+fmt.Sprint(manyOptions)+`)) throw new Error(box.placeholder);
			let slowest = 0;
			for (const key of "epee frost 42") {
				start = performance.now();
				box.value += key;
				box.dispatchEvent(new Event("input"));
				await frame();
				slowest = Math.max(slowest, performance.now() - start);
			}
			const found = document.querySelector("dialog .found").textContent;
			if (!found.includes("Épée") || found.includes("Ward")) throw new Error(found);
			filters.push(slowest);
			document.querySelector("dialog").close();
		}
		return [opens, filters] })()`)
	median := func(times []float64) time.Duration {
		slices.Sort(times)
		return fromMilliseconds(times[len(times)/2])
	}
	return median(times[0]), median(times[1])
}
