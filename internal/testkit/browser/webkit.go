package browser

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// WebKit starts WebKitGTK, which shares Safari's engine, until the test ends. It skips the test as ForTest does.
func WebKit(t *testing.T) *Remote {
	t.Helper()
	driver := require(t, "WebKitWebDriver")
	proxy := refusingProxy(t)
	environment := []string{"DISPLAY=" + startDisplay(t), "WEBKIT_DISABLE_COMPOSITING_MODE=1", "NO_AT_BRIDGE=1"}
	port := freePort(t)
	start(t, environment, nil, driver, "--host=127.0.0.1", "--port="+port)
	address := "http://127.0.0.1:" + port
	check(t, retry(startPatience, func() error {
		_, err := callDriver(http.MethodGet, address+"/status", nil)
		return err
	}))

	confined := object{"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy, "noProxy": []string{"127.0.0.1"}}
	wanted := object{"capabilities": object{"alwaysMatch": object{"proxy": confined}}}
	answer, err := callDriver(http.MethodPost, address+"/session", wanted)
	check(t, err)
	var session struct {
		ID string `json:"sessionId"`
	}
	check(t, json.Unmarshal(answer, &session))
	address += "/session/" + session.ID
	t.Cleanup(func() { _, _ = callDriver(http.MethodDelete, address, nil) }) // it ends with its display too

	return &Remote{t, func(c command, parameters object) (jsontext.Value, error) {
		id, _ := parameters["id"].(string)
		return callDriver(http.MethodPost, address+strings.Replace(c.path, "{id}", id, 1), parameters)
	}}
}

// startDisplay starts an X server with no screen, as WebKitGTK cannot run headless, and returns its name.
func startDisplay(t *testing.T) string {
	t.Helper()
	xvfb := require(t, "Xvfb")
	reader, writer, err := os.Pipe()
	check(t, err)
	defer reader.Close()
	start(t, nil, []*os.File{writer}, xvfb, "-displayfd", "3", "-nolisten", "tcp", "-screen", "0", "1280x900x24")
	check(t, writer.Close())
	number, err := bufio.NewReader(reader).ReadString('\n')
	check(t, err)
	return ":" + strings.TrimSpace(number)
}

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

// callDriver makes one request of a WebDriver server, and returns the answer's value.
func callDriver(method, address string, parameters object) (jsontext.Value, error) {
	body, err := json.Marshal(parameters)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequest(method, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: startPatience}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var answer struct {
		Value jsontext.Value `json:"value"`
	}
	if err := json.UnmarshalRead(response.Body, &answer); err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", response.Status, answer.Value)
	}
	return answer.Value, nil
}
