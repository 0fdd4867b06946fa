package server

import (
	"bytes"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"testing"
)

func TestEveryScriptIsServedSmaller(t *testing.T) {
	err := fs.WalkDir(assets, "assets", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".js" {
			return err
		}
		source, err := assets.ReadFile(name)
		if err != nil {
			return err
		}
		served, err := loadAsset(strings.TrimPrefix(name, "assets/"))
		if err == nil && len(served.data) >= len(source) {
			t.Errorf("%s is served with %d bytes, and its source has %d", name, len(served.data), len(source))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheEmbedScriptKeepsItsNamesInABlock(t *testing.T) {
	served, err := loadAsset("fabled-sheet.js")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.HasPrefix(served.data, []byte("{")) || !bytes.HasSuffix(served.data, []byte("}")) {
		t.Errorf("the script would declare globals on others' pages: %.60s", served.data)
	}
}

func TestASandboxedPagesPolicyNamesItsHost(t *testing.T) {
	for host, want := range map[string]string{
		"192.168.1.5:7777":       "'self' http://192.168.1.5:7777 https://192.168.1.5:7777",
		"Table.example":          "'self' http://table.example:* https://table.example:*",
		"[::1]:7777":             "'self'",
		"a.example;script-src *": "'self'",
		"":                       "'self'",
	} {
		if got := ownSources(&http.Request{Host: host}); got != want {
			t.Errorf("for %q the sources are %s, want %s", host, got, want)
		}
	}
}
