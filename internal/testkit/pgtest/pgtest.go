// Package pgtest runs a throw-away PostgreSQL for tests and benchmarks.
package pgtest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// ErrNotInstalled says that this machine has no PostgreSQL server to run.
var ErrNotInstalled = errors.New("PostgreSQL is not installed: initdb is neither on the PATH nor under /usr/lib/postgresql")

// A Server is a PostgreSQL on a free loopback port, with its data in a temporary folder.
type Server struct {
	dir    string
	url    string
	args   []string // of the keeper
	keeper *exec.Cmd
	leash  io.Closer
	stores atomic.Int64
}

// keep runs its arguments until its standard input closes, so that the server ends even if its starter is killed.
const keep = `"$@" & read -r _; kill -QUIT $!; wait`

// Start starts a server. Unless durable is set, it does not wait for the disk.
func Start(durable bool) (_ *Server, err error) {
	bin, err := findBinaries()
	if err != nil {
		return nil, err
	}
	s := &Server{}
	if s.dir, err = os.MkdirTemp("", "fabled-postgres"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			s.Stop()
		}
	}()
	password, passwordFile, data := rand.Text(), filepath.Join(s.dir, "password"), filepath.Join(s.dir, "data")
	if err := os.WriteFile(passwordFile, []byte(password), 0o644); err != nil {
		return nil, err
	}
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	s.url = "postgres://fabled:" + password + "@127.0.0.1:" + port + "/postgres?sslmode=disable"
	initdb := exec.Command(filepath.Join(bin, "initdb"), "-D", data, "-U", "fabled", "-A", "password", "--pwfile", passwordFile, "-E", "UTF8", "--no-locale", "--no-sync")
	s.args = []string{"-c", keep, "sh", filepath.Join(bin, "postgres"), "-D", data, "-h", "127.0.0.1", "-p", port, "-k", "",
		"-c", fmt.Sprint("fsync=", durable), "-c", "max_connections=300"}
	if err := asOrdinaryUser(s.dir, initdb); err != nil {
		return nil, err
	}
	if out, err := initdb.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("initdb: %w\n%s", err, out)
	}
	return s, s.Resume()
}

// Resume starts the server on the data that it has, and waits until it answers.
func (s *Server) Resume() (err error) {
	keeper := exec.Command("sh", s.args...)
	if err := asOrdinaryUser(s.dir, keeper); err != nil {
		return err
	}
	if s.leash, err = keeper.StdinPipe(); err != nil {
		return err
	}
	if err := keeper.Start(); err != nil {
		return err
	}
	s.keeper = keeper
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if err := Exec(s.url, "SELECT 1"); err == nil || time.Now().After(deadline) {
			return err
		}
	}
}

// Crash ends the server with no clean shutdown, and keeps its data.
func (s *Server) Crash() {
	if s.keeper != nil {
		_ = s.leash.Close()
		_ = s.keeper.Wait()
		s.keeper = nil
	}
}

func findBinaries() (string, error) {
	if path, err := exec.LookPath("initdb"); err == nil {
		path, err = filepath.EvalSymlinks(path)
		return filepath.Dir(path), err
	}
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if len(found) == 0 {
		return "", ErrNotInstalled
	}
	return filepath.Dir(found[len(found)-1]), nil
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return strings.TrimPrefix(listener.Addr().String(), "127.0.0.1:"), listener.Close()
}

// NewStore makes an empty schema, and returns a URL that has it as search_path and as application_name.
func (s *Server) NewStore() (string, error) {
	name := fmt.Sprint("store", s.stores.Add(1))
	return s.url + "&search_path=" + name + "&application_name=" + name, Exec(s.url, "CREATE SCHEMA "+name)
}

// Stop ends the server and removes its data.
func (s *Server) Stop() {
	s.Crash()
	_ = os.RemoveAll(s.dir)
}

// Exec runs statements on a connection of their own.
func Exec(url, statements string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statements)
	return err
}

var shared struct {
	start  sync.Once
	server *Server
	err    error
}

// Store is NewStore on a server that the package's tests share. Where PostgreSQL is not installed
// the test is skipped, or fails if FABLED_REQUIRE_SERVICES is 1. TestMain must call Shutdown.
func Store(t testing.TB) string {
	t.Helper()
	shared.start.Do(func() { shared.server, shared.err = Start(false) })
	require(t, shared.err)
	url, err := shared.server.NewStore()
	if err != nil {
		t.Fatal(err)
	}
	return url
}

// Own starts a server for one test, which may crash it. It skips or fails as Store does.
func Own(t testing.TB) *Server {
	t.Helper()
	s, err := Start(false)
	require(t, err)
	t.Cleanup(s.Stop)
	return s
}

func require(t testing.TB, started error) {
	t.Helper()
	if errors.Is(started, ErrNotInstalled) && os.Getenv("FABLED_REQUIRE_SERVICES") != "1" {
		t.Skip(started)
	} else if started != nil {
		t.Fatal(started)
	}
}

// Shutdown stops the shared server, if a test started it.
func Shutdown() {
	if shared.err == nil && shared.server != nil {
		shared.server.Stop()
	}
}

// EachStore runs a test once on an empty SQLite file and once on an empty PostgreSQL schema.
func EachStore(t *testing.T, test func(t *testing.T, store string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, filepath.Join(t.TempDir(), "fabled.db")) })
	t.Run("postgres", func(t *testing.T) { test(t, Store(t)) })
}
