package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"fabled.example/fabledc/internal/prose"
	"fabled.example/fabledc/internal/testkit/browser"
)

// devSuite times a save under `fabledc dev` until Chromium's sheet shows its effect on a play of 50 steps.
func devSuite(b *bench) error {
	return browser.With(func(chromium *browser.Browser) error {
		for _, s := range []size{small, large} {
			dir, err := b.rulebook(s)
			if err != nil {
				return err
			}
			took, err := b.saveToPage(chromium.NewPage(), dir)
			if err != nil {
				return err
			}
			b.figure("`dev`, save to refreshed page, "+prose.Count(s.frameworks, "Framework"), "page", showTime(took), "", true)
		}
		return nil
	})
}

func (b *bench) saveToPage(p *browser.Page, dir string) (median time.Duration, err error) {
	const steps, rounds = 50, 11
	rule := filepath.Join(dir, "rules/hero0/train.ts")
	original, err := os.ReadFile(rule)
	if err != nil {
		return 0, err
	}
	process := exec.Command(b.fabledc, "dev", dir, "--addr", "127.0.0.1:0")
	url, err := startServer(process)
	if err != nil {
		return 0, err
	}
	defer func() {
		err = errors.Join(err, process.Process.Signal(syscall.SIGTERM), process.Wait(), os.WriteFile(rule, original, 0o644))
	}()
	p.Go(url)
	p.See(`#dev button "Scenarios passing"`)
	browser.Eval[bool](p, fmt.Sprintf(`(async () => {
		const { request } = await import("./assets/api.js"), { table } = await import("./assets/state.js");
		const post = (path, body) => request("POST", path, body);
		const { id } = await post(table.api + "/elements", { preset: "ready-0" });
		for (let i = 0; i < %d; i++) await post(table.api + "/elements/" + id + "/actions/train", { inputs: { amount: 20 } });
		location.hash = "sheet/" + id;
		return true;
	})()`, steps))
	p.See(".sheet")

	var times []time.Duration
	for round := range rounds + 1 {
		// The scenarios of the last save have ended, as they have when an author saves again.
		time.Sleep(time.Second)
		gain := 1000 * (round + 1)
		browser.Eval[bool](p, fmt.Sprintf(`Boolean(window.shown = new Promise((resolve) => {
			const paper = document.querySelector(".paper");
			new MutationObserver(() => paper.textContent.includes("%d") && resolve(Date.now())).observe(paper, { subtree: true, childList: true, characterData: true });
		}))`, 2+steps*gain))
		start := time.Now()
		if err := os.WriteFile(rule, []byte(strings.Replace(string(original), "? 2 :", fmt.Sprintf("? %d :", gain), 1)), 0o644); err != nil {
			return 0, err
		}
		times = append(times, time.UnixMilli(browser.Eval[int64](p, "window.shown")).Sub(start))
	}
	return quantile(times[1:], 0.5), nil
}
