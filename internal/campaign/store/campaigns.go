package store

import "context"

// A Campaign is a row of campaigns.
type Campaign struct {
	ID, Name string
	Bundle   string // a hash, or ""
	Seq      int64  // of its last entry
	Roster   int64  // counts the changes to its members, name and skin
	Imported int64  // when it was imported, or 0
}

const campaignColumns = `c.id, c.name, c.bundle, c.seq, c.roster, c.imported`

func (c *Campaign) targets(more ...any) []any {
	return append([]any{&c.ID, &c.Name, &c.Bundle, &c.Seq, &c.Roster, &c.Imported}, more...)
}

// GetCampaign finds a campaign by its id.
func GetCampaign(ctx context.Context, from Querier, id string) (c Campaign, found bool, err error) {
	found, err = get(ctx, from, stmt(`SELECT `+campaignColumns+` FROM campaigns c WHERE id = $1`, id), c.targets()...)
	return c, found, err
}

// Campaigns lists them all, oldest first.
func Campaigns(ctx context.Context, from Querier) ([]Campaign, error) {
	var c Campaign
	return list(ctx, from, stmt(`SELECT `+campaignColumns+` FROM campaigns c ORDER BY made, id`), &c, c.targets()...)
}

// AddCampaign stores a campaign with no members and no entries.
func AddCampaign(id, name, bundle string, made int64) Statement {
	return stmt(`INSERT INTO campaigns (id, name, bundle, made, seq, roster, hold) VALUES ($1, $2, $3, $4, 0, 0, 0)`,
		id, name, bundle, made)
}

// RenameCampaign sets its name.
func RenameCampaign(id, name string) Statement {
	return stmt(`UPDATE campaigns SET name = $2 WHERE id = $1`, id, name)
}

// MarkImported sets Imported.
func MarkImported(id string, when int64) Statement {
	return stmt(`UPDATE campaigns SET imported = $2 WHERE id = $1`, id, when)
}

// NextRoster has every server read a campaign's members and skin again.
func NextRoster(campaign string) Statement {
	return stmt(`UPDATE campaigns SET roster = roster + 1 WHERE id = $1`, campaign)
}

// Advance begins every commit to a campaign, and raises its seq for the entries that follow. It conflicts if
// the campaign has another Bundle, Roster or Imported by now, is on hold at this time, or has been erased.
func Advance(c Campaign, now int64, entries int) []Statement {
	// Columns may not be NULL, which is how each condition becomes a conflict.
	advance := stmt(`UPDATE campaigns
		SET seq = CASE WHEN bundle = $2 AND roster = $3 AND imported = $4 AND hold < $5 THEN seq + $6 END WHERE id = $1`,
		c.ID, c.Bundle, c.Roster, c.Imported, now, entries)
	if entries > 0 {
		return []Statement{advance} // an entry takes its seq from the campaign, so it conflicts if there is none
	}
	exists := stmt(`INSERT INTO campaigns (id) SELECT NULL WHERE NOT EXISTS (SELECT 1 FROM campaigns WHERE id = $1)`, c.ID)
	return []Statement{advance, exists}
}

// Hold makes Advance conflict until a time, in Unix milliseconds.
func Hold(campaign string, until int64) Statement {
	return stmt(`UPDATE campaigns SET hold = $2 WHERE id = $1`, campaign, until)
}

// ClaimHold is Hold for a writer that others keep overtaking. It conflicts while the campaign is on hold at this time.
// The writer's own Advance passes if it is given a time later than until.
func ClaimHold(campaign string, now, until int64) Statement {
	return stmt(`UPDATE campaigns SET hold = CASE WHEN hold < $2 THEN CAST($3 AS BIGINT) END WHERE id = $1`,
		campaign, now, until)
}

// ReleaseHold ends the hold that was claimed until a time, and no other.
func ReleaseHold(campaign string, until int64) Statement {
	return stmt(`UPDATE campaigns SET hold = 0 WHERE id = $1 AND hold = $2`, campaign, until)
}

// ChangeBundle is Advance for an upgrade. It ends any hold, and conflicts if there has been an entry since seq.
func ChangeBundle(campaign, bundle string, seq int64, entries int) Statement {
	return stmt(`UPDATE campaigns SET bundle = $2, hold = 0, seq = CASE WHEN seq = $3 THEN seq + $4 END WHERE id = $1`,
		campaign, bundle, seq, entries)
}

// GetBundle finds a bundle's file by its hash.
func GetBundle(ctx context.Context, from Querier, hash string) (data []byte, found bool, err error) {
	found, err = get(ctx, from, stmt(`SELECT data FROM bundles WHERE hash = $1`, hash), &data)
	return data, found, err
}

// KeepBundle stores a bundle, unless the store has it.
func KeepBundle(hash string, data []byte) Statement {
	return stmt(`INSERT INTO bundles (hash, data) VALUES ($1, $2) ON CONFLICT DO NOTHING`, hash, data)
}
