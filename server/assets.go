package server

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/js"
)

// scriptVersion is the edition of ECMAScript that the oldest supported browsers read.
const scriptVersion = 2022

var minifiers = map[string]minify.Minifier{".js": &js.Minifier{Version: scriptVersion}, ".css": &css.Minifier{}}

//go:embed assets
var assets embed.FS

// assetsVersion names a folder that has the same files as assets/, and changes whenever one of them does.
// So a browser keeps what it has from there without asking again.
var assetsVersion = sync.OnceValue(func() string {
	hash := sha256.New()
	_ = fs.WalkDir(assets, "assets", func(name string, _ fs.DirEntry, _ error) error {
		data, _ := assets.ReadFile(name) // a folder has none
		_, _ = fmt.Fprintf(hash, "%s %d %s", name, len(data), data)
		return nil
	})
	return fmt.Sprintf("%s%.6x", versionMark, hash.Sum(nil))
})

const versionMark = "@"

// keepForever has a browser keep a file for a year, without asking again.
const keepForever = "max-age=31536000, immutable"

// An asset is a file that a browser may keep, for as long as its tag stays the same.
type asset struct {
	data, gzipped []byte
	mediaType     string
	tag           string
	imports       []string // the names of the scripts that it cannot start without
}

var staticImport = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^import [^"]*"([^"]+)"`) })

// loadedAssets holds each asset that has been asked for, by its name.
var loadedAssets sync.Map

// loadAsset minifies a script or a style sheet when it is first asked for, so that the pages need no build step.
func loadAsset(name string) (*asset, error) {
	if loaded, ok := loadedAssets.Load(name); ok {
		return loaded.(*asset), nil
	}
	mediaTypes := map[string]string{".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
	mediaType := mediaTypes[path.Ext(name)]
	data, err := assets.ReadFile("assets/" + name)
	if err != nil || mediaType == "" {
		return nil, fs.ErrNotExist
	}
	loaded := &asset{mediaType: mediaType}
	for _, found := range staticImport().FindAllSubmatch(data, -1) {
		loaded.imports = append(loaded.imports, path.Join(path.Dir(name), string(found[1])))
	}
	if minifier := minifiers[path.Ext(name)]; minifier != nil {
		var small bytes.Buffer
		if err := minifier.Minify(minify.New(), &small, bytes.NewReader(data), nil); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		data = small.Bytes()
	}
	loaded.data, loaded.gzipped = data, gzipped(data)
	loaded.tag = fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(data)) // weak, as it stands for both forms
	loadedAssets.Store(name, loaded)
	return loaded, nil
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // a buffer takes everything
	_ = w.Close()
	return packed.Bytes()
}

// importsOf lists all that a script needs before it can start, directly or not.
func importsOf(script string) []string {
	names := []string{script}
	for i := 0; i < len(names); i++ {
		file, err := loadAsset(names[i])
		if err != nil {
			continue // reported when the browser asks for it
		}
		for _, name := range file.imports {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names[1:]
}

func (s *Server) serveAsset(w http.ResponseWriter, r *http.Request) {
	name, caching := r.PathValue("name"), "no-cache"
	// A page that has outlived an upgrade of the server asks for an earlier version, and gets this one.
	if version, rest, _ := strings.Cut(name, "/"); strings.HasPrefix(version, versionMark) {
		name = rest
		if version == assetsVersion() {
			caching = keepForever
		}
	}
	file, err := loadAsset(name)
	if errors.Is(err, fs.ErrNotExist) {
		http.NotFound(w, r)
		return
	}
	if err != nil {
		s.fail(w, r, err)
		return
	}
	header := w.Header()
	header.Set("Content-Type", file.mediaType+"; charset=utf-8")
	header.Set("Cache-Control", caching)
	header.Set("ETag", file.tag)
	// A sandboxed frame has no origin of its own, so its requests for modules are cross-origin.
	header.Set("Access-Control-Allow-Origin", "*")
	header.Add("Vary", "Accept-Encoding")
	data := file.data
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		data = file.gzipped
	}
	s.hurry(w)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}
