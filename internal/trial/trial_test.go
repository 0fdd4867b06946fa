package trial

import (
	"strings"
	"testing"
	"time"
)

func TestATrialGivesUpAtItsLimits(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	hang := func() error {
		<-release
		return nil
	}
	for says, err := range map[string]error{
		"longer than the limit of 1ms": within(time.Millisecond, maxMemory, hang),
		"limit of 0 MiB of memory":     within(time.Minute, 1, hang),
	} {
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("the error is %v, wanted %q", err, says)
		}
	}
}
