//go:build !unix

package pgtest

import (
	"fmt"
	"os/exec"
)

func asOrdinaryUser(string, ...*exec.Cmd) error {
	return fmt.Errorf("a throw-away server needs a Unix shell, so in effect %w", ErrNotInstalled)
}
