//go:build unix

package server_test

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/testkit/browser"
	"fabled.example/fabledc/internal/testkit/pgtest"
	"fabled.example/fabledc/internal/testkit/tlstest"
	"fabled.example/fabledc/server"
)

func TestHostingInABrowser(t *testing.T) {
	chromium := browser.ForTest(t)
	for name, test := range map[string]func(*testing.T, *browser.Page){
		"HTTPS":    func(t *testing.T, p *browser.Page) { playOverHTTPS(t, p, directly) },
		"nginx":    func(t *testing.T, p *browser.Page) { playOverHTTPS(t, p, behindNginx) },
		"restart":  databaseRestarts,
		"operator": operatorWithNoTerminal,
	} {
		t.Run(name, func(t *testing.T) { test(t, chromium.For(t).NewPage()) })
	}
}

func loopbackListener(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	return listener
}

func directly(tb *table, pair tlstest.Pair) (address string) {
	cert, err := tls.LoadX509KeyPair(pair.CertFile, pair.KeyFile)
	must(tb.t, err)
	listener := tls.NewListener(loopbackListener(tb.t), &tls.Config{Certificates: []tls.Certificate{cert}, NextProtos: []string{"h2"}})
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- server.New(tb.service, server.Options{Log: testLog(tb.t)}).Serve(ctx, listener) }()
	tb.t.Cleanup(func() {
		cancel()
		must(tb.t, <-done)
	})
	return listener.Addr().String()
}

// behindNginx runs the location block that the docs give.
func behindNginx(tb *table, pair tlstest.Pair) (address string) {
	t := tb.t
	program, err := exec.LookPath("nginx")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/nginx")
	}
	if err != nil && os.Getenv("FABLED_REQUIRE_SERVICES") != "1" {
		t.Skip("nginx is not installed")
	}
	must(t, err)
	page, err := os.ReadFile("../docs/server.md")
	must(t, err)
	location := string(regexp.MustCompile("(?s)```nginx\n(.*?)```").FindSubmatch(page)[1])

	dir, free := t.TempDir(), loopbackListener(t)
	address = free.Addr().String()
	must(t, free.Close())
	config := fmt.Sprintf(`daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
		http { access_log off; client_body_temp_path body; proxy_temp_path proxy;
			fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
			server { listen %s ssl http2; ssl_certificate %s; ssl_certificate_key %s; %s } }`,
		address, pair.CertFile, pair.KeyFile, strings.ReplaceAll(location, "http://127.0.0.1:7777", tb.url))
	must(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o600))
	nginx := exec.Command(program, "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	nginx.Stderr = t.Output()
	must(t, nginx.Start())
	t.Cleanup(func() {
		_ = nginx.Process.Signal(syscall.SIGTERM)
		_ = nginx.Wait()
	})
	eventually(t, func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	return address
}

func hurtOnThePage(p *browser.Page, amount string) {
	p.Click(`button "Hurt"`)
	p.Fill("amount", amount+kb.Enter)
}

func playOverHTTPS(t *testing.T, p *browser.Page, front func(*table, tlstest.Pair) string) {
	tb := startHost(t, campaign.Memory, crypt(t, dressed()...), noLimits).newTable()
	pair, err := tlstest.Write(t.TempDir(), time.Now().Add(time.Hour))
	must(t, err)
	public := "https://" + front(tb, pair)
	p.Go(public + server.Link(tb.ana.token))
	p.See(`.sheet "Ash"`)
	same(t, browser.Eval[string](p, `performance.getEntriesByType("navigation")[0].nextHopProtocol`), "h2")
	trusting := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: pair.Roots}, ForceAttemptHTTP2: true, DisableKeepAlives: true}
	signedIn, err := (&http.Client{Transport: trusting}).Post(public+"/api/session", "", strings.NewReader(`{"token":"`+tb.bo.token+`"}`))
	must(t, err)
	must(t, signedIn.Body.Close())
	same(t, signedIn.Cookies()[0].Secure, true)
	hurtOnThePage(p, "3")
	p.See(`ol li "Ash takes 3"`)
	tb.gm.act(tb.hero, "heal", `"amount":1`).ok()
	p.See(`ol li "Ash heals 1"`)

	blog := p.NewTab()
	blog.Resize(700, 700)
	blog.Go(serveBlog(t, public, public+"/shared"+tb.link(tb.ana), ""))
	blog.See("fabled-sheet:state(live)")
	shows(t, blog, daySurface)
	tb.gm.save("/skin", `{"day":{"surface":"#403020"}}`).ok()
	shows(t, blog, 0x403020)
}

