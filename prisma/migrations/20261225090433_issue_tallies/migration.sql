-- DropIndex
DROP INDEX "events_tenant_id_created_at_idx";

-- DropIndex
DROP INDEX "issues_by_last_seen_idx";

-- DropIndex
DROP INDEX "issues_tenant_id_due_at_idx";

-- CreateTable
CREATE TABLE "issue_tallies" (
    "tenant_id" UUID NOT NULL,
    "digest" UUID NOT NULL,
    "root_asset_id" UUID,
    "definition_id" TEXT NOT NULL,
    "product" TEXT,
    "version" TEXT,
    "fixed_in" TEXT,
    "status" "issue_status" NOT NULL,
    "score" DOUBLE PRECISION NOT NULL,
    "is_kev" BOOLEAN NOT NULL,
    "confidence" "confidence" NOT NULL,
    "count" INTEGER NOT NULL,
    "first_found_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "issue_tallies_pkey" PRIMARY KEY ("tenant_id","digest")
);

-- CreateTable
CREATE TABLE "asset_tallies" (
    "tenant_id" UUID NOT NULL,
    "asset_id" UUID NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "asset_tallies_pkey" PRIMARY KEY ("tenant_id","asset_id")
);

-- CreateIndex
CREATE INDEX "issue_tallies_tenant_id_root_asset_id_first_found_at_idx" ON "issue_tallies"("tenant_id", "root_asset_id", "first_found_at");

-- CreateIndex
CREATE INDEX "issue_tallies_open_idx" ON "issue_tallies"("tenant_id") WHERE (status = 'open'::issue_status);

-- CreateIndex
CREATE INDEX "events_tenant_id_created_at_action_asset_id_idx" ON "events"("tenant_id", "created_at", "action", "asset_id");

-- CreateIndex
CREATE INDEX "issues_by_first_seen_idx" ON "issues"("tenant_id", "created_at", "id", "status", "asset_id");

-- CreateIndex
CREATE INDEX "issues_by_last_seen_idx" ON "issues"("tenant_id", "last_seen_at", "id", "status", "asset_id", "score", "is_kev", "definition_id");

-- CreateIndex
CREATE INDEX "issues_by_due_date_idx" ON "issues"("tenant_id", "due_at", "id", "asset_id") WHERE (status = 'open'::issue_status);

-- CreateIndex
CREATE INDEX "issues_kev_idx" ON "issues"("tenant_id", "last_seen_at") WHERE (is_kev);

-- CreateIndex
CREATE INDEX "issues_tenant_id_assignee_id_idx" ON "issues"("tenant_id", "assignee_id") WHERE (assignee_id IS NOT NULL);

CALL isolate_by_tenant('issue_tallies');
CALL isolate_by_tenant('asset_tallies');

-- Adds rows of signed changes to the tallies. `changes` is a query with these columns, and `count`.
CREATE FUNCTION tally_statement(changes text) RETURNS text LANGUAGE sql IMMUTABLE AS $f$
  SELECT format($$
    INSERT INTO issue_tallies AS t (tenant_id, digest, root_asset_id, definition_id, product, version, fixed_in, status, score, is_kev,
                                    confidence, count, first_found_at)
    SELECT tenant_id, md5(ROW(root_asset_id, definition_id, product, version, fixed_in, status, float8send(score), is_kev, confidence)::text)::uuid,
           root_asset_id, definition_id, product, version, fixed_in, status, score, is_kev, confidence, sum(count), min(created_at)
    FROM (%s) changes GROUP BY tenant_id, root_asset_id, definition_id, product, version, fixed_in, status, score, is_kev, confidence
    ON CONFLICT (tenant_id, digest) DO UPDATE
    SET count = t.count + excluded.count, first_found_at = least(t.first_found_at, excluded.first_found_at)$$, changes)
$f$;

-- The columns of an issue `i` that the tallies tell apart.
CREATE FUNCTION tallied_columns() RETURNS text LANGUAGE sql IMMUTABLE AS $f$
  SELECT $$i.tenant_id, i.asset_id, i.definition_id, i.product, i.software ->> 'version' AS version, i.software ->> 'fixedIn' AS fixed_in,
           i.status, i.score, i.is_kev, i.confidence, i.created_at$$
$f$;

CREATE PROCEDURE recount_issues(tenant uuid) LANGUAGE plpgsql AS $f$
BEGIN
  DELETE FROM issue_tallies WHERE tenant_id = tenant;
  DELETE FROM asset_tallies WHERE tenant_id = tenant;
  EXECUTE tally_statement(format($$
    SELECT %s, a.root_asset_id, 1 AS count FROM issues i JOIN assets a ON a.tenant_id = i.tenant_id AND a.id = i.asset_id
    WHERE i.tenant_id = $1 AND NOT a.is_false_positive$$, tallied_columns())) USING tenant;
  INSERT INTO asset_tallies (tenant_id, asset_id, count)
  SELECT tenant_id, asset_id, count(*) FROM issues WHERE tenant_id = tenant AND status = 'open' GROUP BY 1, 2;
