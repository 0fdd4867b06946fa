package server

import (
	"encoding/base64"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"fabled.example/fabledc/campaign"
)

// A browser has one cookie for the operator's token, and one for each campaign, named by its id.
const (
	cookiePrefix   = "fabled_"
	operatorCookie = "operator"
	cookieLifetime = 400 * 24 * 60 * 60 // seconds; browsers allow no more
	maxCookies     = 180                // as many as a browser keeps for one site
)

// Link is the address, below a server's own, that signs a browser in. The token is in the fragment,
// which a browser sends to nobody: the page posts it to /api/session.
func Link(token string) string { return "/join#" + url.PathEscape(token) }

// tokens returns those that a request holds for a campaign, or for the operator if it is "".
func (s *Server) tokens(r *http.Request, campaign string) []string {
	return s.tokensNamed(r, func(name string) bool { return name == campaign || name == operatorCookie })
}

func (s *Server) tokensNamed(r *http.Request, wanted func(cookie string) bool) (tokens []string) {
	if s.options.Tokens != nil {
		return s.options.Tokens(r)
	}
	// A proxy's own Basic credentials leave the cookies in charge.
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return []string{strings.TrimSpace(token)}
	}
	for _, cookie := range r.Cookies() {
		name, ours := strings.CutPrefix(cookie.Name, cookiePrefix)
		if token, err := base64.RawURLEncoding.DecodeString(cookie.Value); err == nil && ours && wanted(name) && len(tokens) < maxCookies {
			tokens = append(tokens, string(token))
		}
	}
	return tokens
}

// setCookie stores a token, or removes the cookie if it is "".
func (c *call) setCookie(name, token string) {
	cookie := &http.Cookie{
		Name: cookiePrefix + name, Value: base64.RawURLEncoding.EncodeToString([]byte(token)), Path: "/", MaxAge: cookieLifetime,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: c.r.TLS != nil || c.r.Header.Get("X-Forwarded-Proto") == "https",
	}
	if token == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(c.w, cookie)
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
	if id.Operator = id.Operator || c.Operator; c.Member != nil {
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
			if id.add(caller); caller.Operator {
				c.setCookie(operatorCookie, in.Token)
			} else {
				c.setCookie(caller.Campaign.ID, in.Token)
			}
			return id, nil
		})
	route(s, endpoint{id: "signOut", method: "DELETE", path: "/api/session", open: true, summary: "Forget every token of this browser"},
		func(c *call, _ none) (none, error) {
			for _, cookie := range c.r.Cookies() {
				if name, ours := strings.CutPrefix(cookie.Name, cookiePrefix); ours {
					c.setCookie(name, "")
				}
			}
			return none{}, nil
		})
	route(s, endpoint{id: "getIdentity", method: "GET", path: "/api/me", open: true, summary: "List what the request's valid tokens make it"},
		func(c *call, _ none) (identity, error) { return s.identify(c.r) })
}

// identify passes over tokens that are no longer valid.
func (s *Server) identify(r *http.Request) (id identity, err error) {
	for _, token := range s.tokensNamed(r, func(string) bool { return true }) {
		if caller, err := s.service.Enter(r.Context(), "", token); err == nil {
			id.add(caller)
		} else if !errors.As(err, new(*campaign.Problem)) {
			return id, err
		}
	}
	return id, nil
}
