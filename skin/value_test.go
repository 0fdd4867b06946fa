package skin

import (
	"math"
	"regexp"
	"strings"
	"testing"
)

var (
	anUpload = "upload:" + strings.Repeat("0f", 32) + ".png"

	goodColors = []any{"#abc", "#ABCD", "#2f6640", "#2f664080", "rgb(1,2,3)", "RGBA( 1, 2, 3, .5 )", "rgb(10%, 20%, 30%, 40%)", "rgb(1 2 3 / 50%)", "rgba(1.5 2% 3)"}
	badColors  = []any{"", "#", "#ab", "#abcde", "#abg", "abc", "red", " #abc", "#abc;", "#abc\n", "rgb(1,2,3)\n", "rgb(0;})", "rgb(1,2)", "rgb(1,2,3,4,5)", "rgb(1,2%,3)", "rgb(1 2,3)", "rgb(1,2,3/1)", "rgb(1.,2,3)", "hsl(1,2%,3%)", "rgb(var(--x))", 255.0, nil}
	goodImages = []any{anUpload, "https://a.example/x.PNG", "https://a.example/x.jpeg?v=1#top", "HTTPS://127.0.0.1:8443/a%20b.svg"}
	badImages  = []any{
		"", "http://a.example/x.png", "//a.example/x.png", "javascript:x.png", "https:x.png", "https:///x.png", "https://a.example/x.mp3", "https://a.example/x?y=.png",
		"https://me:secret@a.example/x.png", "https://@a.example/x.png", "https://*.example/x.png", "https://a.example;b/x.png", "https://a.example,b/x.png", "https://a b/x.png",
		"https://a%20b/x.png", "https://'self'/x.png", "https://a..example/x.png", "https://\u212a.example/x.png", "https://[::1]/x.png", "https://0x7f.1/x.png", "https://a.example:0/x.png", "https://a.example:65536/x.png",
		`https://a.example\@b.example/x.png`, `https://a.example/").png`, "https://a.example/\n.png", "https://a.example/</style>.png", "https://a.example/" + strings.Repeat("x", maxLinkLength) + ".png",
		"upload:0f.png", anUpload + ".png", strings.Replace(anUpload, "png", "mp3", 1), "../x.png", "a/../../x.png", "/x.png", `C:\x.png`, "x.txt",
		"data:text/html,x", "data:image/png;base64,!", "data:image/png", "data:image/svg+xml,<svg/>", true,
	}
	bundledImages = []any{"crest.png", `.\art\my crest.webp`, "data:image/png;base64,iVBORw0KGgo=", "data:image/svg+xml,%3csvg a='b'/%3e"}
)

func TestValues(t *testing.T) {
	for _, c := range []struct {
		slot      Slot
		layer     Layer
		good, bad []any
	}{
		{Slot{Type: Color}, Site, goodColors, badColors},
		{Slot{Type: Image}, Bundled, append(goodImages, bundledImages...), badImages},
		{Slot{Type: Image}, Team, goodImages, append(badImages, bundledImages...)},
		{Slot{Type: Audio}, Bundled, []any{"a.mp3", "a.ogg", "data:audio/x-wav;base64,AAAA"}, []any{"a.mp4", "a.png"}},
		{Slot{Type: Video}, Bundled, []any{"a.mp4", "a.webm"}, []any{"a.gif"}},
		{Slot{Type: Boolean}, Site, []any{true, false}, []any{"true", 1.0, nil}},
		{Slot{Type: Number}, Site, []any{-1.5, 0.0}, []any{"2", true, math.NaN(), math.Inf(1)}},
		{Slot{Type: Range, Min: 1, Max: 3, Step: 1}, Site, []any{1.0, 1.5, 3.0}, []any{0.99, 3.01, "2"}},
		{Slot{Type: List, Values: []string{"a", ""}}, Site, []any{"a", ""}, []any{"A", 0.0, []any{"a"}}},
	} {
		for _, value := range c.good {
			if err := c.slot.Check(value, c.layer); err != nil {
				t.Errorf("%s %q: %v", c.slot.Type, value, err)
			}
		}
		for _, value := range c.bad {
			if c.slot.Check(value, c.layer) == nil {
				t.Errorf("%s takes %q in the %s layer", c.slot.Type, value, c.layer)
			}
		}
	}
}

