package server_test

import (
	"compress/gzip"
	"io"
	"regexp"
	"strings"
	"testing"
)

func TestAPageNamesItsScriptsUnderAVersionThatBrowsersKeep(t *testing.T) {
	t.Parallel()
	visitor := user{t: t, base: atGallery(t).url}
	page := visitor.get("/table").ok().body
	folder := regexp.MustCompile(`assets/@\w+/`).FindString(page)
	for script, isPreloaded := range map[string]bool{"dom.js": true, "words/fr/table.js": true, "wizard.js": false} {
		same(t, strings.Contains(page, `<link rel="modulepreload" href="`+folder+script+`">`), isPreloaded)
	}
	caching := func(path string) string { return visitor.get(path).ok().header.Get("Cache-Control") }
	same(t, caching("/"+folder+"dom.js"), "max-age=31536000, immutable")
	same(t, caching("/assets/@earlier/dom.js"), "no-cache")
	same(t, caching("/assets/dom.js"), "no-cache")
}

func TestAScriptIsCompressedForThoseWhoAsk(t *testing.T) {
	t.Parallel()
	visitor := user{t: t, base: atGallery(t).url}
	plain := visitor.with("Accept-Encoding", "identity").get("/assets/table.js").ok()
	packed := visitor.with("Accept-Encoding", "gzip").get("/assets/table.js").ok()
	same(t, []string{plain.header.Get("Content-Encoding"), packed.header.Get("Content-Encoding")}, []string{"", "gzip"})
	reader, err := gzip.NewReader(strings.NewReader(packed.body))
	must(t, err)
	unpacked, err := io.ReadAll(reader)
	must(t, err)
	same(t, string(unpacked), plain.body)
}
