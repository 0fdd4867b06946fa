-- A discarded tree is a removed one whose creation was undone, and cannot be restored.
-- While a tree is seen, every member knows it. Players get none of its entries up to the seq in veiled.
ALTER TABLE trees ADD COLUMN discarded BIGINT NOT NULL DEFAULT 0;
ALTER TABLE trees ADD COLUMN seen BIGINT NOT NULL DEFAULT 0;
ALTER TABLE trees ADD COLUMN veiled BIGINT NOT NULL DEFAULT 0;
