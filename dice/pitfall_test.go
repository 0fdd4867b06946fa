package dice

import (
	"strings"
	"testing"
)

func TestFormsThatMeanSomethingElseElsewhereAreRefusedWhenTyped(t *testing.T) {
	for text, advice := range map[string]string{
		"{4d6}kh3":         "write 4d6kh3",
		"{4d10}dl":         "write 4d10dl1",
		"{4d6!}kh3>=10":    "write {4d6!kh3}>=10",
		"{4d6+3d8}kh1":     "straight after them",
		"d66":              "write 1d6*10+1d6 for that, or 1d66",
		"D666":             "write 1d6*100+1d6*10+1d6 ",
		"2*d88":            "write (1d8*10+1d8) ",
		"1d20cs>19+5":      "write 1d20 to add to the die, or 1d20>19 ",
		"5+d20cs20":        "or d20=20 ",
		"2d20kh1cs>=19 -1": "write 2d20kh1 to add",
	} {
		if _, err := Parse(text); err != nil {
			t.Errorf("%s lost its meaning for programs: %v", text, err)
		}
		if _, err := ParseTyped(text); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%s: got %v, want %q", text, err, advice)
		}
	}
	for _, text := range []string{
		"{4d6,3d8}kh1", "{2d6+1}>=8", "1d66", "d6", "d100", "d%", "dF", "8d10cs>7+1", "1d20cs>19", "1d20>19+5",
		"1d8cs>5+1d10cs>5+1", "1d6!cs>4+1", "1-8", "10/1d4",
	} {
		if _, err := ParseTyped(text); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestABooksNotationIsRefusedInACell(t *testing.T) {
	for text, advice := range map[string]string{
		"1/1d3+1": "write /(1d3)", "1d6/1d6": "two results", "0/1": "two results", "1/d4": "two results",
		"1-8": "such as 1d8", "2–8": "such as 2d4", "2 - 7": "such as 1d6+1", "0-5": "such as 1d6-1",
		"(1-4)×10": "such as 1d4", "d66": "1d66",
		"4d6/2": "", "10-1d4": "", "1-2d6": "", "10/(1d4)": "", "8-1": "", "3": "",
	} {
		_, err := ParsePrinted(text)
		if (err == nil) != (advice == "") || err != nil && !strings.Contains(err.Error(), advice) {
			t.Errorf("%s: got %v, want %q", text, err, advice)
		}
	}
}

func TestAdviceSaysWhenItIsAnotherRoll(t *testing.T) {
	for text, advice := range map[string]string{
		"8d4kh4!":  "8d4!kh4 acts in that order, and is a different roll",
		"1d20cf<2": "only marks a fumble",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%s: got %v, want %q", text, err, advice)
		}
	}
}

func TestCaution(t *testing.T) {
	for text, want := range map[string]string{
		"2d6ro<2": "write <=2 to include it, or <=1", "1+{1d4,4d6rr<3}kh1": "leaves out 3", "5d10!>9": "or >=10",
		"2d6ro<=2": "", "2d6ro1": "", "5d10!": "", "5d10>7": "",
	} {
		expr, err := Parse(text)
		if err != nil {
			t.Fatal(text, err)
		}
		if got := expr.Caution(); (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
