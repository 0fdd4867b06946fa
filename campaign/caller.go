package campaign

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"net/http"

	"fabled.example/fabledc/campaign/internal/store"
)

// A Caller is someone whose token has just been checked, for the length of one request.
type Caller struct {
	Campaign Campaign // empty for the operator outside any campaign
	Member   *Member  // nil for one who is only the operator
	Operator bool

	// Key, if set, makes a write happen once: a repeat gets the first answer.
	// Request is all that the write was asked with, which a repeat must match.
	Key     string
	Request []byte

	service *Service
	tokens  []string
	token   string // the member's, or else the operator's
	roster  *roster
	words   words
	seq     int64 // of the campaign's last entry when the token was checked

	presumed bool // the token has not been checked for this request
}

func newToken() string { return rand.Text() + rand.Text() }

// hash needs no salt or stretching for tokens, which are too random to guess.
func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// Enter finds who holds the tokens, which may be the operator's and one member's.
// If campaign is empty, it is that of the member.
func (s *Service) Enter(ctx context.Context, campaign string, tokens ...string) (*Caller, error) {
	c := &Caller{service: s, tokens: tokens}
	return c, c.enter(ctx, campaign)
}

// reenter checks the tokens again. They must still make the caller all that they did.
func (c *Caller) reenter(ctx context.Context) error {
	id, operator := c.ID(), c.Operator
	err := c.enter(ctx, c.Campaign.ID)
	if err == nil && (c.ID() != id || c.Operator != operator) {
		return unauthorized()
	}
	return err
}

func unauthorized() *Problem {
	return Problemf(http.StatusUnauthorized, "unauthorized", "This needs a valid token. Open your invite link again, or ask for a new one.")
}

func (c *Caller) enter(ctx context.Context, campaign string) error {
	c.Member, c.Operator, c.presumed = nil, false, false
	known := false
	for _, token := range c.tokens {
		found, err := c.enterAsMember(ctx, campaign, token)
		if err == nil && !found {
			found, err = c.enterAsOperator(ctx, token)
		}
		if err != nil {
			return err
		}
		known = known || found
	}
	switch {
	case !known:
		return unauthorized()
	case c.Member != nil || c.Operator && campaign == "":
		return nil
	case !c.Operator || !isID(campaign):
		return NotFound("campaign")
	}
	var revision int64
	query := store.SQL(`SELECT id, name, bundle, seq, roster FROM campaigns WHERE id = $1`, campaign)
	found, err := store.Get(ctx, c.service.store, query, &c.Campaign.ID, &c.Campaign.Name, &c.Campaign.Bundle, &c.seq, &revision)
	if err != nil {
		return err
	} else if !found {
		return NotFound("campaign")
	}
	c.roster, err = c.service.roster(ctx, campaign, revision)
	return err
}

// enterAsMember reports whether the token is that of a member of any campaign.
func (c *Caller) enterAsMember(ctx context.Context, campaign, token string) (bool, error) {
	var id string
	var of Campaign
	var seq, revision int64
	hashed := hash(token)
	query := store.SQL(`SELECT m.id, c.id, c.name, c.bundle, c.seq, c.roster
		FROM members m JOIN campaigns c ON c.id = m.campaign WHERE m.token = $1 AND m.revoked = 0`, hashed)
	found, err := store.Get(ctx, c.service.store, query, &id, &of.ID, &of.Name, &of.Bundle, &seq, &revision)
	if !found {
		c.service.seats.drop(hashed)
	}
	if err != nil || !found || campaign != "" && campaign != of.ID {
		return found, err
	}
	if c.roster, err = c.service.roster(ctx, of.ID, revision); err != nil {
		return false, err
	}
	c.Campaign, c.Member, c.token, c.seq = of, c.roster.byID[id], token, seq
	c.service.seats.put(hashed, seat{of, id, revision}, 1)
	return c.Member != nil, nil
}

func (c *Caller) enterAsOperator(ctx context.Context, token string) (found bool, err error) {
	if given := c.service.options.OperatorToken; given != "" {
		found = subtle.ConstantTimeCompare([]byte(hash(given)), []byte(hash(token))) == 1
	} else {
		query := store.SQL(`SELECT name FROM settings WHERE name = 'operator' AND value = $1`, hash(token))
		found, err = store.Get(ctx, c.service.store, query, new(string))
	}
	if c.Operator = c.Operator || found; found && c.Member == nil {
		c.token = token
	}
	return found, err
}

// MakeOperatorToken gives the store an operator's token and returns it; only its hash is kept.
// If the store has one already, it returns "", unless replace says to revoke that one.
func (s *Service) MakeOperatorToken(replace bool) (string, error) {
	token := newToken()
	text := `INSERT INTO settings (name, value) VALUES ('operator', $1)`
	if replace {
		text += ` ON CONFLICT (name) DO UPDATE SET value = $1`
	}
	err := s.store.Commit("", store.SQL(text, hash(token)))
	if errors.Is(err, store.ErrConflict) {
		return "", nil
	}
	return token, err
}

// ID tells one caller from another: it is the member's id, or "operator".
func (c *Caller) ID() string {
	if c.Member == nil {
		return "operator"
	}
	return c.Member.ID
}

func (c *Caller) isGM() bool { return c.Member != nil && c.Member.Role == GM }

func (c *Caller) mustBeMember() error {
	if c.Member == nil {
		return forbidden("Only a member of the campaign may do this. The operator may invite one.")
	}
	return nil
}

func (c *Caller) mustManage() error {
	if !c.Operator && !c.isGM() {
		return forbidden("Only a GM or the operator may do this.")
	}
	return nil
}

func (c *Caller) mustOperate() error {
	if !c.Operator {
		return forbidden("Only the operator may do this.")
	}
	return nil
}
