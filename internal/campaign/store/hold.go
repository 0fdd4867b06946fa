package store

// ClaimHold is Hold for a writer that others keep overtaking. It conflicts while the campaign is on hold at this time.
// The writer's own Advance passes if it is given a time later than until.
func ClaimHold(campaign string, now, until int64) Statement {
	return stmt(`UPDATE campaigns SET hold = CASE WHEN hold < $2 THEN CAST($3 AS BIGINT) END WHERE id = $1`, campaign, now, until)
}

// ReleaseHold ends the hold that was claimed until a time, and no other.
func ReleaseHold(campaign string, until int64) Statement {
	return stmt(`UPDATE campaigns SET hold = 0 WHERE id = $1 AND hold = $2`, campaign, until)
}
