package rulebook

import (
	"strings"

	"golang.org/x/mod/semver"
)

// VersionFits reports whether a semantic version is in a range, which is written as npm has it: ^1.2.0, ~1.2,
// 1.x, *, >=1.2.0 <3, and several of those between ||. A prerelease of a version within the range is in it too.
// readable is false if that is no range. (The libraries for ranges compile their patterns whenever a program starts.)
func VersionFits(version, ranges string) (fits, readable bool) {
	for alternative := range strings.SplitSeq(ranges, "||") {
		terms := rangeTerms(alternative)
		if len(terms) == 0 {
			return false, false
		}
		all := true
		for _, term := range terms {
			holds, ok := termHolds("v"+version, term)
			if !ok {
				return false, false
			}
			all = all && holds
		}
		fits = fits || all
	}
	return fits, true
}

const rangeOperators = "^~<>="

// rangeTerms splits at spaces and commas, except after an operator.
func rangeTerms(text string) (terms []string) {
	for _, word := range strings.Fields(strings.ReplaceAll(text, ",", " ")) {
		if last := len(terms) - 1; last >= 0 && strings.Trim(terms[last], rangeOperators) == "" {
			terms[last] += word
		} else {
			terms = append(terms, word)
		}
	}
	return terms
}

func termHolds(version, term string) (holds, readable bool) {
	written := strings.TrimLeft(term, rangeOperators)
	operator := term[:len(term)-len(written)]
	if isWildcard(written) {
		return true, operator == ""
	}
	for range 2 {
		if dot := strings.LastIndexByte(written, '.'); dot >= 0 && isWildcard(written[dot+1:]) {
			written = written[:dot]
		}
	}
	least := "v" + strings.TrimPrefix(written, "v")
	if !semver.IsValid(least) {
		return false, false
	}
	core, _, _ := strings.Cut(strings.TrimSuffix(least[1:], semver.Build(least)), "-")
	numbers := strings.Split(core, ".")
	last := len(numbers) - 1

	// A version that is written in part stands for all that start with it.
	below := semver.Compare(version, least) < 0
	above := semver.Compare(version, least) > 0 && (last == 2 || !sharesStart(version, numbers, last))
	switch operator {
	case "", "=":
		return !below && !above, true
	case "<":
		return below, true
	case "<=":
		return !above, true
	case ">":
		return above, true
	case ">=":
		return !below, true
	case "~":
		return !below && sharesStart(version, numbers, min(last, 1)), true
	case "^":
		fixed := 0
		for fixed < last && numbers[fixed] == "0" {
			fixed++
		}
		return !below && sharesStart(version, numbers, fixed), true
	}
	return false, false
}

func isWildcard(text string) bool { return text == "*" || text == "x" || text == "X" }

// sharesStart reports whether a version has those numbers, up to and including the one at an index.
func sharesStart(version string, numbers []string, index int) bool {
	core, _, _ := strings.Cut(strings.TrimPrefix(semver.Canonical(version), "v"), "-")
	return strings.HasPrefix(core+".", strings.Join(numbers[:index+1], ".")+".")
}
