package server_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheDefaultRate(t *testing.T) {
	inBubble(t, func(b *bubble) {
		other, link := b.invite(), b.link()
		for _, path := range []string{b.campaign + "/me", "/shared/sheet" + link} {
			allows := func(n int) {
				b.t.Helper()
				for range n {
					b.do(b.gm, "GET", path, "").ok()
				}
				b.do(b.gm, "GET", path, "").fails(429, "too-many-requests", "200 requests a second, in bursts of 2000")
			}
			pass(time.Minute) // a long rest earns no more than the burst
			allows(2000)
			b.do(other, "GET", b.campaign+"/me", "").ok()
			pass(time.Second)
			allows(200)
		}
		b.do("", "GET", "/shared/sheet"+b.link(), "").ok()
	})
}

func TestTheDefaultStreamsOfAMember(t *testing.T) {
	inBubble(t, func(b *bubble) {
		events := b.campaign + "/events"
		b.hold(1023, b.gm, events)
		end := b.hold(1, b.gm, events)
		b.refuses(b.gm, events, "1024 event streams")
		b.hold(1, b.invite(), events)
		end()
		b.hold(1, b.gm, events)
	})
}

func TestTheDefaultStreamsOfAServer(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs 16,384 streams")
	}
	inBubble(t, func(b *bubble) {
		events := b.campaign + "/events"
		var end func()
		for range 16384 / 1024 {
			end = b.hold(1024, b.invite(), events)
		}
		b.refuses(b.gm, events, "16384")
		b.refuses("", "/shared/live"+b.link(), "16384")
		b.do(b.gm, "POST", b.hero+"/actions/hurt", `{"inputs":{"amount":1}}`).ok()
		end()
		b.hold(1, b.gm, events)
	})
}

func TestTheLiveEmbedsOfACampaign(t *testing.T) {
	inBubble(t, func(b *bubble) {
		first, second := b.link(), b.link()
		b.hold(1023, "", "/shared/live"+first)
		end := b.hold(1, "", "/shared/live"+second)
		b.refuses("", "/shared/live"+second, "1024")
		b.do("", "GET", "/shared/sheet"+second, "").ok()
		b.hold(1, b.gm, b.campaign+"/events")
		b.newCampaign()
		b.hold(1, "", "/shared/live"+b.link())
		end()
		b.hold(1, "", "/shared/live"+second)
	})
}

