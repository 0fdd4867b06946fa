package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

// editorSuite times the language server on forty Delvers, from an edit until its diagnostics arrive.
func editorSuite(b *bench) (err error) {
	const (
		edits, timed = 1000, 41
		burst        = 100 // edits between two pauses, in each of which the whole project is checked
		pause        = 6 * time.Second
		keystroke    = 100 * time.Millisecond
	)
	dir, err := b.copies("edited-40", "../examples/delver", 40)
	if err != nil {
		return err
	}
	cold, err := race(5, func() *exec.Cmd { return exec.Command(b.fabledc, "check", "--no-types", dir) })
	if err != nil {
		return err
	}
	e, err := startEditor(b.fabledc)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, e.in.Close(), e.server.Wait()) }()

	files := []editedFile{
		{kind: "a rule", path: "rules/20/fight/harm.ts", name: `"max_hp"`},
		{kind: "a layout", path: "layouts/20/hero20x.json", name: `"max_hp"`},
		{kind: "a table's CSV", path: "tables/20/weapons20x.csv", name: "might_mod"},
	}
	for i := range files {
		if err := e.open(dir, &files[i]); err != nil {
			return err
		}
	}
	for _, file := range files {
		time.Sleep(pause)
		var times []time.Duration
		for range timed + 1 { // an even number, which leaves the file right
			time.Sleep(keystroke)
			start := time.Now()
			if err := e.toggle(&file); err != nil {
				return err
			}
			times = append(times, time.Since(start))
		}
		b.within("edit to diagnostics in "+file.kind+", forty Delvers", "language server",
			quantile(times[1:], 0.5), "cold `check`", cold[0].time, 0.2)
	}

	var held []int64
	for i := 1; i <= edits; i++ {
		if err := e.toggle(&files[0]); err != nil {
			return err
		}
		if i%burst == 0 {
			time.Sleep(pause)
			held = append(held, residentMemory(e.server.Process.Pid))
		}
	}
	b.withinMemory("memory after 1,000 edits, with its child processes", "language server", held[len(held)-1], "after 100", held[0], 1.2)
	return nil
}

// An editedFile has a name that is misspelt and mended in turn.
type editedFile struct {
	kind, path, name string

	uri, text string
	isWrong   bool
}

// An editor is the client of a language server.
type editor struct {
	server *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader
}

func startEditor(fabledc string) (*editor, error) {
	server := exec.Command(fabledc, "lsp")
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		return nil, err
	}
	e := &editor{server, in, bufio.NewReader(out)}
	return e, e.send(map[string]any{"id": 1, "method": "initialize"})
}

func (e *editor) send(message map[string]any) error {
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	if err == nil {
		_, err = fmt.Fprintf(e.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	return err
}

func (e *editor) open(dir string, file *editedFile) error {
	saved, err := os.ReadFile(filepath.Join(dir, file.path))
	if err != nil {
		return err
	}
	file.uri, file.text = "file://"+filepath.Join(dir, file.path), string(saved)
	if !strings.Contains(file.text, file.name) {
		return fmt.Errorf("%s lacks %s", file.path, file.name)
	}
	document := map[string]any{"uri": file.uri, "text": file.text}
	return e.send(map[string]any{"method": "textDocument/didOpen", "params": map[string]any{"textDocument": document}})
}

// toggle makes an edit, and waits until the file's diagnostics agree with it.
func (e *editor) toggle(file *editedFile) error {
	text := file.text
	file.isWrong = !file.isWrong
	if file.isWrong {
		text = strings.Replace(text, file.name, strings.Replace(file.name, "_", "_x", 1), 1)
	}
	err := e.send(map[string]any{"method": "textDocument/didChange", "params": map[string]any{
		"textDocument": map[string]any{"uri": file.uri}, "contentChanges": []any{map[string]any{"text": text}},
	}})
	for err == nil {
		var heard struct {
			Params struct {
				URI         string `json:"uri"`
				Diagnostics []any  `json:"diagnostics"`
			} `json:"params"`
		}
		err = e.receive(&heard)
		if heard.Params.URI == file.uri && len(heard.Params.Diagnostics) > 0 == file.isWrong {
			break
		}
	}
	return err
}

func (e *editor) receive(into any) error {
	header, err := textproto.NewReader(e.out).ReadMIMEHeader()
	if err != nil {
		return err
	}
	length, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
	if err != nil {
		return err
	}
	return json.UnmarshalRead(io.LimitReader(e.out, length), into)
}

// residentMemory is what a process and its children hold now.
func residentMemory(pid int) (bytes int64) {
	var size int64
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(statm), &size, &bytes) // one that has gone holds nothing
	bytes *= int64(os.Getpagesize())
	all, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, name := range all {
		status, _ := os.ReadFile(name)
		if strings.Contains(string(status), fmt.Sprintf("\nPPid:\t%d\n", pid)) {
			child, _ := strconv.Atoi(filepath.Base(filepath.Dir(name)))
			bytes += residentMemory(child)
		}
	}
	return bytes
}
