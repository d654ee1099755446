ALTER TABLE "events" ADD COLUMN "feed_position" BIGINT;

-- The feed starts with the history that there is. Events still in the outbox get their positions as they leave it.
UPDATE events e SET feed_position = numbered.place
FROM (SELECT tenant_id, id, row_number() OVER (PARTITION BY tenant_id ORDER BY id) AS place FROM events WHERE is_dispatched) numbered
WHERE e.tenant_id = numbered.tenant_id AND e.id = numbered.id;

CREATE INDEX "events_feed_idx" ON "events"("tenant_id", "feed_position") WHERE (feed_position IS NOT NULL);
