package scenario

import (
	"fmt"
	"strings"
)

// maxDiffLines bounds the diff that a diagnostic carries.
const maxDiffLines = 60

// A line of a transcript is identified by its text and its heading, and by which repeat of each it is.
type line struct {
	Heading, Text       string
	NthHeading, NthText int
}

func (l line) isHeading() bool { return l.Text == l.Heading }

// splitLines passes over line ends, spaces before them, and empty lines: editors change those unasked.
// numbers holds where in the text each line is.
func splitLines(text string) (lines []line, numbers []int) {
	var at line
	headings, texts := map[string]int{}, map[string]int{}
	for i, text := range strings.Split(text, "\n") {
		text = strings.TrimRight(text, " \t")
		if text == "" {
			continue
		}
		if text[0] != ' ' {
			headings[text]++
			at.Heading, at.NthHeading = text, headings[text]
			clear(texts)
		}
		texts[text]++
		at.Text, at.NthText = text, texts[text]
		lines = append(lines, at)
		numbers = append(numbers, i+1)
	}
	return lines, numbers
}

func setOf(lines []line) map[line]bool {
	set := make(map[line]bool, len(lines))
	for _, l := range lines {
		set[l] = true
	}
	return set
}

// diff shows what a transcript lacks (-) and adds (+) against its golden, under the heading
// of each step that changed. It also gives the golden's first line that differs.
func diff(golden, transcript string) (text string, first int) {
	old, numbers := splitLines(golden)
	now, _ := splitLines(transcript)
	inOld, inNow := setOf(old), setOf(now)

	var shown []string
	heading := ""
	show := func(sign string, l line, i int) {
		if first == 0 && len(numbers) > 0 {
			first = numbers[min(i, len(numbers)-1)]
		}
		if heading != "" && !l.isHeading() {
			shown = append(shown, "  "+cut(heading))
		}
		shown = append(shown, sign+cut(l.Text))
		heading = ""
	}
	for i, j := 0, 0; i < len(old) || j < len(now); {
		switch {
		case i < len(old) && !inNow[old[i]]:
			show("- ", old[i], i)
			i++
		case j < len(now) && !inOld[now[j]]:
			show("+ ", now[j], i)
			j++
		case old[i] != now[j]: // both have it, in another order
			inOld[old[i]], inNow[old[i]] = false, false
		default:
			if old[i].isHeading() {
				heading = old[i].Text
			}
			i, j = i+1, j+1
		}
	}
	if more := len(shown) - maxDiffLines; more > 1 {
		shown = append(shown[:maxDiffLines], fmt.Sprintf("… and %d more lines", more))
	}
	return strings.Join(shown, "\n"), first
}