func TestOriginsAreWrittenAsBrowsersDo(t *testing.T) {
	for link, want := range map[string]string{
		"https://Art.Example/x.png":       "https://art.example",
		"https://art.example:443/x.png":   "https://art.example",
		"https://art.example:/x.png":      "https://art.example",
		"https://art.example:08443/x.png": "https://art.example:8443",
	} {
		if asset, err := ParseAsset(link); asset.Origin != want {
			t.Errorf("%s: %q, %v", link, asset.Origin, err)
		}
	}
}

func TestIdentify(t *testing.T) {
	largest := "GIF89a" + strings.Repeat(" ", Image.MaxBytes()-6)
	for i, c := range []struct {
		slot          Type
		content, want string
	}{
		{Image, "\x89PNG\r\n\x1a\n....", "png"},
		{Image, "\xff\xd8\xff\xe0", "jpg"},
		{Image, "RIFF1234WEBPVP8 ", "webp"},
		{Image, "\ufeff<?xml version='1.0' encoding='iso-8859-1'?>\n<!-- a -->\n<!DOCTYPE svg [<!ENTITY ns 'x'>]>\n<svg xmlns='&ns;'/>", "svg"},
		{Image, largest, "gif"},
		{Audio, "\xff\xfb\x90\x00", "mp3"},
		{Audio, "OggS\x00\x02", "ogg"},
		{Audio, "RIFF1234WAVEfmt ", "wav"},
		{Video, "\x00\x00\x00\x20ftypisom", "mp4"},
		{Video, "\x1a\x45\xdf\xa3\x9f", "webm"},
		{Image, largest + " ", ""},
		{Image, "", ""},
		{Image, "RIFF1234WAVEfmt ", ""},
		{Image, "<html><svg/></html>", ""},
		{Image, "hello <svg/>", ""},
		{Video, "\x00\x00\x00\x20ftypheic", ""},
		{Color, "GIF89a", ""},
	} {
		if format, err := c.slot.Identify([]byte(c.content)); format.Extension != c.want || (err == nil) != (c.want != "") {
			t.Errorf("case %d: %q, %v; want %q", i, format.Extension, err, c.want)
		}
	}
}

func TestAnSVGWithNoNamespaceIsNotUploadedButStaysStored(t *testing.T) {
	data := []byte("<svg/>")
	if _, err := NewUpload(Image, data); err == nil || !strings.Contains(err.Error(), "xmlns=") {
		t.Error(err)
	}
	if name := uploadName(data, "svg"); !IsUpload(name, data) || IsUpload(name, []byte("<svg />")) {
		t.Error("a stored upload is not known by its content")
	}
}

func TestContrast(t *testing.T) {
	for _, c := range []struct {
		text, background string
		mode             Mode
		want             float64
	}{
		{"#000", "rgb(100% 100% 100%)", Dark, 21},
		{"#fff", "#00f", Light, 8.59},
		{"rgba(0, 0, 0, 0)", "#abc", Light, 1},
		{"#fff", "#0000", Light, 1},
		{"#fff", "#0000", Dark, 21},
		{"white", "#000", Light, 0},
	} {
		if got, ok := Contrast(c.text, c.background, c.mode); math.Abs(got-c.want) > 0.01 || ok != (c.want > 0) {
			t.Errorf("%s on %s: %v, %v", c.text, c.background, got, ok)
		}
	}
}

func FuzzValue(f *testing.F) {
	for _, values := range [][]any{goodColors, badColors, goodImages, badImages, bundledImages} {
		for _, value := range values {
			if text, ok := value.(string); ok {
				f.Add(text)
			}
		}
	}
	inertColor := regexp.MustCompile(`^(#[0-9a-fA-F]+|[rgbaRGBA]+\([-+0-9.,%/ ]+\))$`)
	exactOrigin := regexp.MustCompile(`^https://[a-z0-9-]+(\.[a-z0-9-]+)*(:[1-9][0-9]*)?$`)
	f.Fuzz(func(t *testing.T, value string) {
		if isColor(value) {
			if ratio, ok := Contrast(value, "#fff", Light); !ok || !(ratio >= 1 && ratio <= 21.001) || !inertColor.MatchString(value) {
				t.Errorf("colour %q has the ratio %v, %v", value, ratio, ok)
			}
		}
		asset, err := Image.asset(value, Bundled)
		if err == nil && (strings.ContainsAny(asset.Name, "\"<>\\\n\r\f\x00") || asset.Kind == Link && !exactOrigin.MatchString(asset.Origin)) {
			t.Errorf("%q passes as %+v", value, asset)
		}
	})
}
