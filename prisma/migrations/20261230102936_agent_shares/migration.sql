-- A message lasts only as long as the worker that waits for it, and its job is given out again.
DELETE FROM "agent_messages";

ALTER TABLE "agent_messages" ADD COLUMN "party_id" UUID NOT NULL;

CREATE INDEX "agent_messages_party_id_idx" ON "agent_messages"("party_id");
