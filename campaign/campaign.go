// Package campaign runs campaigns on a durable ledger, for a Go program that hosts them.
//
// [Open] gives a [Service], which package server turns into an http.Handler. To act without HTTP,
// Service.Enter turns a token into a [Caller], whose methods CreateCampaign, Invite, Create, Act and Log
// are as the example shows. Their other methods serve package server, and may change in any release.
package campaign

import (
	"context"

	"fabled.example/fabledc/internal/campaign"
)

// Memory is the address of a store that lasts until it is closed.
const Memory = campaign.Memory

// The roles.
const (
	GM     = campaign.GM
	Player = campaign.Player
)

type (
	// Options say how to run campaigns: their Store, and if need be a Bundle, an OperatorToken, a Trial and a Log.
	Options = campaign.Options
	// A Service runs the campaigns of one store, until its Close. It is safe for concurrent use.
	Service = campaign.Service
	// A Caller is someone whose token has just been checked, for the length of one request.
	Caller = campaign.Caller
	// A Problem is the error for a request that was turned down, in words that its caller may read.
	Problem = campaign.Problem

	// A Campaign is one group's game, pinned to a bundle.
	Campaign = campaign.Campaign
	// A Member is one person's place in one campaign.
	Member = campaign.Member
	// A Role says what a member may do.
	Role = campaign.Role
	// An Invitation is a new member with their Token, which is never shown again.
	Invitation = campaign.Invitation

	// A Creation asks for a new element.
	Creation = campaign.Creation
	// Readers are those that an element is shared with.
	Readers = campaign.Readers
	// An Element is a character, an item or another thing, with its current values.
	Element = campaign.Element
	// A Sheet is an element, with what it shares with its whole tree.
	Sheet = campaign.Sheet
	// Arguments are what an action is asked with.
	Arguments = campaign.Arguments
	// An Outcome is what an action left behind.
	Outcome = campaign.Outcome

	// A Window picks a page of the log.
	Window = campaign.Window
	// A Line is one entry as the table's log shows it.
	Line = campaign.Line
)

// Open opens the store, creating it and bringing its schema up to date as needed.
func Open(ctx context.Context, options Options) (*Service, error) { return campaign.Open(ctx, options) }
