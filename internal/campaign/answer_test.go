package campaign

import (
	"fmt"
	"testing"
	"time"
)

func TestOnlyOldAnswersAreForgotten(t *testing.T) {
	now := time.Now()
	s, err := Open(t.Context(), Options{Store: Memory, OperatorToken: "op", Now: func() time.Time { return now }})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	create := func(key string) string {
		c, err := s.Enter(t.Context(), "", "op")
		if err != nil {
			t.Fatal(err)
		}
		c.Key = key
		made, err := c.CreateCampaign(t.Context(), "Crypt")
		if err != nil {
			t.Fatal(err)
		}
		return made.ID
	}
	old := map[string]string{}
	for i := range forgetBatch + 1 {
		old[fmt.Sprint(i)] = create(fmt.Sprint(i))
	}
	now = now.Add(answerLifetime)
	recent := create("recent")
	now = now.Add(time.Second)
	if err := s.forgetAnswers(t.Context()); err != nil {
		t.Fatal(err)
	}
	if create("recent") != recent {
		t.Error("a recent answer was forgotten")
	}
	for key, first := range old {
		if create(key) == first {
			t.Errorf("the old answer to %s was kept", key)
		}
	}
}
