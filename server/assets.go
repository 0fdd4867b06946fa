package server

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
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

// An asset is a file that a browser may keep, for as long as its tag stays the same.
type asset struct {
	data      []byte
	mediaType string
	tag       string
}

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
	if minifier := minifiers[path.Ext(name)]; minifier != nil {
		var small bytes.Buffer
		if err := minifier.Minify(minify.New(), &small, bytes.NewReader(data), nil); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		data = small.Bytes()
	}
	loaded := &asset{data, mediaType, fmt.Sprintf(`"%.12x"`, sha256.Sum256(data))}
	loadedAssets.Store(name, loaded)
	return loaded, nil
}

func (s *Server) serveAsset(w http.ResponseWriter, r *http.Request) {
	file, err := loadAsset(r.PathValue("name"))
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
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", file.tag)
	// A sandboxed frame has no origin of its own, so its requests for modules are cross-origin.
	header.Set("Access-Control-Allow-Origin", "*")
	s.hurry(w)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file.data))
}
