package browser

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// firefoxPreferences turn off what Firefox does on its own, and send whatever is left to the proxy at a port.
const firefoxPreferences = `
user_pref("marionette.port", 0);
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", %[1]s);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", %[1]s);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.proxy.failover_direct", false);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("app.normandy.enabled", false);
user_pref("app.update.disabledForTesting", true);
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.region.network.url", "");
user_pref("browser.safebrowsing.update.enabled", false);
user_pref("browser.startup.page", 0);
user_pref("datareporting.healthreport.uploadEnabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("datareporting.usage.uploadEnabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("extensions.getAddons.cache.enabled", false);
user_pref("extensions.systemAddon.update.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
user_pref("toolkit.telemetry.enabled", false);
`

// Firefox starts a headless Firefox until the test ends. It skips the test as ForTest does.
// It speaks Marionette, Firefox's own form of WebDriver, so that it needs no geckodriver.
func Firefox(t *testing.T) *Remote {
	t.Helper()
	firefox := require(t, "firefox-esr", "firefox")
	profile := t.TempDir()
	preferences := fmt.Sprintf(firefoxPreferences, strings.TrimPrefix(refusingProxy(t), "127.0.0.1:"))
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600))
	environment := []string{"MOZ_DISABLE_NONLOCAL_CONNECTIONS=1", "MOZ_CRASHREPORTER_DISABLE=1"}
	start(t, environment, nil, firefox, "--headless", "--marionette", "--no-remote", "--profile", profile)

	var m marionette
	check(t, retry(startPatience, func() error {
		port, err := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if err == nil {
			m.Conn, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return err
	}))
	t.Cleanup(func() {
		_, _ = m.call("Marionette:Quit", object{}) // it is killed if this fails
		_ = m.Close()
	})
	m.reader = bufio.NewReader(m)
	var greeting object
	check(t, m.read(&greeting))
	_, err := m.call("WebDriver:NewSession", object{})
	check(t, err)
	return &Remote{t, m.send}
}

// A marionette is a connection on which each message is JSON after its length and a colon.
type marionette struct {
	net.Conn
	reader *bufio.Reader
}

func (m *marionette) send(c command, parameters object) (jsontext.Value, error) {
	if reference, ok := parameters["id"].(object); ok {
		parameters = object{"element": reference[elementKey]}
	}
	result, err := m.call("WebDriver:"+c.name, parameters)
	return result["value"], err
}

func (m *marionette) call(name string, parameters object) (result map[string]jsontext.Value, err error) {
	const isCommand, id = 0, 1 // one command is under way at a time, so one id serves
	message, err := json.Marshal([]any{isCommand, id, name, parameters})
	if err != nil {
		return nil, err
	}
	if _, err := fmt.Fprintf(m, "%d:%s", len(message), message); err != nil {
		return nil, err
	}
	var answer [4]jsontext.Value // the kind of message, the id, an error and a result
	if err := m.read(&answer); err != nil {
		return nil, err
	}
	if failure := answer[2]; failure.Kind() != 'n' {
		return nil, fmt.Errorf("%.500s", failure)
	}
	err = json.Unmarshal(answer[3], &result)
	return result, err
}

func (m *marionette) read(message any) error {
	if err := m.SetReadDeadline(time.Now().Add(startPatience)); err != nil {
		return err
	}
	var length int64
	if _, err := fmt.Fscanf(m.reader, "%d:", &length); err != nil {
		return err
	}
	return json.UnmarshalRead(io.LimitReader(m.reader, length), message)
}
