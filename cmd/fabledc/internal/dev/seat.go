package dev

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"fabled.example/fabledc/internal/campaign"
	"fabled.example/fabledc/internal/rulebook"
)

// A seat is one of the table's members, as whom the author may look and play.
type seat string

const (
	gmSeat       seat = "gm"
	ownerSeat    seat = "owner"
	readerSeat   seat = "reader"
	onlookerSeat seat = "onlooker"
)

// seatCookie names the cookie that holds the author's choice, which the page sets.
// A browser sends it to every port of a host, so its name has the port.
func seatCookie(host string) string { return "fabledc-dev-seat-" + (&url.URL{Host: host}).Port() }

// memberID is the same on every stage, and as long as any id.
func (s seat) memberID() string { return string(s) + strings.Repeat("0", len(campaignID)-len(s)) }

type sitter struct {
	seat seat
	name string
	role campaign.Role
}

var sitters = []sitter{
	{gmSeat, "Alpha", campaign.GM},
	{ownerSeat, "Beta", campaign.Player},
	{readerSeat, "Gamma", campaign.Player},
	{onlookerSeat, "Delta", campaign.Player},
}

// seatOf says as whom a request is made.
func seatOf(r *http.Request) seat {
	cookie, err := r.Cookie(seatCookie(r.Host))
	if err == nil && slices.ContainsFunc(sitters, func(s sitter) bool { return s.seat == seat(cookie.Value) }) {
		return seat(cookie.Value)
	}
	return gmSeat
}

// shareBySeat gives a new sheet the owner and the reader that the seats are named for. It leaves
// alone what only a GM creates, which is the GM's at a real table too, and what the other two seats make.
func (s *stage) shareBySeat(ctx context.Context, id string) error {
	gm, err := s.enter(ctx, gmSeat)
	if err != nil {
		return err
	}
	sheet, err := gm.Element(ctx, id)
	if err != nil {
		return err
	}
	owns := func(by seat) bool { return slices.Contains(sheet.Owners, by.memberID()) }
	isOthers := owns(readerSeat) || owns(onlookerSeat)
	if isOthers || len(sheet.Owners) == 0 || s.model.Framework(sheet.Framework).Create == rulebook.CreateGM {
		return nil
	}
	sharing := campaign.Sharing{Readers: &campaign.Readers{Members: []string{readerSeat.memberID()}}}
	if !owns(ownerSeat) {
		sharing.Owners = new(append(slices.Clone(sheet.Owners), ownerSeat.memberID()))
	}
	_, err = gm.Share(ctx, id, sharing)
	return err
}
