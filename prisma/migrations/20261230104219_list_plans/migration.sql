CREATE INDEX "assets_retired_idx" ON "assets"("tenant_id") WHERE ((standing = 'inventory'::standing) AND ((NOT is_exposed) OR ((NOT is_root) AND (ceiling = 'none'::access))));

-- Under row-level security Postgres takes half of all assets to have tags, and would read every issue to find theirs.
CREATE STATISTICS assets_tagged ON (tags <> '{}') FROM assets;
ANALYZE assets;
