package campaign

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"net/http"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/internal/campaign/store"
)

// An answer is what a request with an Idempotency-Key was first told, and what it takes to be told again.
// Of a sheet in it only the id counts: a repeat is shown the sheet as it is then.
type answer[T any] struct {
	Tree    string   `json:"tree,omitempty"`
	Need    right    `json:"need,omitzero"`
	Problem *Problem `json:"problem,omitzero"`
	Value   T        `json:"value"`
}

// answerID names the caller's key. A member's goes by their id, so that it outlasts their token. The operator has no id.
func (c *Caller) answerID() string {
	owner := c.token
	if c.Member != nil {
		owner = c.Member.ID
	}
	return Hash("key\x00" + owner + "\x00" + c.Key)
}

// answerCipher keeps an answer, which may hold a new member's token, from all who lack the secret.
func (c *Caller) answerCipher(secret string) (cipher.AEAD, error) {
	key := sha256.Sum256([]byte("answer\x00" + secret + "\x00" + c.Key))
	block, err := aes.NewCipher(key[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// unseal decodes a stored answer. It gives a *Problem if that was sealed under an earlier token.
func (c *Caller) unseal(sealed []byte, into any) error {
	for _, secret := range []string{"", c.token} {
		opener, err := c.answerCipher(secret)
		if err != nil {
			return err
		}
		if plain, err := opener.Open(nil, nil, sealed, nil); err == nil {
			return json.Unmarshal(plain, into)
		}
	}
	return Problemf(http.StatusConflict, "done-already",
		"This was done already, and its answer could be read only with your earlier token. Nothing was changed.")
}

// remember has the answer commit with its effect. A key that has been used makes that conflict.
func (ch *change) remember(value any, problem *Problem) error {
	c := ch.caller
	first := answer[any]{Need: ch.need, Problem: problem, Value: abridged(value)}
	if ch.tree != nil {
		first.Tree = ch.tree.id
	}
	plain, err := json.Marshal(first)
	if err != nil {
		return err
	}
	// What play is told is in the ledger anyway, and so stays readable under a member's next token.
	secret := c.token
	if ch.record != nil && ch.record.Kind != KindNotice {
		secret = ""
	}
	sealer, err := c.answerCipher(secret)
	if err != nil {
		return err
	}
	row := store.Answer{ID: c.answerID(), Request: Hash(string(c.Request)), Sealed: sealer.Seal(nil, nil, plain, nil)}
	ch.Add(store.AddAnswer(c.Campaign.ID, row, c.service.now()))
	return nil
}

// sheetIn returns the sheet that an answer holds, or nil.
func sheetIn(value any) *Sheet {
	if outcome, ok := value.(Outcome); ok {
		return outcome.Element
	}
	sheet, _ := value.(*Sheet)
	return sheet
}

// abridged is an answer with only the id of its sheet, so that what is stored does not grow with the sheet.
func abridged(value any) any {
	sheet := sheetIn(value)
	if sheet == nil {
		return value
	}
	stub := map[string]string{"id": sheet.ID}
	if _, ok := value.(Outcome); ok {
		return map[string]any{"element": stub}
	}
	return stub
}

// firstAnswer returns what the caller's key was answered, if it has been used.
func firstAnswer[T any](ctx context.Context, c *Caller) (value T, found bool, err error) {
	row, found, err := store.GetAnswer(ctx, c.service.store, c.answerID())
	switch {
	case err != nil || !found:
		return value, false, err
	case row.Request == "":
		return value, true, Problemf(http.StatusConflict, "cancelled",
			"This Idempotency-Key has been cancelled, so nothing was changed.")
	case row.Request != Hash(string(c.Request)):
		p := BadInput("Idempotency-Key",
			"This Idempotency-Key was first used with another path or body. Give each request its own.")
		p.Code = "key-reused"
		return value, true, p
	}
	var first answer[T]
	if err := c.unseal(row.Sealed, &first); err != nil {
		return value, true, err
	}
	if first.Tree != "" {
		if _, err := c.storedTree(ctx, first.Tree, first.Need); err != nil {
			return value, true, err
		}
	}
	if first.Problem != nil {
		return value, true, first.Problem
	}
	if sheet := sheetIn(first.Value); sheet != nil {
		if err := c.bringUpToDate(ctx, sheet, first.Need); err != nil {
			return value, true, err
		}
	}
	return first.Value, true, nil
}

// bringUpToDate replaces a sheet with what the caller may see of it now.
// It restores a copy of its own, as the caller may or may not hold the tree's lock.
func (c *Caller) bringUpToDate(ctx context.Context, sheet *Sheet, need right) error {
	root, id, _ := SplitElementID(sheet.ID)
	t, err := c.service.loadTree(ctx, c.Campaign.ID, root, nil)
	if err != nil {
		return err
	} else if t == nil || t.check(c.Member, need) != nil {
		return NotFound("element")
	}
	if err := c.restore(ctx, t); err != nil {
		return err
	}
	now, err := c.sheet(ctx, t, id)
	if err == nil {
		*sheet = *now
	}
	return err
}

// forgetAnswers removes the old ones in small commits, having found them without holding up any writer.
func (s *Service) forgetAnswers(ctx context.Context) error {
	for ctx.Err() == nil {
		old, err := store.AnswersBefore(ctx, s.store, s.now()-answerLifetime.Milliseconds(), forgetBatch)
		if err != nil || old == nil {
			return err
		}
		var removals store.Batch
		for _, id := range old {
			removals.Add(store.ForgetAnswer(id))
		}
		if err := s.store.Commit("", removals...); err != nil {
			return err
		}
	}
	return nil
}
