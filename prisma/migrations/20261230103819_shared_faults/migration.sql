-- AlterTable
ALTER TABLE "build_matches" ADD COLUMN     "covers" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "issues" ADD COLUMN     "shared_key" TEXT;

-- CreateIndex
CREATE INDEX "issues_tenant_id_shared_key_idx" ON "issues"("tenant_id", "shared_key") WHERE (shared_key IS NOT NULL);

-- A site without TLS is now judged beside its logins, so its sightings pass from the home page's task to that of the paths.
WITH moved AS (
  UPDATE sightings s SET place_id = paths.id
  FROM issues i, tasks home, tasks paths
  WHERE i.tenant_id = s.tenant_id AND i.id = s.issue_id AND i.definition_id = 'no-https-redirect'
    AND home.tenant_id = s.tenant_id AND home.id = s.place_id AND home.probe = 'home-page'
    AND paths.tenant_id = home.tenant_id AND paths.asset_id = home.asset_id AND paths.target = home.target AND paths.probe = 'site-paths'
  RETURNING s.tenant_id, s.issue_id, home.id AS home_id, paths.id AS paths_id
)
UPDATE issues i SET task_id = paths_id FROM moved WHERE i.tenant_id = moved.tenant_id AND i.id = issue_id AND i.task_id = home_id;
