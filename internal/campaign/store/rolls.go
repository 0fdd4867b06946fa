package store

import "context"

// Rolls is a row of rolls. One that is not stored yet has the Version 0.
type Rolls struct {
	Campaign, Member, Framework string
	Version                     int64
	Unspent                     string
}

// GetRolls finds those that a member has open for a Framework's constructor.
func GetRolls(ctx context.Context, from Querier, campaign, member, framework string) (Rolls, error) {
	r := Rolls{Campaign: campaign, Member: member, Framework: framework, Unspent: "{}"}
	query := stmt(`SELECT version, unspent FROM rolls WHERE campaign = $1 AND member = $2 AND framework = $3`,
		campaign, member, framework)
	_, err := get(ctx, from, query, &r.Version, &r.Unspent)
	return r, err
}

// SaveRolls stores the row under the next version. It conflicts if the row has changed since it was read.
func SaveRolls(r Rolls) Statement {
	text := `UPDATE rolls SET version = CASE WHEN version = $4 THEN version + 1 END, unspent = $5
		WHERE campaign = $1 AND member = $2 AND framework = $3`
	if r.Version == 0 {
		text = `INSERT INTO rolls (campaign, member, framework, version, unspent)
			VALUES ($1, $2, $3, CAST($4 AS BIGINT) + 1, $5)`
	}
	return stmt(text, r.Campaign, r.Member, r.Framework, r.Version, r.Unspent)
}
