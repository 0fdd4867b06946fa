package server

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"fabled.example/fabledc/internal/campaign"
)

// Link is the address, below a server's own, that signs a browser in. The token is in the fragment,
// which a browser sends to nobody: the page posts it to /api/session.
func Link(token string) string { return "/join#" + url.PathEscape(token) }

// tokens returns those that a request holds for a campaign, or for the operator if it is "".
func (s *Server) tokens(r *http.Request, campaign string) []string {
	return s.tokensNamed(r, func(seat string) bool { return seat == campaign || seat == operatorSeat })
}

// tokensNamed takes, of a request's cookies, one for each seat that is wanted.
func (s *Server) tokensNamed(r *http.Request, wanted func(seat string) bool) (tokens []string) {
	if s.options.Tokens != nil {
		return s.options.Tokens(r)
	}
	// A proxy's own Basic credentials leave the cookies in charge.
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return []string{strings.TrimSpace(token)}
	}
	seen := map[string]bool{}
	for _, cookie := range s.tokenCookies(r) {
		if wanted(cookie.seat) && !seen[cookie.seat] {
			tokens = append(tokens, cookie.token)
		}
		seen[cookie.seat] = true
	}
	return tokens
}

type signIn struct {
	Token string `json:"token"`
}

// An identity is all that a request's tokens make it.
type identity struct {
	Operator    bool         `json:"operator"`
	Memberships []membership `json:"memberships"`
}

type membership struct {
	Campaign campaign.Campaign `json:"campaign"`
	Member   *campaign.Member  `json:"member,omitzero" doc:"Missing for one who is only the operator."`
}

func (id *identity) add(c *campaign.Caller) {
	id.Operator = id.Operator || c.Operator
	if c.Member != nil {
		id.Memberships = append(id.Memberships, membership{c.Campaign, c.Member})
	}
}

func (s *Server) routeSessions() {
	route(s, endpoint{id: "signIn", method: "POST", path: "/api/session", open: true, summary: "Keep a token in a cookie"},
		func(c *call, in signIn) (id identity, err error) {
			caller, err := s.service.Enter(c.ctx, "", in.Token)
			if err != nil {
				return id, err
			}
			id.add(caller)
			s.setCookie(c, s.cookieName(cmp.Or(caller.Campaign.ID, operatorSeat)), in.Token)
			return id, nil
		})
	route(s, endpoint{
		id: "signOut", method: "DELETE", path: "/api/session", open: true,
		summary: "Forget this browser's tokens for this server",
	},
		func(c *call, _ none) (none, error) { return none{}, s.signOut(c) })
	route(s, endpoint{
		id: "getIdentity", method: "GET", path: "/api/me", open: true,
		summary: "List what the request's valid tokens make it",
	},
		func(c *call, _ none) (identity, error) { return s.identify(c.r) })
}

// signOut leaves the cookies of the host's other servers.
func (s *Server) signOut(c *call) error {
	for _, cookie := range s.tokenCookies(c.r) {
		if cookie.shared {
			if caller, err := s.holder(c.r, cookie.token); err != nil {
				return err
			} else if caller == nil {
				continue
			}
		}
		s.setCookie(c, cookie.name, "")
	}
	return nil
}

// identify passes over tokens that are no longer valid.
func (s *Server) identify(r *http.Request) (id identity, err error) {
	for _, token := range s.tokensNamed(r, func(string) bool { return true }) {
		if caller, err := s.holder(r, token); err != nil {
			return id, err
		} else if caller != nil {
			id.add(caller)
		}
	}
	return id, nil
}

// holder returns nil for a token that is not valid. That counts against the address, as one request may hold many.
func (s *Server) holder(r *http.Request, token string) (*campaign.Caller, error) {
	caller, err := s.service.Enter(r.Context(), "", token)
	if errors.As(err, new(*campaign.Problem)) {
		return nil, s.chargeAddress(r)
	}
	return caller, err
}
