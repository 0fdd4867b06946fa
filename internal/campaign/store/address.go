package store

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
)

// IsFile reports whether an address names an SQLite file, and not a database server.
// Any other may hold a password, so no message repeats it.
func IsFile(address string) bool {
	// A URL, the start of one, user:password@host, or settings such as host=db.
	const server = `(?i)://|^(jdbc:|postgres(ql)?:)|^[^/\\]+:[^/\\]*@|` +
		`^[^/\\]*\b(host|hostaddr|server|port|dbname|database|user|password|pwd|service|sslmode)\s*=`
	return !regexp.MustCompile(server).MatchString(address)
}

// checkPostgres accepts the two forms of address that libpq takes.
func checkPostgres(address string) error {
	isURL := strings.HasPrefix(address, "postgres://") || strings.HasPrefix(address, "postgresql://")
	isSettings := regexp.MustCompile(`^\s*[a-z_]+\s*=[^\s;]*(\s|$)`).MatchString(address)
	scheme := regexp.MustCompile(`^[\w:+]+://`).FindString(address)
	switch {
	case scheme != "" && !isURL:
		return fmt.Errorf("a store is an SQLite file or a postgres:// URL, not a %s one", scheme)
	case !isURL && !isSettings:
		return errors.New(`this looks like a database's address. Write it as postgres://user@host/name ` +
			`or as "host=… user=… dbname=…", or begin it with ./ if it is a file`)
	}
	if _, err := os.Stat(address); err == nil {
		return errors.New("this address is PostgreSQL's, but a file here has it as its name and may hold campaigns. " +
			"Rename the file, and its -wal file if it has one")
	}
	return nil
}
