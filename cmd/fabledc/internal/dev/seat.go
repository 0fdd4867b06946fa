package dev

import (
	"context"
	"net/http"
	"net/url"
	"slices"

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

// The members' ids, which are the same on every stage.
const (
	gmID       = "gm00000000000000"
	ownerID    = "owner00000000000"
	readerID   = "reader0000000000"
	onlookerID = "onlooker00000000"
)

type sitter struct {
	seat seat
	campaign.Member
}

var sitters = []sitter{
	{gmSeat, campaign.Member{ID: gmID, Name: "Alpha", Role: campaign.GM}},
	{ownerSeat, campaign.Member{ID: ownerID, Name: "Beta", Role: campaign.Player}},
	{readerSeat, campaign.Member{ID: readerID, Name: "Gamma", Role: campaign.Player}},
	{onlookerSeat, campaign.Member{ID: onlookerID, Name: "Delta", Role: campaign.Player}},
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
	isOthers := slices.Contains(sheet.Owners, readerID) || slices.Contains(sheet.Owners, onlookerID)
	if isOthers || len(sheet.Owners) == 0 || s.model.Framework(sheet.Framework).Create == rulebook.CreateGM {
		return nil
	}
	sharing := campaign.Sharing{Readers: &campaign.Readers{Members: []string{readerID}}}
	if !slices.Contains(sheet.Owners, ownerID) {
		sharing.Owners = new(append(slices.Clone(sheet.Owners), ownerID))
	}
	_, err = gm.Share(ctx, id, sharing)
	return err
}
