//go:build unix

package golden

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// startReading starts a process, and gives its standard output.
func startReading(t *testing.T, process *exec.Cmd) *bufio.Reader {
	t.Helper()
	pipe := ok(process.StdoutPipe())(t)
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	return bufio.NewReader(pipe)
}

// serveOnce starts a server in a folder, uses it and stops it. It returns what the server printed and logged.
func serveOnce(t *testing.T, dir string, use func(url string), args ...string) (stdout, stderr string) {
	t.Helper()
	return serveWith(t, dir, []string{}, use, args...)
}

// serveWith is serveOnce, with these variables and no others.
func serveWith(t *testing.T, dir string, env []string, use func(url string), args ...string) (stdout, stderr string) {
	t.Helper()
	bundle, err := filepath.Abs(repoRoot + "/server/testdata/fixtures/0.1/crypt.fabled")
	if err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	server := exec.CommandContext(t.Context(), filepath.Join(binDir, "fabledc"), append([]string{"serve", bundle, "--addr", "127.0.0.1:0"}, args...)...)
	server.Dir, server.Env, server.Stderr = dir, env, &log
	out := startReading(t, server)
	first, _ := out.ReadString('\n')
	url, ok := strings.CutPrefix(strings.TrimSpace(first), "Serving Crypt 1.0.0 at ")
	if !ok {
		t.Fatalf("the server began with %q, and ended with %v: %s", first, server.Wait(), &log)
	}
	use(url)
	_ = server.Process.Signal(syscall.SIGTERM)
	rest, _ := io.ReadAll(out)
	if err := server.Wait(); err != nil {
		t.Errorf("the server ended with %v: %s", err, &log)
	}
	return string(rest), log.String()
}

func TestServePrintsTheOperatorsTokenOnce(t *testing.T) {
	dir, token := t.TempDir(), ""
	wants := func(status int) func(string) {
		return func(url string) {
			request, _ := http.NewRequest("POST", url+"/api/campaigns", strings.NewReader(`{"name": "Night"}`))
			request.Header.Set("Authorization", "Bearer "+token)
			response, err := http.DefaultClient.Do(request)
			if err != nil || response.Body.Close() != nil || response.StatusCode != status {
				t.Errorf("the answer is %v and %v, wanted status %d", response, err, status)
			}
		}
	}
	printed, _ := serveOnce(t, dir, wants(http.StatusUnauthorized))
	link := regexp.MustCompile(`http://127.0.0.1:\d+/join#(\w{40,})`)
	if !link.MatchString(printed) {
		t.Fatalf("the first start printed %q", printed)
	}
	token = link.FindStringSubmatch(printed)[1]
	printed, logged := serveOnce(t, dir, wants(http.StatusOK), "--log", "json", "-v")
	if strings.Contains(printed+logged, token) || !strings.Contains(logged, `"route":"POST /api/campaigns"`) || !strings.Contains(logged, `"msg":"stopped"`) {
		t.Errorf("the second start printed %q, and logged %s", printed, logged)
	}
	if printed, _ = serveOnce(t, dir, wants(http.StatusUnauthorized), "--new-token"); !link.MatchString(printed) {
		t.Errorf("--new-token printed %q", printed)
	}
}
