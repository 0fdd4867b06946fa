package sandbox

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

var (
	programCount = flag.Int("programs", 1000, "how many generated programs to compare with Node")
	programSeed  = flag.Uint64("programs.seed", 1, "the seed of those programs")
)

// A grammar lists the texts that each symbol may stand for. See testdata/grammar.txt.
type grammar map[string][]string

var symbol = regexp.MustCompile(`‹\w+›`)

func readGrammar(t *testing.T) grammar {
	g, name := grammar{}, ""
	for _, line := range lines(t, "testdata/grammar.txt") {
		switch {
		case line == "" || line[0] == '#':
		case line[0] != '\t':
			name = line
		default:
			g[name] = append(g[name], strings.Split(line[1:], " ¦ ")...)
		}
	}
	return g
}

// expand replaces each symbol at random. Out of depth, a symbol such as ‹num› gives way to ‹num0›, which ends soon.
func (g grammar) expand(text string, depth int, random *rand.Rand) string {
	return symbol.ReplaceAllStringFunc(text, func(name string) string {
		choices := g[name]
		if simple := g[strings.Replace(name, "›", "0›", 1)]; simple != nil && (depth <= 0 || random.IntN(4) == 0) {
			choices = simple
		}
		return g.expand(choices[random.IntN(len(choices))], depth-1, random)
	})
}

// inNode runs the scripts in one process. A script that throws gives "fault".
func inNode(t *testing.T, scripts []string) (results []string) {
	input, _ := json.Marshal(scripts)
	node := exec.Command("node", "testdata/oracle.js")
	node.Stdin = bytes.NewReader(input)
	output, err := node.Output()
	if err == nil {
		err = json.Unmarshal(output, &results)
	}
	if err != nil {
		t.Fatalf("node: %v", err)
	}
	return results
}

func TestGeneratedProgramsGiveNodesResults(t *testing.T) {
	g, random := readGrammar(t), rand.New(rand.NewPCG(*programSeed, 0))
	helpers := strings.Join(g["‹helpers›"], "\n")
	bodies, scripts := make([]string, *programCount), make([]string, *programCount)
	for i := range scripts {
		bodies[i] = g.expand("‹program›", 3+i%3, random)
		scripts[i] = scriptOf(helpers + "@@" + bodies[i])
	}
	var differences []string
	faults := 0
	for i, want := range inNode(t, scripts) {
		h := newHost()
		p, problems := Compile(scripts[i], h, Options{Wanted: everyKey})
		if problems != nil {
			t.Errorf("%s\nhas problems: %+v", bodies[i], problems)
			continue
		}
		got, _, abort := act(p, h)
		if abort != nil && abort.Code == codeBadValue {
			got = "fault"
			faults++
		}
		if got != want {
			differences = append(differences, fmt.Sprintf("%s\n got %v (%v)\nwant %s", bodies[i], got, abort, want))
		}
	}
	if len(differences) > 0 {
		slices.SortFunc(differences, func(a, b string) int { return len(a) - len(b) })
		shortest := differences[:min(len(differences), 20)]
		t.Errorf("%d programs differ. The shortest:\n%s", len(differences), strings.Join(shortest, "\n"))
	}
	if faults > len(scripts)/5 {
		t.Errorf("%d of %d programs end in a fault, and so compare little", faults, len(scripts))
	}
}
