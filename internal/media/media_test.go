package media

import (
	"fmt"
	"strings"
	"testing"
)

func TestDataURIs(t *testing.T) {
	for text, want := range map[string]struct{ extension, data string }{
		"data:image/png;base64,aGk=":              {"png", "hi"},
		" DATA:Image/JPG;Base64,aG k\n":           {"jpg", "hi"},
		"data:audio/x-wav;base64,aGk%3D":          {"wav", "hi"},
		"data:image/svg+xml;utf8,%3Csvg/%3E":      {"svg", "<svg/>"},
		"data:image/svg+xml,<svg width='100%' />": {"svg", "<svg width='100%' />"},
		"data:text/html,hi":                       {"", "hi"},
		"data:image/png;base64,!":                 {"png", ""},
		"data:image/png;base64,==":                {"png", ""},
		"data:image/png":                          {"png", ""},
	} {
		uri, ok := ParseURI(text)
		data, err := uri.Data()
		if !ok || uri.Format().Extension != want.extension || string(data) != want.data || (err == nil) != (want.data != "") {
			t.Errorf("%q is %v, and holds %q (%v)", text, uri.Format(), data, err)
		}
	}
	if _, ok := ParseURI("https://art.example/a.png"); ok {
		t.Error("a link was taken for a data URI")
	}
}

func TestImagesAreKnownByTheirStart(t *testing.T) {
	for data, want := range map[string]string{
		"\x89PNG\r\n\x1a\n<svg": PNG,
		"RIFF1234WEBPVP8":       WebP,
		"RIFF1234WAVE":          "",
		"RIFF12":                "",
		"<html><svg/></html>":   "",
		"\ufeff<?xml version='1.0' encoding='latin1'?>\n<!-- art --><svg/>": SVG,
	} {
		if got := ByContent("image", []byte(data)).MediaType; got != want {
			t.Errorf("%q is %q, want %q", data, got, want)
		}
	}
}

func TestAnSVGMustDeclareItsNamespaces(t *testing.T) {
	const svg = `xmlns="http://www.w3.org/2000/svg"`
	for data, want := range map[string]string{
		`<svg viewBox="0 0 1 1"/>`:                                             svg,
		`<svg xmlns="https://www.w3.org/2000/svg"/>`:                           svg,
		`<svg ` + svg + `><use xlink:href="#a"/></svg>`:                        "add xmlns:xlink=",
		`<svg ` + svg + `><sodipodi:namedview/></svg>`:                         "add xmlns:sodipodi to",
		`<svg ` + svg + ` xml:space="preserve"><a xmlns:x="y" x:z="1"/></svg>`: "<nil>",
		`<s:svg xmlns:s="http://www.w3.org/2000/svg"><s:g/></s:svg>`:           "<nil>",
		`<!DOCTYPE svg [<!ENTITY ns "x">]><svg xmlns="&ns;"/>`:                 "<nil>",
		"GIF89a": "<nil>",
	} {
		if got := fmt.Sprint(CheckDrawable([]byte(data))); !strings.Contains(got, want) {
			t.Errorf("%s gave %s, want %s", data, got, want)
		}
	}
}
