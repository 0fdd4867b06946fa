package server_test

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/display"
	"fabled.example/fabledc/internal/testkit/pgtest"
	"fabled.example/fabledc/skin"
)

const (
	square   = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40" fill="#a80"/></svg>`
	scripted = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><script>document.documentElement.id = "ran"</script></svg>`
)

// dressed gives the crypt a skin with every type of slot, and a layout that draws neither the name nor the notes.
func dressed(more ...string) []string {
	return append([]string{
		"skins/art/crest one.svg", "", square,
		"skins/skins.json", "", `{
			"schema": {"primary": "color", "surface": "color", "text": "color", "banner": "color", "crest": "image", "song": "audio", "film": "video",
				"ornate": "boolean", "crest_size": "number", "radius": {"type": "range", "min": 0, "max": 16, "name": "Corners"}, "font": ["serif", "mono", "</style>"]},
			"presets": {
				"day": {"_theme": "light", "_default": true, "primary": "#2f6640", "surface": "#fffff0", "text": "#111", "banner": "#eed",
					"crest": "art/crest one.svg", "ornate": false, "crest_size": 40, "radius": 4, "font": "serif"},
				"dusk": {"_theme": "dark", "_extends": "day", "primary": "#9fd8b0", "surface": "#101820", "text": "#eee", "banner": "#223"},
				"sepia": {"_extends": "day", "surface": "#f0e0c0"}}}`,
		"layouts/hero.json", "", `{"type": "column", "children": [
			{"type": "media", "slot": "skin.crest", "alt": "Crest", "size": "skin.crest_size"},
			{"type": "text", "text": "A hero", "style": "title", "color": "skin.primary", "background": "skin.banner"},
			{"type": "text", "text": "Flourish", "when": "skin.ornate"},
			{"type": "meter", "field": "hp", "max": "max_hp"}, {"type": "field", "field": "guard"}, {"type": "button", "action": "hurt"},
			{"type": "collection", "collection": "pack"},
			{"type": "media", "slot": "skin.song", "alt": "Song"}]}`,
		"schemas/hero.json", `"combat"`, `"frames": [{"id": "main", "source": "layouts/hero.json"}], "combat"`,
	}, more...)
}

// atDressedTable is atTable on the crypt with a skin.
func atDressedTable(t *testing.T, test func(t *testing.T, tb *table)) {
	t.Parallel()
	pgtest.EachStore(t, func(t *testing.T, store string) {
		tb := startHost(t, store, crypt(t, dressed()...), noLimits).newTable()
		test(t, tb)
		tb.verify()
	})
}

func (u user) save(layer, presets string) answer {
	return u.do("PUT", layer, `{"presets":`+presets+`}`)
}

func (u user) upload(layer, slot, content string) string {
	u.t.Helper()
	return u.post(layer+"/uploads/"+slot, content).ok().text("value")
}

func (h *host) stranger() user { return user{t: h.t, base: h.url} }

// link makes a share link to the hero, and returns its query.
func (tb *table) link(maker user) string {
	return strings.TrimPrefix(maker.post(tb.hero+"/links", "").ok().text("link"), "/shared")
}

func (h *host) glance(query string) answer { return h.stranger().get("/shared/sheet" + query) }

func (h *host) uploaded(value string) answer {
	return h.stranger().get("/skin/uploads/" + strings.TrimPrefix(value, "upload:"))
}

func inline(object string) string { return "&skin=" + url.QueryEscape(object) }

const primary = "sheet.look.--primary"

func TestTheMostSpecificLayerWinsOnEveryServer(t *testing.T) {
	atDressedTable(t, func(t *testing.T, tb *table) {
		other, second := tb.newTable(), startHost(t, tb.store, nil, noLimits)
		mine, theirs := tb.link(tb.ana), other.link(other.ana)
		second.glance(mine).has(primary, "#2f6640", "theme", "light", "sheet.look.--radius", "4px").lacks("Flourish")
		second.glance(mine+"&mode=dark").has(primary, "#9fd8b0", "theme", "dark")

		operator := user{t: t, base: tb.url, token: operatorToken}
		operator.save("/api/team-skin", `{"day":{"primary":"#00a","radius":9}}`).has("version", 1)
		second.glance(mine).has(primary, "#00a")
		tb.gm.save("/skin", `{"day":{"primary":"#a00","ornate":true}}`).ok()
		second.glance(mine).has(primary, "#a00", "sheet.look.--radius", "9px").holds("Flourish")
		second.glance(mine+"&mode=dark").has(primary, "#9fd8b0", "sheet.look.--radius", "9px")
		second.glance(theirs).has(primary, "#00a")
		second.glance(mine+inline(`{"primary":"#0a0","radius":99}`)).has(primary, "#0a0", "sheet.look.--radius", "9px", "warnings.#", 1)
		second.glance(mine+"&skin=sepia&mode=dark").has("sheet.look.--surface", "#f0e0c0")
		second.glance(mine+"&skin=nonesuch%FF&mode=dark").has(primary, "#9fd8b0", "warnings.#", 1)

		tb.operator.save("/team-skin", `{}`).has("version", 2)
		second.glance(theirs).has(primary, "#2f6640")
	})
}

func TestOnlyTheOperatorAndGMsEditTheirLayers(t *testing.T) {
	atDressedTable(t, func(_ *testing.T, tb *table) {
		for layer, outsiders := range map[string][]user{"/skin": {tb.ana, tb.operator}, "/team-skin": {tb.ana, tb.gm}} {
			for _, u := range outsiders {
				u.get(layer).fails(403)
				u.save(layer, `{}`).fails(403)
				u.post(layer+"/preview", `{}`).fails(403)
				u.post(layer+"/uploads/crest", square).fails(403)
			}
		}
		user{t: tb.t, base: tb.url, token: tb.gm.token}.save("/api/team-skin", `{}`).fails(403)
		tb.stranger().get("/api/team-skin").fails(401)
	})
}

func TestABadValueIsRefusedAndTheOldLayerStays(t *testing.T) {
	atDressedTable(t, func(t *testing.T, tb *table) {
		before := tb.gm.save("/skin", `{"day":{"primary":"#a00"}}`).ok().body
		for _, bad := range []struct{ slot, value, reason string }{
			{"primary", `"red"`, "a colour is hex"},
			{"primary", `"#fff;background:url(x)"`, "a colour is hex"},
			{"radius", `17`, "from 0 to 16"},
			{"crest_size", `"4"`, "must be a number"},
			{"ornate", `1`, "true or false"},
			{"font", `["mono"]`, "one of serif"},
			{"crest", `"http://art.example/a.png"`, "https://"},
			{"crest", `"https://me:pw@art.example/a.png"`, "password"},
			{"crest", `"https://art.example/a.png\r\nSet-Cookie: a=b"`, "line break"},
			{"crest", `"https://art.example;script-src/a.png"`, "host"},
			{"crest", `"https://art.example/a.png?\");color:red"`, "double quote"},
			{"crest", `"art/crest one.svg"`, "only the bundled skin"},
			{"crest", `"upload:` + strings.Repeat("0", 64) + `.png"`, "upload it again"},
			{"song", `"https://art.example/a.png"`, "mp3, ogg or wav"},
			{"primery", `"#fff"`, "no slot"},
			{"_extends", `"nowhere"`, "no preset"},
			{"_theme", `"night"`, "_theme is"},
		} {
			a := tb.gm.save("/skin", fmt.Sprintf(`{"day":{"primary":"#00a"},"a/b é":{"text":"#000",%q:%s}}`, bad.slot, bad.value))
			same(t, a.fails(422, bad.reason, "a/b é").text("input"), bad.slot)
		}
		tb.gm.save("/skin", `{"day":{"_extends":"dusk"}}`).fails(422, "extends itself")
		for _, presets := range []string{`[]`, `null`, `{"day":3}`, `{"day":{},"day":{}}`} {
			tb.gm.save("/skin", presets).fails(422)
		}
		tb.gm.do("PUT", "/skin", "").fails(422, "missing")
		same(t, tb.gm.get("/skin").body, before)
	})
}

func TestOfRivalSavesOneWins(t *testing.T) {
	atDressedTable(t, func(t *testing.T, tb *table) {
		urls := []string{tb.url, startHost(t, tb.store, nil, noLimits).url}
		for layer, u := range map[string]user{"/skin": tb.gm, "/team-skin": tb.operator} {
			same(t, together(6, func(i int) answer {
				return u.at(urls[i%2]).do("PUT", layer, fmt.Sprintf(`{"version":0,"presets":{"day":{"radius":%d}}}`, i))
			}), map[int]int{200: 1, 409: 5})
			same(t, together(12, func(i int) answer {
				if i%3 == 0 {
					return tb.ana.act(tb.hero, "earn", `"amount":1`)
				}
				return u.at(urls[i%2]).save(layer, `{}`)
			}), map[int]int{200: 12})
			u.get(layer).has("version", 9)
		}
	})
}

func TestUploadsAreCheckedByContentAndSweptWhenUnused(t *testing.T) {
	atDressedTable(t, func(t *testing.T, tb *table) {
		tb.gm.post("/skin/uploads/crest", "<html><script>").fails(422, "crest", "content is not png")
		tb.gm.post("/skin/uploads/song", square).fails(422, "mp3")
		tb.gm.post("/skin/uploads/primary", square).fails(422, "takes no file")
		tb.gm.post("/skin/uploads/nonesuch", square).fails(404)
		used, unused := tb.gm.upload("/skin", "crest", scripted), tb.gm.upload("/skin", "song", "OggS\x00....")
		same(t, tb.gm.upload("/skin", "crest", scripted), used)
		presets := `{"day":{"crest":"` + used + `"}}`
		tb.newTable().gm.save("/skin", presets).fails(422, "upload it again")

		link := tb.link(tb.ana)
		bundled := tb.glance(link).text("sheet.root.children.0.children.0.source")
		tb.gm.save("/skin", presets).ok()
		for source, content := range map[string]string{bundled: square, tb.glance(link).text("sheet.root.children.0.children.0.source"): scripted} {
			a := tb.stranger().get("/" + source).ok()
			same(t, []string{a.body, a.header.Get("Content-Type"), a.header.Get("X-Content-Type-Options")}, []string{content, "image/svg+xml", "nosniff"})
			same(t, strings.HasPrefix(a.header.Get("Content-Security-Policy"), "sandbox; default-src 'none'"), true)
			same(t, tb.stranger().with("Range", "bytes=1-3").get("/"+source).body, "svg")
		}
		for _, path := range []string{"uploads/%00", "bundles/%00/a.svg", "bundles/00/a.svg", strings.TrimPrefix(bundled, "skin/") + "x"} {
			tb.stranger().get("/skin/" + path).fails(404)
		}

		startHost(t, tb.store, nil, noLimits).uploaded(unused).ok()
		tb.ahead.Store(int64(2 * time.Hour))
		tb.gm.save("/skin", presets).ok()
		later := startHost(t, tb.store, nil, noLimits)
		later.uploaded(unused).fails(404)
		later.uploaded(used).ok()
	})
}

func TestUploadsHaveLimits(t *testing.T) {
	t.Parallel()
	tb := startHost(t, campaign.Memory, crypt(t, dressed()...), noLimits).newTable()
	largest := "GIF89a" + strings.Repeat(".", skin.Image.MaxBytes()-6)
	tb.gm.post("/skin/uploads/crest", largest).ok()
	tb.gm.post("/skin/uploads/crest", largest+".").fails(422, "8 MiB")
	for i := range display.MaxUploads {
		tb.operator.upload("/team-skin", "crest", fmt.Sprint("GIF89a", i))
	}
	tb.operator.post("/team-skin/uploads/crest", "GIF89a").fails(422, "500 uploads")
	tb.operator.post("/team-skin/uploads/crest", "GIF89a7").ok()
}

func TestALayerOutlivesAnUpgradeWithOtherSlots(t *testing.T) {
	atDressedTable(t, func(t *testing.T, tb *table) {
		link, film := tb.link(tb.ana), tb.gm.upload("/skin", "film", "\x1a\x45\xdf\xa3")
		presets := `{"day":{"primary":"#a00","radius":12,"film":"` + film + `"},"old":{"_extends":"sepia"}}`
		tb.gm.save("/skin", presets).ok()
		tb.glance(link).has("sheet.look.--radius", "12px")
		tb.upgraded(dressed("skins/skins.json", `"film"`, `"movie"`, "skins/skins.json", `"max": 16`, `"max": 8`, "skins/skins.json", "sepia", "ochre")...)
		tb.glance(link).has(primary, "#a00", "sheet.look.--radius", "4px")
		tb.gm.get("/skin").has("faults.#", 3, "faults.1.slot", "film", "faults.1.old", true)

		tb.ahead.Store(int64(2 * time.Hour))
		tb.gm.save("/skin", strings.Replace(presets, "#a00", "#00a", 1)).has("faults.#", 3)
		tb.gm.save("/skin", strings.Replace(presets, `"radius":12`, `"radius":11`, 1)).fails(422, "from 0 to 8")
		tb.upgraded(dressed()...)
		tb.glance(link).has(primary, "#00a", "sheet.look.--radius", "12px")
		tb.uploaded(film).ok()
	})
}

func TestAnExportCarriesLayersUploadsAndLinks(t *testing.T) {
	atDressedTable(t, func(t *testing.T, tb *table) {
		crest, song := tb.gm.upload("/skin", "crest", scripted), tb.operator.upload("/team-skin", "song", "OggS\x00")
		tb.operator.save("/team-skin", `{"day":{"primary":"#00a","song":"`+song+`"}}`).ok()
		tb.gm.save("/skin", `{"day":{"crest":"`+crest+`"}}`).ok()
		link := tb.link(tb.ana)
		file := tb.exported()
		same(t, strings.Contains(file, strings.TrimPrefix(link, "?link=")), false)
		wanted := tb.glance(link).ok().at("sheet")
		pgtest.EachStore(t, func(t *testing.T, store string) {
			h := startHost(t, store, crypt(t, dressed()...), noLimits)
			native := h.newTable()
			own := native.link(native.ana)
			h.glance(own).has(primary, "#2f6640")
			for _, altered := range [][2]string{{`["` + tb.id + `",1,"{`, `["` + native.id + `",1,"{`}, {`"T2dnUwA="`, `"T2dnUwAA"`}} {
				same(t, fmt.Sprint(h.imports(resealed(file, altered[0], altered[1])))[:21], "the export is damaged")
			}
			before := native.exported()
			must(t, h.imports(file))
			same(t, h.glance(link).at("sheet"), wanted)
			same(t, []string{h.uploaded(crest).body, h.uploaded(song).body}, []string{scripted, "OggS\x00"})
			h.glance(own).has(primary, "#2f6640")
			same(t, native.exported(), before)

			// The team layer travels on with its campaign, and is the store's once the operator saves it.
			moved := tb.on(h)
			same(t, moved.exported(), file)
			moved.operator.do("PUT", "/team-skin", `{"version":0,"presets":{"day":{"primary":"#00a","song":"`+song+`"}}}`).ok()
			moved.operator.do("DELETE", "", "").ok()
			h.glance(own).has(primary, "#00a")
			same(t, h.uploaded(song).body, "OggS\x00")
			h.uploaded(crest).fails(404)
			native.verify()
		})

		branded := startHost(t, campaign.Memory, crypt(t, dressed()...), noLimits)
		branded.newTable().operator.save("/team-skin", `{"day":{"primary":"#a0a"}}`).ok()
		must(t, branded.imports(file))
		branded.glance(link).has(primary, "#a0a")
	})
}

// resealed changes an export, and gives it the checksum that fits.
func resealed(file, text, replacement string) string {
	body := strings.Replace(file[:strings.LastIndex(file, `{"sha256"`)], text, replacement, 1)
	sum := sha256.Sum256([]byte(strings.ReplaceAll(body, "\n", "")))
	return body + `{"sha256":"` + hex.EncodeToString(sum[:]) + `"}`
}

func TestThePolicyHoldsExactlyTheResolvedOrigins(t *testing.T) {
	atDressedTable(t, func(t *testing.T, tb *table) {
		allows := func(a answer, origins string) {
			t.Helper()
			policy := a.ok().header.Get("Content-Security-Policy")
			host := strings.TrimPrefix(tb.url, "http://")
			policy = strings.ReplaceAll(policy, "'self' http://"+host+" https://"+host, "'self'") // as a sandboxed page has it
			if rest := strings.Replace(policy, "img-src 'self' data:"+origins+"; media-src 'self' data:"+origins+";", "", 1); rest == policy || strings.Contains(rest, "https") {
				t.Errorf("%s: the policy is %s, wanted %q", a.request, policy, origins)
			}
		}
		page, seat := "/shared"+tb.link(tb.ana), user{t: t, base: tb.url, token: tb.bo.token}
		allows(tb.stranger().get(page), "")
		tb.operator.save("/team-skin", `{"day":{"crest":"https://replaced.example/a.png"},"dusk":{"song":"https://B.example:8443/a.ogg"}}`).ok()
		tb.gm.save("/skin", `{"day":{"crest":"https://a.example/a.png"}}`).ok()
		const stored = " https://a.example https://b.example:8443"
		allows(tb.stranger().get(page), stored)
		allows(seat.get("/table?campaign="+tb.id), stored)
		allows(tb.stranger().get("/table?campaign="+tb.id), "")
		allows(tb.stranger().get(page+inline(`{"crest":"https://c.example/a.png","song":"https://d.example;x/a.ogg"}`)), stored+" https://c.example")
		allows(tb.stranger().get("/skin-preview?origins=https://a.example+*+https://*.example+https://b.example%3Bscript-src+%22%3E"), " https://a.example")
	})
}

func TestAPreviewSaysWhereValuesComeFromAndSavesNothing(t *testing.T) {
	atDressedTable(t, func(t *testing.T, tb *table) {
		tb.operator.save("/team-skin", `{"day":{"radius":9}}`).ok()
		tb.gm.post("/skin/preview", `{"mode":"dark","presets":{"dusk":{"text":"#333","primary":"red"}}}`).has(
			"preset", "dusk", "light.1.name", "sepia", "dark.1.name", "sepia", "dark.0.default", true, "dark.0.layers", "[bundled site]",
			"slots.-2.name", "Corners", "slots.-2.value", 9, "slots.-2.layer", "team", "slots.-2.preset", "day",
			"faults.0.slot", "primary", "contrast.#", 1, "contrast.0.text", "text", "sheet.look.--text", "#333", "sheet.name", "Ash")
		tb.gm.post("/skin/preview", `{"presets":{"day":{"banner":"#2f6641"}}}`).has("contrast.0.text", "primary", "contrast.0.background", "banner")
		tb.gm.get("/skin").has("version", 0)
	})
}