func TestTheDefaultTimeLimits(t *testing.T) {
	const served, slow = "HTTP/1.1 200", 30 * time.Second
	file := "GIF89a" + strings.Repeat(".", 10*16<<10-6) // it earns 10 seconds more

	// Each case begins an exchange, and returns the way to end it.
	posting := func(b *bubble, path, body string) func() string {
		w := b.dial().say(fmt.Sprintf("%sContent-Length: %d\r\n\r\n%s", b.head("POST", b.campaign+path), len(body), body[:1]))
		return func() string { return w.say(body[1:]).hear() }
	}
	getting := func(b *bubble, path string) func() string { return b.dial().say(b.head("GET", path) + "\r\n").hear }
	answered := func(b *bubble, path string) (wire, io.Reader) {
		w := b.dial().say(b.head("GET", path) + "\r\n")
		response, err := http.ReadResponse(bufio.NewReader(w), nil)
		must(b.t, err)
		return w, response.Body
	}
	for _, c := range []struct {
		name         string
		limit        time.Duration
		inTime, late string
		begin        func(b *bubble) func() string
	}{
		{"sending the headers", slow, served, "closed", func(b *bubble) func() string {
			w := b.dial().say(b.head("GET", b.hero))
			return func() string { return w.say("\r\n").hear() }
		}},
		{"sending a body", slow, served, "HTTP/1.1 408", func(b *bubble) func() string { return posting(b, "/rolls", `{"dice":"d6"}`) }},
		{"sending a file", slow + 10*time.Second, served, "HTTP/1.1 408", func(b *bubble) func() string { return posting(b, "/skin/uploads/crest", file) }},
		{"sending a file of no stated length", slow + 10*time.Second, served, "HTTP/1.1 408", func(b *bubble) func() string {
			head := b.head("POST", b.campaign+"/skin/uploads/crest") + "Transfer-Encoding: chunked\r\n\r\n"
			w := b.dial().say(fmt.Sprintf("%s%x\r\n%s\r\n", head, len(file), file))
			return func() string { return w.say("1\r\n.\r\n0\r\n\r\n").hear() }
		}},
		{"taking an answer", slow, served, "closed", func(b *bubble) func() string { return getting(b, b.hero) }},
		{"taking a page", slow, served, "closed", func(b *bubble) func() string { return getting(b, "/") }},
		{"taking a frame", slow, served, "closed", func(b *bubble) func() string { return getting(b, "/shared"+b.link()) }},
		{"taking a script", slow, served, "closed", func(b *bubble) func() string { return getting(b, "/assets/table.js") }},
		{"taking the API's description", slow, served, "closed", func(b *bubble) func() string { return getting(b, "/openapi.json") }},
		{"taking a file", slow + 10*time.Second, served, "closed", func(b *bubble) func() string {
			value := b.do(b.gm, "POST", b.campaign+"/skin/uploads/crest", file).ok().text("value")
			return getting(b, "/skin/uploads/"+strings.TrimPrefix(value, "upload:"))
		}},
		{"taking a picture", slow + 10*time.Second, served, "closed", func(b *bubble) func() string {
			b.do(b.gm, "POST", b.campaign+definitions, exampleGame(b.t, "summit", withPictures(emptySVG+file[len(emptySVG):])...)).ok()
			hash := b.do(b.gm, "GET", b.campaign+definitions, "").ok().text("tiles.0.file")
			return getting(b, b.campaign+"/scores/files/"+hash+"/banner")
		}},
		{"taking an event", slow, "true", "false", func(b *bubble) func() string {
			w, _ := answered(b, b.campaign+"/events")
			pass(time.Second)
			b.do(b.gm, "POST", b.campaign+"/rolls", `{"dice":"d6"}`).ok()
			return func() string { return fmt.Sprint(w.hear() != "closed") }
		}},
		{"an idle connection", 2 * time.Minute, served, "closed", func(b *bubble) func() string {
			w, body := answered(b, b.hero)
			_, err := io.Copy(io.Discard, body)
			must(b.t, err)
			return func() string { return w.say(b.head("GET", b.hero) + "\r\n").hear() }
		}},
		{"finishing at shutdown", 10 * time.Second, served, "closed", func(b *bubble) func() string {
			defer b.stop()
			return posting(b, "/rolls", `{"dice":"d6"}`)
		}},
		{"spending a roll", 15 * time.Minute, "200", "409", func(b *bubble) func() string {
			roll := b.do(b.gm, "POST", b.hero+"/actions/check/rolls", `{"input":"roll"}`).ok().text("id")
			return func() string {
				return fmt.Sprint(b.do(b.gm, "POST", b.hero+"/actions/check", `{"rolls":{"roll":"`+roll+`"}}`).status)
			}
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			for wait, wanted := range map[time.Duration]string{c.limit - time.Millisecond: c.inTime, c.limit + time.Millisecond: c.late} {
				inBubble(t, func(b *bubble) {
					end := c.begin(b)
					synctest.Wait()
					pass(wait)
					if found := end(); found != wanted {
						b.t.Errorf("after %v: %q, wanted %q", wait, found, wanted)
					}
				})
			}
		})
	}
}

func TestAKeyIsKeptForThirtyDays(t *testing.T) {
	for past := range 2 {
		inBubble(t, func(b *bubble) {
			create := func() string {
				return b.do(b.gm, "POST", b.campaign+"/elements", `{"preset":"ash"}`, "Idempotency-Key", "once").ok().text("id")
			}
			first := create()
			b.ahead.Store(int64(30*24*time.Hour - time.Hour + time.Duration(past)*time.Millisecond))
			pass(time.Hour) // old keys are swept hourly
			same(b.t, create() != first, past == 1)
		})
	}
}

func TestTheHeadersOfARequest(t *testing.T) {
	inBubble(t, func(b *bubble) {
		const buffer = 4 << 10 // which net/http allows on top of its limit
		for size, wanted := range map[int]string{64 << 10: "HTTP/1.1 200", 64<<10 + buffer + 1: "HTTP/1.1 431"} {
			head := b.head("GET", b.hero) + "X-Padding: "
			same(b.t, b.dial().say(head+strings.Repeat("x", size-len(head)-4)+"\r\n\r\n").hear(), wanted)
		}
	})
}

func TestTheItemsOfAPage(t *testing.T) {
	inBubble(t, func(b *bubble) {
		log, lines := b.campaign+"/log", 0
		for _, c := range []struct {
			query string
			most  int
		}{{"", 200}, {"?limit=1000", 1000}} {
			for past := range 2 {
				for ; lines < c.most+past; lines++ {
					b.do(b.gm, "POST", b.campaign+"/rolls", `{"dice":"d6"}`).ok()
				}
				b.do(b.gm, "GET", log+c.query, "").has("lines.#", c.most, "more", past == 1)
			}
		}
		b.do(b.gm, "GET", log+"?limit=1001", "").fails(422, "at most 1000")
	})
}
