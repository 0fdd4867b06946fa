package campaign

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"net/http"

	"github.com/go-json-experiment/json"

	"fabled.example/fabledc/campaign/internal/store"
)

// An answer is what a request with an Idempotency-Key was first told, and what it takes to be told again.
type answer[T any] struct {
	Tree    string   `json:"tree,omitempty"`
	Need    right    `json:"need,omitzero"`
	Problem *Problem `json:"problem,omitzero"`
	Value   T        `json:"value"`
}

// answerID names the caller's key. A member's outlasts their token, and an operator's is told from other stores' by it.
func (c *Caller) answerID() string {
	owner := c.token
	if c.Member != nil {
		owner = c.Member.ID
	}
	return hash("key\x00" + owner + "\x00" + c.Key)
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

func (c *Caller) unseal(sealed []byte) ([]byte, error) {
	for _, secret := range []string{"", c.token} {
		opener, err := c.answerCipher(secret)
		if err != nil {
			return nil, err
		}
		if plain, err := opener.Open(nil, nil, sealed, nil); err == nil {
			return plain, nil
		}
	}
	return nil, Problemf(http.StatusConflict, "done-already",
		"This was done already, and its answer could be read only with your earlier token. Nothing was changed.")
}

// remember has the answer commit with its effect. A key that has been used makes that conflict.
func (ch *change) remember(value any, problem *Problem) error {
	c := ch.caller
	first := answer[any]{Need: ch.need, Problem: problem, Value: value}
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
	ch.exec(store.SQL(`INSERT INTO answers (campaign, id, request, made, answer) VALUES ($1, $2, $3, $4, $5)`,
		c.Campaign.ID, c.answerID(), hash(string(c.Request)), c.service.now(), sealer.Seal(nil, nil, plain, nil)))
	return nil
}

// firstAnswer returns what the caller's key was answered, if it has been used.
func firstAnswer[T any](ctx context.Context, c *Caller) (value T, found bool, err error) {
	var request string
	var sealed []byte
	query := store.SQL(`SELECT request, answer FROM answers WHERE id = $1`, c.answerID())
	if found, err = store.Get(ctx, c.service.store, query, &request, &sealed); err != nil || !found {
		return value, false, err
	}
	if request != hash(string(c.Request)) {
		p := BadInput("Idempotency-Key", "This Idempotency-Key was first used with another path or body. Give each request its own.")
		p.Code = "key-reused"
		return value, true, p
	}
	plain, err := c.unseal(sealed)
	if err != nil {
		return value, true, err
	}
	var first answer[T]
	if err := json.Unmarshal(plain, &first); err != nil {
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
	return first.Value, true, nil
}

// forgetAnswers removes the old ones in small commits, having found them without holding up any writer.
func (s *Service) forgetAnswers(ctx context.Context) error {
	for ctx.Err() == nil {
		var id string
		var removals []store.Statement
		old := store.SQL(`SELECT id FROM answers WHERE made < $1 LIMIT $2`, s.now()-answerLifetime.Milliseconds(), forgetBatch)
		err := s.store.Each(ctx, old, []any{&id}, func() error {
			removals = append(removals, store.SQL(`DELETE FROM answers WHERE id = $1`, id))
			return nil
		})
		if err == nil && removals != nil {
			err = s.store.Commit("", removals...)
		}
		if err != nil || len(removals) < forgetBatch {
			return err
		}
	}
	return nil
}
