-- A removed tree keeps its row, so that it can be restored.
ALTER TABLE trees ADD COLUMN removed BIGINT NOT NULL DEFAULT 0;

-- For an undo, the version of the action that it reverts. The body of each earlier undo ends with that number.
ALTER TABLE entries ADD COLUMN undoes BIGINT;
UPDATE entries SET undoes = CAST(substr(rtrim(body, '}'), length(rtrim(body, '0123456789}')) + 1) AS BIGINT)
  WHERE kind = 'undo';
CREATE INDEX entries_that_undo ON entries (tree, undoes, campaign) WHERE undoes IS NOT NULL;

-- These say who could read a tree at each of its versions.
CREATE INDEX entries_of_access ON entries (tree, campaign, version) WHERE kind = 'access';

-- This finds a reader's lines without passing over those of the trees that they may not read.
CREATE INDEX audiences_of_trees ON audiences (tree, who, campaign, seq);
