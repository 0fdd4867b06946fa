package golden

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A reader does what a page says, in a folder of their own.
type reader struct {
	*testing.T
	dir string
	env []string
}

func newReader(t *testing.T) *reader {
	return &reader{t, t.TempDir(), append(os.Environ(), "PATH="+binDir+string(os.PathListSeparator)+os.Getenv("PATH"),
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_AUTHOR_NAME=Reader", "GIT_COMMITTER_NAME=Reader", "EMAIL=reader@fabled.example", "FABLEDC_URL=")}
}

// A block is fenced code, with the file that the sentence before it ends on, if any.
type block struct{ file, language, text string }

func blocksOf(t *testing.T, page string) (blocks []block) {
	fence := regexp.MustCompile("(?s)(?:`([^`\n]+)`:\n\n)?```(\\w*)\n(.*?)```")
	for _, match := range fence.FindAllStringSubmatch(string(contents(t, repoRoot, page)), -1) {
		blocks = append(blocks, block{match[1], match[2], match[3]})
	}
	return blocks
}

func (r *reader) shell(script string) *exec.Cmd {
	if strings.HasSuffix(script, "fabledc fuzz") {
		script += " --runs 1000" // one run of the full length, with --save, is enough
	}
	cmd := exec.CommandContext(r.Context(), "bash", "-ec", script)
	cmd.Dir, cmd.Env = r.dir, r.env
	return cmd
}

// run wants a command to succeed or, if it is one that keeps running, to get started.
func (r *reader) run(command string) {
	command, _, _ = strings.Cut(command, " #")
	started := "Watching for changes"
	if strings.HasPrefix(command, "fabledc dev") || strings.HasPrefix(command, "fabledc serve") {
		command, started = command+" --addr 127.0.0.1:0", "http://127.0.0.1:"
	} else if !strings.Contains(command, "--watch") {
		if output, err := r.shell(command).CombinedOutput(); err != nil {
			r.Fatalf("%s: %v\n%s", command, err, output)
		}
		return
	}
	cmd := r.shell("exec " + command + " 2>&1")
	output, err := cmd.StdoutPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		r.Fatal(err)
	}
	defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }()
	said := ""
	for lines := bufio.NewScanner(output); !strings.Contains(said, started); said += lines.Text() + "\n" {
		if !lines.Scan() {
			r.Fatalf("%s did not start:\n%s", command, said)
		}
	}
}

// converse holds each command after a $ to the output below it, in which … stands for any text.
func (r *reader) converse(session string) {
	for _, turn := range strings.Split("\n"+session, "\n$ ")[1:] {
		command, want, _ := strings.Cut(turn, "\n")
		if folder, ok := strings.CutPrefix(command, "cd "); ok {
			r.dir = filepath.Join(r.dir, folder)
			continue
		}
		output, err := r.shell(command).CombinedOutput()
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(want)), "…", ".*")
		if !regexp.MustCompile(`(?s)^` + pattern + `\s*$`).Match(output) {
			r.Fatalf("%s printed:\n%s\nand the page shows:\n%s", command, output, want)
		}
		if (err != nil) != strings.Contains(want, ": error: ") {
			r.Fatalf("%s ended with %v", command, err)
		}
	}
}

// edit writes a file, or makes the change that a diff shows.
func (r *reader) edit(b block) {
	text := b.text
	if b.language == "diff" {
		var before, after string
		for line := range strings.Lines(b.text) {
			if line[0] != '+' {
				before += line[1:]
			}
			if line[0] != '-' {
				after += line[1:]
			}
		}
		if text = string(contents(r.T, r.dir, b.file)); strings.Count(text, before) != 1 {
			r.Fatalf("%s does not hold this once:\n%s", b.file, before)
		}
		text = strings.Replace(text, before, after, 1)
	}
	name := filepath.Join(r.dir, b.file)
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
		r.Fatal(err)
	}
}

// follow does what each block of a page says, in order.
func (r *reader) follow(blocks []block) {
	if len(blocks) == 0 {
		r.Fatal("the page shows nothing to do")
	}
	for _, b := range blocks {
		switch b.language {
		case "console":
			r.converse(b.text)
		case "sh":
			for line := range strings.Lines(b.text) {
				r.run(strings.TrimSpace(line))
			}
		default:
			r.edit(b)
		}
	}
}

func TestGuideEndsInAGreenRun(t *testing.T) {
	r := newReader(t)
	r.follow(blocksOf(t, "docs/guide.md"))

	layout := string(contents(t, r.dir, "layouts/hero.json"))
	if !strings.Contains(layout, `"action": "buy-salve"`) {
		t.Errorf("the guide's action has no button:\n%s", layout)
	}

	// As the runner does: the workflow's scripts, in a fresh clone.
	r.run("git clone . ../clone")
	r.dir = filepath.Join(r.dir, "..", "clone")
	workflow := string(contents(t, r.dir, ".github/workflows/rulebook.yml"))
	steps := regexp.MustCompile(`run: (?:\|((?:\n {10}.*)+)|(.*))`).FindAllStringSubmatch(workflow, -1)
	for _, step := range steps {
		r.run(step[1] + step[2])
	}
	contents(t, r.dir, "dist/my-game.fabled")

	r.run("rm tools/fabledc")
	if output, err := r.shell(steps[0][1]).Output(); err == nil || !strings.Contains(string(output), "::error::Commit fabledc") {
		t.Errorf("without a binary, the workflow gives %v: %s", err, output)
	}
}

// The README's go install is TestGoInstall's, and its make targets are what runs this test.
func TestReadmeCommands(t *testing.T) {
	r, ran := newReader(t), 0
	r.copyExamples()
	for _, b := range blocksOf(t, "README.md") {
		for line := range strings.Lines(b.text) {
			if b.language == "sh" && strings.HasPrefix(line, "fabledc ") {
				r.run(strings.TrimSpace(line))
				ran++
			}
		}
	}
	if ran == 0 {
		t.Error("the README shows no command")
	}
}
