ALTER TABLE "scans" ADD COLUMN "host" TEXT;

-- A scan of one host leaves out the rest of its root on purpose.
DROP TRIGGER mark_missed ON scans;
CREATE TRIGGER mark_missed AFTER INSERT OR UPDATE OF state, started_at ON scans
  FOR EACH ROW WHEN (NEW.state = 'completed' AND NEW.host IS NULL) EXECUTE FUNCTION mark_tasks_missed_by_scan();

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
            WHERE tenant_id = moved.tenant_id AND root_asset_id = moved.root_asset_id AND state = 'completed' AND host IS NULL) AS began
    FROM (SELECT tenant_id, id, root_asset_id FROM new_rows EXCEPT SELECT tenant_id, id, root_asset_id FROM old_rows) moved
    GROUP BY tenant_id, root_asset_id
  LOOP CALL mark_missed_tasks(arrival.tenant_id, arrival.asset_ids, arrival.began); END LOOP;
  RETURN NULL;
END $f$;
