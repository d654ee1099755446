-- DropIndex
DROP INDEX "assets_tenant_id_root_asset_id_idx";

-- AlterTable
ALTER TABLE "issue_tallies" ADD COLUMN     "on_cidr" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "on_cloud" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "on_domain" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "on_email" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "on_ipv4" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "on_ipv6" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "on_organization" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "on_port" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "on_ssl" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "tasks" ADD COLUMN     "missed_at" TIMESTAMPTZ(3);

-- CreateIndex
CREATE INDEX "asset_tallies_tenant_id_count_asset_id_idx" ON "asset_tallies"("tenant_id", "count", "asset_id");

-- CreateIndex
CREATE INDEX "assets_tenant_id_root_asset_id_created_at_idx" ON "assets"("tenant_id", "root_asset_id", "created_at");

-- CreateIndex
CREATE INDEX "assets_roots_idx" ON "assets"("tenant_id") WHERE (is_root);

-- CreateIndex
CREATE INDEX "assets_tagged_idx" ON "assets"("tenant_id") WHERE (tags <> '{}'::text[]);

-- CreateIndex
CREATE INDEX "observations_not_asked_idx" ON "observations"("tenant_id", "task_id") WHERE ((data -> 'notAsked'::text) IS NOT NULL);

-- CreateIndex
CREATE INDEX "tasks_with_gaps_idx" ON "tasks"("tenant_id") WHERE (((outcome IS NULL) OR (outcome = 'failed'::task_outcome) OR (outcome = 'refused'::task_outcome) OR (problem IS NOT NULL) OR (unchecked IS NOT NULL) OR (observed_at < missed_at)) IS TRUE);

-- CreateIndex
CREATE INDEX "assets_set_aside_idx" ON "assets"("tenant_id") WHERE (((standing <> 'inventory'::standing) OR is_false_positive OR (NOT is_exposed)) IS TRUE);

-- AlterTable
ALTER TABLE "events" DROP CONSTRAINT "events_pkey", ADD CONSTRAINT "events_pkey" PRIMARY KEY ("tenant_id", "id");

-- DropIndex
DROP INDEX "events_tenant_id_id_idx";

-- Under row-level security Postgres cannot tell how rare these are from the columns, and would pass over their indexes.
CREATE STATISTICS assets_set_aside ON (standing <> 'inventory' OR is_false_positive OR NOT is_exposed) FROM assets;
CREATE STATISTICS tasks_with_gaps ON (
  outcome IS NULL OR outcome = 'failed' OR outcome = 'refused' OR problem IS NOT NULL OR unchecked IS NOT NULL OR observed_at < missed_at
) FROM tasks;

-- Marks the tasks of these assets that nothing has observed since a scan began. A task that is still marked is not written again.
CREATE PROCEDURE mark_missed_tasks(tenant uuid, asset_ids uuid[], began timestamptz) LANGUAGE plpgsql AS $f$
BEGIN
  IF began IS NULL OR cardinality(asset_ids) = 0 THEN RETURN; END IF;
  EXECUTE $$
    UPDATE tasks SET missed_at = $3
    WHERE tenant_id = $1 AND asset_id = ANY($2) AND (observed_at >= $3) IS NOT TRUE AND (missed_at IS NULL OR missed_at <= observed_at)$$
  USING tenant, asset_ids, began;
END $f$;

CREATE FUNCTION mark_tasks_missed_by_scan() RETURNS trigger LANGUAGE plpgsql AS $f$
DECLARE
  asset_ids uuid[] := ARRAY(SELECT id FROM assets WHERE tenant_id = NEW.tenant_id AND root_asset_id = NEW.root_asset_id);
BEGIN
  CALL mark_missed_tasks(NEW.tenant_id, asset_ids, NEW.started_at);
  RETURN NULL;
END $f$;

CREATE TRIGGER mark_missed AFTER INSERT OR UPDATE OF state, started_at ON scans
  FOR EACH ROW WHEN (NEW.state = 'completed') EXECUTE FUNCTION mark_tasks_missed_by_scan();

