package server_test

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/campaign/display"
	"fabled.example/fabledc/server"
)

func TestTheDefaultLimitsLeaveRoomForPlay(t *testing.T) {
	t.Parallel()
	tb := startHost(t, campaign.Memory, crypt(t), server.Limits{}).newTable()
	same(t, together(200, func(int) answer { return tb.ana.get(tb.hero) }), map[int]int{200: 200})
	body := `{"inputs":{"amount":1}}`
	body += strings.Repeat(" ", 1<<20-len(body))
	tb.ana.post(tb.hero+"/actions/hurt", body).ok()
	tb.ana.post(tb.hero+"/actions/hurt", body+" ").fails(413, "1048576")
}

func TestNamesAreLimited(t *testing.T) {
	t.Parallel()
	tb := startHost(t, campaign.Memory, crypt(t), noLimits).newTable()
	tb.ana.startGame("summit", "")
	for body, post := range map[string]func(body string) answer{
		`{"name":%q}`: func(body string) answer {
			return user{t: t, base: tb.url, token: operatorToken}.post("/api/campaigns", body)
		},
		`{"role":"player","name":%q}`:                func(body string) answer { return tb.gm.post("/members", body) },
		`{"definition":"summit","players":["A",%q]}`: func(body string) answer { return tb.ana.post("/scores/games", body) },
	} {
		post(fmt.Sprintf(body, strings.Repeat("é", 200))).ok()
		post(fmt.Sprintf(body, strings.Repeat("é", 201))).fails(422, "200 characters")
	}
}

func TestALayerAndItsLargestFile(t *testing.T) {
	t.Parallel()
	gm := startHost(t, campaign.Memory, crypt(t, dressed()...), noLimits).newTable().gm
	layer := `{"presets":{"day":{"radius":1}` + strings.Repeat(" ", 1<<20-32) + `}}`
	gm.do("PUT", "/skin", layer).ok()
	gm.do("PUT", "/skin", layer+" ").fails(413, "1048576")
	if !testing.Short() {
		song := "OggS\x00" + strings.Repeat(".", 32<<20-5)
		gm.post("/skin/uploads/song", song).ok()
		gm.post("/skin/uploads/song", song+".").fails(413, "33554432")
	}
}

func TestPipsAndSegmentsGiveWayToABar(t *testing.T) {
	t.Parallel()
	const meter = `{"type": "meter", "field": "hp", "max": %d, "style": %q}`
	layout := fmt.Sprintf(`{"type": "column", "children": [`+strings.Repeat(meter+",", 3)+meter+`]}`, 40, "pips", 41, "pips", 24, "clock", 25, "clock")
	tb := startHost(t, campaign.Memory, crypt(t, "layouts/hero.json", "", layout,
		"schemas/hero.json", `"combat"`, `"frames": [{"id": "main", "source": "layouts/hero.json"}], "combat"`), noLimits).newTable()
	drawn := tb.glance(tb.link(tb.ana))
	for i, style := range []string{"pips", "bar", "clock", "bar"} {
		drawn.has(fmt.Sprint("sheet.root.children.0.children.", i, ".style"), style)
	}
}

// storedTable is a table whose store the test may fill directly, to come near a limit quickly.
func storedTable(t *testing.T, book []byte) (tb *table, fill func(query string, args ...any)) {
	file := filepath.Join(t.TempDir(), "fabled.db")
	return startHost(t, file, book, noLimits).newTable(), func(query string, args ...any) {
		db, err := sql.Open("sqlite", file+"?_pragma=busy_timeout(60000)")
		must(t, err)
		_, err = db.Exec(query, args...)
		must(t, errors.Join(err, db.Close()))
	}
}

func TestACampaignsMembersAreLimited(t *testing.T) {
	t.Parallel()
	tb, fill := storedTable(t, crypt(t))
	const seated, member = 3, `{"role":"player","name":"Cy"}`
	fill(`WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < $1)
		INSERT INTO members SELECT campaign, n, name, role, audience, n, joined, revoked FROM members, copies WHERE role = 'gm'`, campaign.MaxMembers-seated-1)
	tb.gm.post("/members", member).ok()
	tb.gm.post("/members", member).fails(422, "2000 members")
	tb.gm.do("DELETE", "/members/"+tb.bo.id, "").ok()
	tb.gm.post("/members", member).ok()
}

func TestTheUploadsOfALayerAreWeighed(t *testing.T) {
	t.Parallel()
	tb, fill := storedTable(t, crypt(t, dressed()...))
	tb.gm.upload("/skin", "crest", "GIF89a")
	fill(`UPDATE uploads SET size = $1`, display.MaxUploadsBytes-len("GIF89a1"))
	tb.gm.post("/skin/uploads/crest", "GIF89a12").fails(422, "256 MiB")
	tb.gm.post("/skin/uploads/crest", "GIF89a1").ok()
}

