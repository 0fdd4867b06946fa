package campaign

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"net/http"

	"fabled.example/fabledc/internal/campaign/store"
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

	presumed bool // the token was found in a cached roster, and the store has yet to bear that out
}

// NewToken makes a secret that cannot be guessed.
func NewToken() string { return rand.Text() + rand.Text() }

// Hash is what the store keeps of a token. It needs no salt or stretching, as tokens are too random to guess.
func Hash(text string) string {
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
	if err == nil {
		c.followUpgrade(ctx, c.Campaign.Bundle)
	}
	return err
}

func unauthorized() *Problem {
	return Problemf(http.StatusUnauthorized, "unauthorized",
		"This needs a valid token. Open your invite link again, or ask for a new one.")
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
	case !c.Operator || !IsID(campaign):
		return NotFound("campaign")
	}
	row, err := Stored(ctx, c.service.store, campaign)
	if err != nil {
		return err
	}
	return c.enterCampaign(ctx, row)
}

func (c *Caller) enterCampaign(ctx context.Context, row store.Campaign) (err error) {
	c.Campaign, c.seq = campaignOf(row), row.Seq
	c.roster, err = c.service.roster(ctx, row)
	return err
}

// enterAsMember reports whether the token is that of a member of any campaign.
func (c *Caller) enterAsMember(ctx context.Context, campaign, token string) (bool, error) {
	id, of, err := store.MemberWithToken(ctx, c.service.store, Hash(token))
	if err != nil || id == "" {
		return false, err
	}
	if campaign != "" && campaign != of.ID {
		return true, nil
	}
	if err := c.enterCampaign(ctx, of); err != nil {
		return false, err
	}
	c.Member, c.token = c.roster.byID[id], token
	return c.Member != nil, nil
}

// enterAsOperator reports whether the token is the operator's.
func (c *Caller) enterAsOperator(ctx context.Context, token string) (bool, error) {
	wanted, err := c.service.operatorHash(ctx)
	if err != nil || subtle.ConstantTimeCompare([]byte(wanted), []byte(Hash(token))) != 1 {
		return false, err
	}
	c.Operator = true
	if c.Member == nil {
		c.token = token
	}
	return true, nil
}

func (s *Service) operatorHash(ctx context.Context) (string, error) {
	if given := s.options.OperatorToken; given != "" {
		return Hash(given), nil
	}
	return store.OperatorToken.Get(ctx, s.store)
}

// MakeOperatorToken gives the store an operator's token and returns it; only its hash is kept.
// If the store has one already, it returns "", unless replace says to revoke that one.
func (s *Service) MakeOperatorToken(replace bool) (string, error) {
	token := NewToken()
	keep := store.OperatorToken.Add
	if replace {
		keep = store.OperatorToken.Set
	}
	err := s.store.Commit("", keep(Hash(token)))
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

// MustOperate fails unless the caller is the operator.
func (c *Caller) MustOperate() error {
	if !c.Operator {
		return forbidden("Only the operator may do this.")
	}
	return nil
}
