-- by_operator is 1 if the keeper also held the operator's token, 0 if not, and NULL in rows from before this step.
ALTER TABLE score_tiles ADD COLUMN by_operator BIGINT;
ALTER TABLE score_games ADD COLUMN by_operator BIGINT;