-- `changes` now has the asset's `type` as well.
CREATE OR REPLACE FUNCTION tally_statement(changes text) RETURNS text LANGUAGE sql IMMUTABLE AS $f$
  SELECT format($$
    INSERT INTO issue_tallies AS t (tenant_id, digest, root_asset_id, definition_id, product, version, fixed_in, status, score, is_kev,
                                    confidence, count, first_found_at,
                                    on_domain, on_ipv4, on_ipv6, on_port, on_ssl, on_cidr, on_email, on_cloud, on_organization)
    SELECT tenant_id, md5(ROW(root_asset_id, definition_id, product, version, fixed_in, status, float8send(score), is_kev, confidence)::text)::uuid,
           root_asset_id, definition_id, product, version, fixed_in, status, score, is_kev, confidence, sum(count), min(created_at),
           sum(CASE type WHEN 'domain' THEN count ELSE 0 END), sum(CASE type WHEN 'ipv4' THEN count ELSE 0 END),
           sum(CASE type WHEN 'ipv6' THEN count ELSE 0 END), sum(CASE type WHEN 'port' THEN count ELSE 0 END),
           sum(CASE type WHEN 'ssl' THEN count ELSE 0 END), sum(CASE type WHEN 'cidr' THEN count ELSE 0 END),
           sum(CASE type WHEN 'email' THEN count ELSE 0 END), sum(CASE type WHEN 'cloud' THEN count ELSE 0 END),
           sum(CASE type WHEN 'organization' THEN count ELSE 0 END)
    FROM (%s) changes GROUP BY tenant_id, root_asset_id, definition_id, product, version, fixed_in, status, score, is_kev, confidence
    ON CONFLICT (tenant_id, digest) DO UPDATE
    SET count = t.count + excluded.count, first_found_at = least(t.first_found_at, excluded.first_found_at),
        on_domain = t.on_domain + excluded.on_domain, on_ipv4 = t.on_ipv4 + excluded.on_ipv4,
        on_ipv6 = t.on_ipv6 + excluded.on_ipv6, on_port = t.on_port + excluded.on_port,
        on_ssl = t.on_ssl + excluded.on_ssl, on_cidr = t.on_cidr + excluded.on_cidr,
        on_email = t.on_email + excluded.on_email, on_cloud = t.on_cloud + excluded.on_cloud,
        on_organization = t.on_organization + excluded.on_organization$$, changes)
$f$;

CREATE OR REPLACE PROCEDURE recount_issues(tenant uuid) LANGUAGE plpgsql AS $f$
BEGIN
  DELETE FROM issue_tallies WHERE tenant_id = tenant;
  DELETE FROM asset_tallies WHERE tenant_id = tenant;
  EXECUTE tally_statement(format($$
    SELECT %s, a.root_asset_id, a.type, 1 AS count FROM issues i JOIN assets a ON a.tenant_id = i.tenant_id AND a.id = i.asset_id
    WHERE i.tenant_id = $1 AND NOT a.is_false_positive$$, tallied_columns())) USING tenant;
  INSERT INTO asset_tallies (tenant_id, asset_id, count)
  SELECT tenant_id, asset_id, count(*) FROM issues WHERE tenant_id = tenant AND status = 'open' GROUP BY 1, 2;
END $f$;

-- Old and new rows are netted by grouping, and OFFSET 0 keeps each look-up on its index, so no plan is worse than linear.
-- The statements are planned for each call, since one call has a row and the next a million.
CREATE OR REPLACE FUNCTION tally_changed_issues() RETURNS trigger LANGUAGE plpgsql AS $f$
DECLARE
  signed text := format('SELECT %s, 1 AS count FROM new_rows i', tallied_columns());
