package dice

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

func TestScriptedRolls(t *testing.T) {
	for _, c := range []struct {
		text        string
		faces, kept []int
		want        string
	}{
		{"2d6ro1", []int{1, 1, 4}, []int{1, 4}, "[1 rerolled, 1, 4] = 5"},
		{"1d6rr<=2", []int{1, 2, 3}, []int{3}, "[1 rerolled, 2 rerolled, 3] = 3"},
		{"2d6!kh2", []int{6, 2, 4}, []int{6, 4}, "[6!, 2 dropped, 4] = 10"},
		{"2d6!!kh1", []int{6, 2, 4}, []int{8}, "[6! as 8, 2 compounded, 4 dropped] = 8"},
		{"1d6!p", []int{6, 6, 1}, []int{6, 5, 0}, "[6!, 6! as 5, 1 as 0] = 11"},
		{"1d6ro1!", []int{6, 1, 3}, []int{6, 3}, "[6!, 1 rerolled, 3] = 9"},
		{"1d2!!", slices.Repeat([]int{2}, 11), []int{22}, "2! compounded, 2 compounded] = 22"},
		{"2d6min2max5", []int{1, 6}, []int{2, 5}, "[1 as 2, 6 as 5] = 7"},
		{"4d6dh1dl1", []int{3, 6, 1, 4}, []int{3, 4}, "[3, 6 dropped, 1 dropped, 4] = 7"},
		{"4d1000dh1dl1", []int{3, 900, 3, 4}, []int{3, 4}, "[3 dropped, 900 dropped, 3, 4] = 7"},
		{"3d10>8f=1", []int{8, 9, 1}, []int{8, 9, 1}, "[8, 9 success, 1 failure] = 0"},
		{"{2d6,1d12}kh1", []int{2, 3, 9}, []int{9}, "[2 dropped, 3 dropped] [9] = 9"},
		{"(1d4)d6", []int{2, 5, 6}, []int{5, 6}, "[2] [5, 6] = 11"},
		{"(dF+d4[cold])[Fire]", []int{-1, 3}, []int{-1, 3}, "[Fire: -1] [cold: 3] = 2"},
	} {
		script := Scripted(c.faces...)
		roll, err := mustParse(t, c.text).Roll(script)
		if err != nil || script.Remaining() != 0 || !strings.HasSuffix(roll.String(), c.want) || !slices.Equal(roll.Kept(), c.kept) {
			t.Errorf("got %v keeping %v (%v), want %s keeping %v", roll, roll.Kept(), err, c.want, c.kept)
		}
	}
}

func TestBadScripts(t *testing.T) {
	for says, script := range map[string]*Script{
		"1 given, and a d4 is still to be rolled":     Scripted(3),
		"scripted die 2 is 5, which a d4 cannot show": Scripted(3, 5),
	} {
		if _, err := mustParse(t, "1d6/1d4").Roll(script); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestRollsReplayAndSurviveJSON(t *testing.T) {
	property(t, 300, func(e *Expr, seed int) bool {
		roll, _ := e.Roll(Seeded(uint64(seed)))
		if replay, err := e.Roll(Scripted(roll.Draws()...)); !reflect.DeepEqual(replay, roll) {
			t.Fatalf("%v replays as %v (%v)", roll, replay, err)
		}
		var stored Roll
		data, _ := json.Marshal(roll)
		if err := json.Unmarshal(data, &stored); err != nil || stored.String() != roll.String() {
			t.Fatalf("%v is stored as %s (%v)", roll, data, err)
		}
		return true
	})
}

// Scenarios store seeds, so these faces must never change.
func TestSeededFacesArePinned(t *testing.T) {
	roll, _ := mustParse(t, "3d10000+3d6+2dF").Roll(Seeded(0))
	if want := []int{8834, 4316, 265, 6, 1, 2, -1, 1}; !slices.Equal(roll.Draws(), want) {
		t.Errorf("got %v, want %v", roll.Draws(), want)
	}
}

func TestSourcesAreFair(t *testing.T) {
	const faces, each = 20, 5000
	for name, source := range map[string]Source{"crypto": Crypto(), "seeded": Seeded(1)} {
		var seen [faces]float64
		for range faces * each {
			face, _ := source.Face(1, faces)
			seen[face-1]++
		}
		// A fair die passes 90 less than once in ten billion runs.
		if got := chiSquared(seen[:], each); got > 90 {
			t.Errorf("%s: χ² is %.1f for %v", name, got, seen)
		}
	}
}

// Dice that are cut from one random value must not depend on each other.
func TestNeighbouringCryptoDiceAreIndependent(t *testing.T) {
	const faces, rolls, pairs = 4, 160, 499
	e := mustParse(t, "999d4")
	var seen [faces * faces]float64
	for range rolls {
		roll, _ := e.Roll(Crypto())
		draws := roll.Draws()
		for i := range pairs {
			seen[(draws[2*i]-1)*faces+draws[2*i+1]-1]++
		}
		if replay, err := e.Roll(Scripted(draws...)); !reflect.DeepEqual(replay, roll) {
			t.Fatalf("%v replays as %v (%v)", roll, replay, err)
		}
	}
	if got := chiSquared(seen[:], rolls*pairs/(faces*faces)); got > 90 {
		t.Errorf("χ² is %.1f for %v", got, seen)
	}
}

func chiSquared(seen []float64, each float64) (sum float64) {
	for _, n := range seen {
		sum += (n - each) * (n - each) / each
	}
	return sum
}

// No sample could show a bias of one part in 2⁶⁴, so this counts the random
// values that give each face.
func TestEachFaceHasAsManyRandomValues(t *testing.T) {
	for _, faces := range []int{3, 6, 20, 10000} {
		first := uint64(0)
		for face := range faces {
			last := first
			for step := uint64(1) << 63; step > 0; step /= 2 {
				if got, _ := scale(last+step, faces); last+step > last && got == face {
					last += step
				}
			}
			count := last - first + 1
			if _, ok := scale(first, faces); !ok {
				count--
			}
			if want := math.MaxUint64 / uint64(faces); count != want {
				t.Fatalf("face %d of %d has %d values, want %d", face+1, faces, count, want)
			}
			first = last + 1
		}
	}
}

func BenchmarkParseAndRoll(b *testing.B) {
	for _, text := range []string{"1d20+5", "4d6kh3", "10d6!", "{2d6,1d12}kh1", "8d10>=8f=1", "1000d6", "200d20kh100"} {
		b.Run(text, func(b *testing.B) {
			source := Seeded(1)
			for b.Loop() {
				e, _ := Parse(text)
				_, _ = e.Roll(source)
			}
		})
	}
}

func BenchmarkOdds(b *testing.B) {
	for _, text := range []string{"3d6", "4d6kh3", "100d6", "100d20", "50d10kh25", "20d20kh10", "10d10!!kh5"} {
		b.Run(text, func(b *testing.B) {
			e := mustParse(b, text)
			for b.Loop() {
				_, _ = OddsOf(4, e)
			}
		})
	}
}