func databaseRestarts(t *testing.T, p *browser.Page) {
	database := pgtest.Own(t)
	store, err := database.NewStore()
	must(t, err)
	tb := startHost(t, store, crypt(t), noLimits).newTable()
	watcher := p.NewTab()
	p.Go(tb.url + server.Link(tb.ana.token))
	hurtOnThePage(p, "1")
	p.See(`ol li "Ash takes 1"`)
	watcher.Go(tb.url + "/table?campaign=" + tb.id)
	watcher.See(`ol li "Ash takes 1"`)

	p.Click(`button "Hurt"`)
	p.See(`input "amount"`)
	database.Crash()
	p.Fill("amount", "2"+kb.Enter)
	p.See(`.write small`) // which says why a try has failed
	must(t, database.Resume())
	p.See(`ol li "Ash takes 2"`)
	watcher.See(`ol li "Ash takes 2"`)
	same(t, tb.bo.log(), []string{"Ash takes 1", "Ash takes 2"})
	tb.verify()
}

func operatorWithNoTerminal(t *testing.T, p *browser.Page) {
	tb := startHost(t, campaign.Memory, crypt(t), noLimits).newTable()
	tb.ana.act(tb.hero, "take", `"name":"Axe"`).ok()
	choose := func(data []byte) {
		file := filepath.Join(t.TempDir(), "chosen")
		must(t, os.WriteFile(file, data, 0o644))
		p.See("dialog [type=file]:enabled")
		p.Do(chromedp.SetUploadFiles(chromedp.CSS("dialog [type=file]"), []string{file}))
	}
	p.Resize(390, 800)
	p.Go(tb.url + server.Link(operatorToken))
	p.Click(`summary "Download, import or upgrade"`)
	p.Click(`button "Upgrade"`)
	choose([]byte("Buy dice."))
	p.See(`.problem "not a bundle"`)
	choose(crypt(t, append(migrated(), "tables/weapons.json", "Axe", "Pick")...))
	p.See(`.points li "the field charges is renamed to uses"`)
	p.See(`.points li "a key that the table weapons no longer has"`)
	same(t, p.Count("dialog button.primary"), 0)
	p.Click(`label "No rule looks"`)
	p.See(`p "can follow"`)
	tb.ana.get(tb.hero).has("children.lamp.fields.charges", 100)
	p.Click("dialog button.primary")
	p.See(`.notice "now plays"`)
	tb.ana.get(tb.hero).has("children.lamp.fields.uses", 100)

	download := browser.Eval[string](p, `fetch(document.querySelector("a[download]").href).then((file) => file.text())`)
	same(t, download, tb.exported())
	elsewhere := tb.on(startHost(t, campaign.Memory, crypt(t), noLimits))
	p.Go(elsewhere.url + server.Link(operatorToken))
	p.Click(`summary "Download, import or upgrade"`)
	p.Click(`button "Import a campaign"`)
	p.Click("dialog button.primary")
	p.See(`.problem "Choose a file first"`)
	choose([]byte(download))
	p.Click("dialog button.primary")
	p.See(`.tile "The Crypt"`)
	same(t, elsewhere.views(), tb.views())
}