END $f$;

-- Old and new rows are netted by grouping, and OFFSET 0 keeps each look-up on its index, so no plan is worse than linear.
-- The statements are planned for each call, since one call has a row and the next a million.
CREATE FUNCTION tally_changed_issues() RETURNS trigger LANGUAGE plpgsql AS $f$
DECLARE
  signed text := format('SELECT %s, 1 AS count FROM new_rows i', tallied_columns());
BEGIN
  IF NOT EXISTS (SELECT FROM new_rows) THEN RETURN NULL; END IF;
  IF TG_OP = 'UPDATE' THEN signed := format('%s UNION ALL SELECT %s, -1 FROM old_rows i', signed, tallied_columns()); END IF;
  EXECUTE format($$
    WITH net AS MATERIALIZED (
      SELECT tenant_id, asset_id, definition_id, product, version, fixed_in, status, score, is_kev, confidence,
             min(created_at) AS created_at, sum(count) AS count
      FROM (%s) signed GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 HAVING sum(count) <> 0
    ), by_asset AS (
      INSERT INTO asset_tallies AS t (tenant_id, asset_id, count)
      SELECT tenant_id, asset_id, sum(count) FROM net WHERE status = 'open' GROUP BY 1, 2 HAVING sum(count) <> 0
      ON CONFLICT (tenant_id, asset_id) DO UPDATE SET count = t.count + excluded.count
    ) %s$$, signed, tally_statement($$
      SELECT net.*, a.root_asset_id FROM net, LATERAL (
        SELECT root_asset_id, is_false_positive FROM assets WHERE tenant_id = net.tenant_id AND id = net.asset_id OFFSET 0) a
      WHERE NOT a.is_false_positive$$));
  RETURN NULL;
END $f$;

-- Issues are deleted only with their assets, which by then no longer say under which root they were counted.
CREATE FUNCTION tally_deleted_issues() RETURNS trigger LANGUAGE plpgsql AS $f$
DECLARE
  tenant uuid;
BEGIN
  FOR tenant IN SELECT DISTINCT tenant_id FROM old_rows LOOP CALL recount_issues(tenant); END LOOP;
  RETURN NULL;
END $f$;

-- An asset takes its issues with it to another root, or among the false positives.
CREATE FUNCTION tally_moved_assets() RETURNS trigger LANGUAGE plpgsql AS $f$
BEGIN
  IF NOT EXISTS (
    SELECT id, root_asset_id, is_false_positive FROM new_rows EXCEPT SELECT id, root_asset_id, is_false_positive FROM old_rows
  ) THEN RETURN NULL; END IF;
  EXECUTE tally_statement(format($$
    SELECT i.*, moved.root_asset_id, moved.count FROM (
      SELECT tenant_id, id, root_asset_id, sum(count) AS count FROM (
        SELECT tenant_id, id, root_asset_id, 1 AS count FROM new_rows WHERE NOT is_false_positive
        UNION ALL SELECT tenant_id, id, root_asset_id, -1 FROM old_rows WHERE NOT is_false_positive
      ) signed GROUP BY 1, 2, 3 HAVING sum(count) <> 0
    ) moved, LATERAL (SELECT %s FROM issues i WHERE tenant_id = moved.tenant_id AND asset_id = moved.id OFFSET 0) i$$, tallied_columns()));
  RETURN NULL;
END $f$;

CREATE TRIGGER tally_inserts AFTER INSERT ON issues REFERENCING NEW TABLE AS new_rows
  FOR EACH STATEMENT EXECUTE FUNCTION tally_changed_issues();
CREATE TRIGGER tally_updates AFTER UPDATE ON issues REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows
  FOR EACH STATEMENT EXECUTE FUNCTION tally_changed_issues();
CREATE TRIGGER tally_deletes AFTER DELETE ON issues REFERENCING OLD TABLE AS old_rows
  FOR EACH STATEMENT EXECUTE FUNCTION tally_deleted_issues();
CREATE TRIGGER tally_moves AFTER UPDATE ON assets REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows
  FOR EACH STATEMENT EXECUTE FUNCTION tally_moved_assets();

DO $$
DECLARE
  tenant uuid;
BEGIN
  FOR tenant IN SELECT id FROM tenants LOOP CALL recount_issues(tenant); END LOOP;
END $$;
