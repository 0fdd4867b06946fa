//go:build unix

package pgtest

import (
	"errors"
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"syscall"
)

// asOrdinaryUser has commands run in a folder, and under root as nobody, since PostgreSQL refuses root.
func asOrdinaryUser(dir string, commands ...*exec.Cmd) error {
	for _, command := range commands {
		command.Dir = dir
	}
	if os.Geteuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return err
	}
	uid, uidErr := strconv.Atoi(nobody.Uid)
	gid, gidErr := strconv.Atoi(nobody.Gid)
	for _, command := range commands {
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}
	}
	return errors.Join(uidErr, gidErr, os.Chown(dir, uid, gid))
}