func TestOneMembersRateDoesNotLimitAnother(t *testing.T) {
	t.Parallel()
	tb := startHost(t, campaign.Memory, crypt(t), server.Limits{Rate: 0.001, Burst: 10}).newTable()
	same(t, together(11, func(int) answer { return tb.bo.get(tb.hero) }), map[int]int{200: 10, 429: 1})
	same(t, tb.bo.get(tb.hero).fails(429, "bursts of 10").header.Get("Retry-After"), "1")
	tb.ana.get(tb.hero).ok()
}

func TestStreamsAreCounted(t *testing.T) {
	t.Parallel()
	tb := startHost(t, campaign.Memory, crypt(t), server.Limits{StreamsPerMember: 2, Streams: 3}).newTable()
	first, _ := tb.bo.follow(), tb.bo.follow()
	tb.bo.get("/events").fails(429, "2 event streams")
	tb.ana.follow()
	tb.gm.get("/events").fails(429, "the server 3")
	must(t, first.close())
	eventually(t, func() bool { return canFollow(tb.bo) })
}

func canFollow(u user) bool {
	response, err := u.send("GET", "/events", "")
	return err == nil && response.Body.Close() == nil && response.StatusCode == 200
}

func eventually(t *testing.T, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never came about")
		}
	}
}

func TestSlowClientsAreDropped(t *testing.T) {
	t.Parallel()
	tb := startHost(t, campaign.Memory, crypt(t), noLimits).newTable()
	impatient := startHostOn(t, tb.service, server.Limits{Slow: time.Second, StreamsPerMember: 1, Rate: 1e9})
	open := func(method, path, rest string) net.Conn {
		conn, err := net.Dial("tcp", strings.TrimPrefix(impatient, "http://"))
		must(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
		_, err = fmt.Fprintf(conn, "%s /api/campaigns/%s%s HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer %s\r\n%s", method, tb.id, path, tb.bo.token, rest)
		must(t, err)
		return conn
	}
	for conn, says := range map[net.Conn]string{open("GET", "/log", ""): "", open("POST", "/rolls", "Content-Length: 9\r\n\r\n{"): "too-slow"} {
		if said, err := io.ReadAll(conn); err != nil || !strings.Contains(string(said), says) {
			t.Errorf("the server said %q, and then %v", said, err)
		}
	}
	// A stream that is never read gives up its place once the buffers are full.
	deaf := open("GET", "/events", "\r\n")
	_, err := deaf.Read(make([]byte, 1))
	must(t, err)
	must(t, deaf.(*net.TCPConn).SetReadBuffer(1))
	eventually(t, func() bool {
		for range 10 {
			tb.ana.post("/rolls", `{"dice":"1000d1000"}`).ok()
		}
		return canFollow(tb.bo.at(impatient))
	})
}

func TestLargeEntriesMakeShortPages(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		const rolls = 30
		for range rolls {
			tb.ana.post("/rolls", `{"dice":"1000d1000"}`).ok()
		}
		tb.ana.post("/rolls", `{"dice":"1d1"}`).ok()
		tb.bo.get("/log").has("more", true)
		tb.bo.get("/log?newest").has("more", true, "lines.-1.rolls.0.dice.total", 1)
		same(t, len(tb.bo.log()), rolls+1)
		events := tb.bo.with("Last-Event-ID", tb.bo.get("/log?limit=1").text("lines.0.seq")).follow()
		same(t, len(events.until("rolls 1d1:")), rolls-1)
	})
}

func TestARunawayRuleStallsNoOtherCampaign(t *testing.T) {
	atTable(t, func(t *testing.T, tb *table) {
		// The first die of a rule holds its campaign's rules up until the test lets go.
		held := &heldDice{rolling: make(chan struct{}), release: make(chan struct{})}
		service, err := campaign.Open(t.Context(), campaign.Options{Store: tb.store, Dice: held})
		must(t, err)
		t.Cleanup(func() { must(t, service.Close()) })
		url, other, done := startHostOn(t, service, noLimits), tb.newTable(), make(chan answer)
		go func() { done <- tb.ana.at(url).act(tb.hero, "gamble", `"outcome":"win"`) }()
		<-held.rolling
		other.ana.at(url).act(other.hero, "hurt", `"amount":1`).has("element.fields.hp", 9)
		close(held.release)
		(<-done).ok()

		tb.ana.act(tb.hero, "spin", "").fails(422, "rule-fault")
		tb.ana.act(tb.hero, "hurt", `"amount":1`).has("element.fields.hp", 9)
	})
}

type heldDice struct {
	rolling, release chan struct{}
	once             sync.Once
}

func (d *heldDice) Face(low, _ int) (int, error) {
	d.once.Do(func() { close(d.rolling) })
	<-d.release
	return low, nil
}
