package campaign

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"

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

// answerID names the caller's key. It depends on their token, so the store alone gives away neither.
func (c *Caller) answerID() string { return hash("key\x00" + c.token + "\x00" + c.Key) }

// answerCipher keeps an answer, which may hold a new member's token, from all who lack the caller's.
func (c *Caller) answerCipher() (cipher.AEAD, error) {
	key := sha256.Sum256([]byte("answer\x00" + c.token + "\x00" + c.Key))
	block, err := aes.NewCipher(key[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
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
	sealer, err := c.answerCipher()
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
	opener, err := c.answerCipher()
	if err != nil {
		return value, true, err
	}
	plain, err := opener.Open(nil, nil, sealed, nil)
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
