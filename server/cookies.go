package server

import (
	"encoding/base64"
	"net/http"
	"strings"
)

// A browser has one cookie for the operator's token, and one for each campaign. It sends them to every port
// of a host, so each is named for its store too: fabled-STORE_operator, or fabled-STORE_CAMPAIGN.
const (
	operatorSeat = "operator"
	// sharedPrefix begins the cookies that 0.1 set, which may be of any store. They are read, and never set.
	sharedPrefix = "fabled_"

	cookieLifetime = 400 * 24 * 60 * 60 // seconds; browsers allow no more
	maxCookies     = 180                // as many as a browser keeps for one site
)

// A tokenCookie is one of a request's cookies.
type tokenCookie struct {
	name   string
	seat   string // a campaign's id, or operatorSeat
	token  string
	shared bool // its name does not say which store it is for
}

func (s *Server) cookieName(seat string) string { return "fabled-" + s.service.StoreID() + "_" + seat }

// tokenCookies lists those that may be for this store, with the ones that are named for it first.
func (s *Server) tokenCookies(r *http.Request) (found []tokenCookie) {
	cookies := r.Cookies()
	for _, prefix := range []string{s.cookieName(""), sharedPrefix} {
		for _, cookie := range cookies {
			seat, ours := strings.CutPrefix(cookie.Name, prefix)
			if !ours || len(found) == maxCookies {
				continue
			}
			if token, err := base64.RawURLEncoding.DecodeString(cookie.Value); err == nil {
				found = append(found, tokenCookie{cookie.Name, seat, string(token), prefix == sharedPrefix})
			}
		}
	}
	return found
}

// setCookie stores a token, or removes the cookie if it is "".
func (s *Server) setCookie(c *call, name, token string) {
	cookie := &http.Cookie{
		Name:     name,
		Value:    base64.RawURLEncoding.EncodeToString([]byte(token)),
		Path:     "/",
		MaxAge:   cookieLifetime,
		HttpOnly: true,
		SameSite: http.SameSiteLaxMode,
		Secure:   s.isSecure(c.r),
	}
	if token == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(c.w, cookie)
}
