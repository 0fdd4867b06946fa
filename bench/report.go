package main

import (
	"fmt"
	"io"
	"time"
)

// A row is one line of the table.
type row struct {
	work, via string // what was timed, and through which interface: command, Go API, HTTP or page
	ours      string
	peer      string // its name and its figure
	ratio     string
	goal      string
	missed    bool
}

// faster records how many times faster than a peer we are. A goal of 0 means none.
func (b *bench) faster(work, via string, ours time.Duration, peer string, theirs time.Duration, goal float64) {
	ratio := float64(theirs) / float64(ours)
	r := row{work: work, via: via, ours: showTime(ours), peer: peer + ": " + showTime(theirs), ratio: showRatio(ratio) + " as fast"}
	if goal > 0 {
		r.goal, r.missed = fmt.Sprintf("at least %gx", goal), ratio < goal
	}
	b.rows = append(b.rows, r)
}

// within records a time as a multiple of a baseline's, which should be no more than most, unless that is 0.
func (b *bench) within(work, via string, ours time.Duration, baseline string, base time.Duration, most float64) {
	b.multiple(row{work: work, via: via, ours: showTime(ours), peer: baseline + ": " + showTime(base)}, float64(ours)/float64(base), most)
}

// withinMemory is within for bytes.
func (b *bench) withinMemory(work, via string, ours int64, baseline string, base int64, most float64) {
	b.multiple(row{work: work, via: via, ours: showBytes(ours), peer: baseline + ": " + showBytes(base)}, float64(ours)/float64(base), most)
}

func (b *bench) multiple(r row, ratio, most float64) {
	if r.ratio = showRatio(ratio) + " the cost"; most > 0 {
		r.goal, r.missed = fmt.Sprintf("at most %gx", most), ratio > most
	}
	b.rows = append(b.rows, r)
}

// figure records a measure that has no peer. The goal may be empty.
func (b *bench) figure(work, via, ours, goal string, met bool) {
	b.rows = append(b.rows, row{work: work, via: via, ours: ours, goal: goal, missed: !met})
}

func printTable(w io.Writer, rows []row) {
	fmt.Fprintln(w, "| work | through | fabledc | beside | ratio | goal |\n| --- | --- | --- | --- | --- | --- |")
	for _, r := range rows {
		if r.missed {
			r.goal += ": **missed**"
		}
		fmt.Fprintf(w, "| %s | %s | %s | %s | %s | %s |\n", r.work, r.via, r.ours, r.peer, r.ratio, r.goal)
	}
}

func showRatio(ratio float64) string { return threeDigits(ratio) + "x" }

func showBytes(n int64) string { return threeDigits(float64(n)/1e6) + " MB" }

func showTime(d time.Duration) string {
	switch {
	case d < time.Microsecond:
		return fmt.Sprintf("%d ns", d)
	case d < time.Millisecond:
		return threeDigits(d.Seconds()*1e6) + " µs"
	case d < time.Second:
		return threeDigits(d.Seconds()*1e3) + " ms"
	}
	return threeDigits(d.Seconds()) + " s"
}

func threeDigits(n float64) string {
	if n >= 999.5 {
		return fmt.Sprintf("%.0f", n)
	}
	return fmt.Sprintf("%.3g", n)
}
