-- The rolls that a member has open for a Framework's constructor, as JSON. version counts the changes to the row.
CREATE TABLE rolls (
  campaign  TEXT NOT NULL,
  member    TEXT NOT NULL,
  framework TEXT NOT NULL,
  version   BIGINT NOT NULL,
  unspent   TEXT NOT NULL,
  PRIMARY KEY (campaign, member, framework)
);