BEGIN
  IF NOT EXISTS (SELECT FROM new_rows) THEN RETURN NULL; END IF;
  IF TG_OP = 'UPDATE' THEN signed := format('%s UNION ALL SELECT %s, -1 FROM old_rows i', signed, tallied_columns()); END IF;
  EXECUTE format($$
    WITH net AS MATERIALIZED (
      SELECT tenant_id, asset_id, definition_id, product, version, fixed_in, status, score, is_kev, confidence,
             min(created_at) AS created_at, sum(count)::int AS count
      FROM (%s) signed GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 HAVING sum(count) <> 0
    ), by_asset AS (
      INSERT INTO asset_tallies AS t (tenant_id, asset_id, count)
      SELECT tenant_id, asset_id, sum(count) FROM net WHERE status = 'open' GROUP BY 1, 2 HAVING sum(count) <> 0
      ON CONFLICT (tenant_id, asset_id) DO UPDATE SET count = t.count + excluded.count
    ) %s$$, signed, tally_statement($$
      SELECT net.*, a.root_asset_id, a.type FROM net, LATERAL (
        SELECT root_asset_id, type, is_false_positive FROM assets WHERE tenant_id = net.tenant_id AND id = net.asset_id OFFSET 0) a
      WHERE NOT a.is_false_positive$$));
  RETURN NULL;
END $f$;

-- An asset takes its issues with it to another root, or among the false positives. Its tasks answer to that root's last scan.
CREATE OR REPLACE FUNCTION tally_moved_assets() RETURNS trigger LANGUAGE plpgsql AS $f$
DECLARE
  arrival record;
BEGIN
  IF NOT EXISTS (
    SELECT id, root_asset_id, is_false_positive FROM new_rows EXCEPT SELECT id, root_asset_id, is_false_positive FROM old_rows
  ) THEN RETURN NULL; END IF;
  EXECUTE tally_statement(format($$
    SELECT i.*, moved.root_asset_id, moved.type, moved.count FROM (
      SELECT tenant_id, id, root_asset_id, type, sum(count)::int AS count FROM (
        SELECT tenant_id, id, root_asset_id, type, 1 AS count FROM new_rows WHERE NOT is_false_positive
        UNION ALL SELECT tenant_id, id, root_asset_id, type, -1 FROM old_rows WHERE NOT is_false_positive
      ) signed GROUP BY 1, 2, 3, 4 HAVING sum(count) <> 0
    ) moved, LATERAL (SELECT %s FROM issues i WHERE tenant_id = moved.tenant_id AND asset_id = moved.id OFFSET 0) i$$, tallied_columns()));

  FOR arrival IN
    SELECT tenant_id, array_agg(id) AS asset_ids,
           (SELECT max(started_at) FROM scans
            WHERE tenant_id = moved.tenant_id AND root_asset_id = moved.root_asset_id AND state = 'completed') AS began
    FROM (SELECT tenant_id, id, root_asset_id FROM new_rows EXCEPT SELECT tenant_id, id, root_asset_id FROM old_rows) moved
    GROUP BY tenant_id, root_asset_id
  LOOP CALL mark_missed_tasks(arrival.tenant_id, arrival.asset_ids, arrival.began); END LOOP;
  RETURN NULL;
END $f$;

UPDATE tasks t SET missed_at = s.began
FROM assets a JOIN (
  SELECT tenant_id, root_asset_id, max(started_at) AS began FROM scans WHERE state = 'completed' GROUP BY 1, 2
) s USING (tenant_id, root_asset_id)
WHERE a.tenant_id = t.tenant_id AND a.id = t.asset_id AND (t.observed_at >= s.began) IS NOT TRUE;

-- The rows are counted again in place, since those that have come to zero still say when a root's first issue was found.
UPDATE issue_tallies SET count = 0;
DO $f$
BEGIN
  EXECUTE tally_statement(format($$
    SELECT %s, a.root_asset_id, a.type, 1 AS count FROM issues i JOIN assets a ON a.tenant_id = i.tenant_id AND a.id = i.asset_id
    WHERE NOT a.is_false_positive$$, tallied_columns()));
END $f$;

ANALYZE assets, tasks, issue_tallies;
