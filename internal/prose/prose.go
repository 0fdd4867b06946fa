// Package prose puts counts, long texts and long lists into messages.
package prose

import (
	"fmt"
	"strings"
)

// Count writes a number with its noun, as in "1 step" and "2 steps".
func Count(n int, noun string) string { return CountAs(n, noun, noun+"s") }

// CountAs is Count for a noun with another plural.
func CountAs[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// Cut ends a text with "…" at the first character that starts past its first most bytes.
func Cut(text string, most int) string {
	for i := range text {
		if i >= most {
			return text[:i] + "…"
		}
	}
	return text
}

// List joins the first most names with commas, and ends in "…" if there are more.
func List(names []string, most int) string {
	if len(names) > most {
		return strings.Join(names[:most], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}
