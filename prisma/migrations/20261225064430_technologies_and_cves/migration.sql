-- CreateTable
CREATE TABLE "cves" (
    "id" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "references" TEXT[],
    "score" DOUBLE PRECISION,
    "score_version" TEXT,
    "cwes" INTEGER[],
    "is_rejected" BOOLEAN NOT NULL,
    "modified_at" TIMESTAMPTZ(3) NOT NULL,
    "products" TEXT[],
    "rules" JSONB NOT NULL,

    CONSTRAINT "cves_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "kev_entries" (
    "cve_id" TEXT NOT NULL,
    "entry" JSONB NOT NULL,

    CONSTRAINT "kev_entries_pkey" PRIMARY KEY ("cve_id")
);

-- CreateTable
CREATE TABLE "epss_scores" (
    "cve_id" TEXT NOT NULL,
    "score" DOUBLE PRECISION NOT NULL,
    "percentile" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "epss_scores_pkey" PRIMARY KEY ("cve_id")
);

-- CreateTable
CREATE TABLE "euvd_ids" (
    "cve_id" TEXT NOT NULL,
    "euvd_id" TEXT NOT NULL,

    CONSTRAINT "euvd_ids_pkey" PRIMARY KEY ("cve_id")
);

-- CreateTable
CREATE TABLE "distribution_fixes" (
    "id" SERIAL NOT NULL,
    "distribution" TEXT NOT NULL,
    "record_id" TEXT NOT NULL,
    "family" TEXT NOT NULL,
    "package" TEXT NOT NULL,
    "release" TEXT NOT NULL,
    "cve_id" TEXT NOT NULL,
    "fixed" TEXT,
    "newest" TEXT,
    "is_harmless" BOOLEAN NOT NULL,
    "is_advisory" BOOLEAN NOT NULL,

    CONSTRAINT "distribution_fixes_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "library_ranges" (
    "library" TEXT NOT NULL,
    "cve_id" TEXT NOT NULL,
    "ranges" JSONB NOT NULL,

    CONSTRAINT "library_ranges_pkey" PRIMARY KEY ("library","cve_id")
);

-- CreateTable
CREATE TABLE "product_lifecycles" (
    "name" TEXT NOT NULL,
    "products" TEXT[],
    "cycles" JSONB NOT NULL,

    CONSTRAINT "product_lifecycles_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "technologies" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "cpe" TEXT,
    "categories" TEXT[],
    "end_of_support" DATE,
    "is_end_of_life" BOOLEAN,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "technologies_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "builds" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "technology_id" UUID NOT NULL,
    "setting" JSONB NOT NULL,

    CONSTRAINT "builds_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "build_matches" (
    "tenant_id" UUID NOT NULL,
    "build_id" UUID NOT NULL,
    "definition_id" TEXT NOT NULL,
    "location" TEXT NOT NULL,
    "confidence" "confidence" NOT NULL,
    "fixed_in" TEXT,
    "reason" TEXT NOT NULL,

    CONSTRAINT "build_matches_pkey" PRIMARY KEY ("tenant_id","build_id","definition_id")
);

-- CreateTable
CREATE TABLE "technology_sightings" (
    "tenant_id" UUID NOT NULL,
    "task_id" UUID NOT NULL,
    "build_id" UUID NOT NULL,
    "asset_id" UUID NOT NULL,
    "method" TEXT NOT NULL,
    "place" TEXT NOT NULL,
    "evidence" TEXT NOT NULL,
    "is_hidden" BOOLEAN NOT NULL DEFAULT false,
    "last_seen_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "technology_sightings_pkey" PRIMARY KEY ("tenant_id","task_id","build_id")
);

-- CreateIndex
CREATE INDEX "cves_products_idx" ON "cves" USING GIN ("products");

-- CreateIndex
CREATE INDEX "distribution_fixes_distribution_family_idx" ON "distribution_fixes"("distribution", "family");

-- CreateIndex
CREATE UNIQUE INDEX "technologies_tenant_id_id_key" ON "technologies"("tenant_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "technologies_tenant_id_name_version_key" ON "technologies"("tenant_id", "name", "version");

-- CreateIndex
CREATE UNIQUE INDEX "builds_tenant_id_id_key" ON "builds"("tenant_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "builds_tenant_id_technology_id_setting_key" ON "builds"("tenant_id", "technology_id", "setting");

-- CreateIndex
CREATE INDEX "technology_sightings_tenant_id_build_id_idx" ON "technology_sightings"("tenant_id", "build_id");

-- CreateIndex
CREATE INDEX "technology_sightings_tenant_id_asset_id_idx" ON "technology_sightings"("tenant_id", "asset_id");

-- AddForeignKey
ALTER TABLE "technologies" ADD CONSTRAINT "technologies_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "builds" ADD CONSTRAINT "builds_tenant_id_technology_id_fkey" FOREIGN KEY ("tenant_id", "technology_id") REFERENCES "technologies"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "build_matches" ADD CONSTRAINT "build_matches_tenant_id_build_id_fkey" FOREIGN KEY ("tenant_id", "build_id") REFERENCES "builds"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "technology_sightings" ADD CONSTRAINT "technology_sightings_tenant_id_build_id_fkey" FOREIGN KEY ("tenant_id", "build_id") REFERENCES "builds"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "technology_sightings" ADD CONSTRAINT "technology_sightings_tenant_id_task_id_fkey" FOREIGN KEY ("tenant_id", "task_id") REFERENCES "tasks"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_by_tenant('technologies');
CALL isolate_by_tenant('builds');
CALL isolate_by_tenant('build_matches');
CALL isolate_by_tenant('technology_sightings');

GRANT SELECT ON "cves", "distribution_fixes", "library_ranges", "product_lifecycles" TO foreshore_tenant;

-- A CVE with all that the feeds say of it, in the shape of a definition. One that nobody has scored counts as medium.
CREATE VIEW cve_definitions AS
SELECT c.id,
       c.id || ': ' || coalesce(k.entry ->> 'vulnerability', c.title) AS name,
       c.description || CASE WHEN c.score IS NULL THEN E'\n\nIt has no CVSS score yet, and counts as medium until it gets one.' ELSE '' END AS description,
       'Upgrade to a version that fixes it, or install your distribution''s update. The references may name a workaround.'::text AS solution,
       c."references", coalesce(c.score, 5) AS score, c.score_version, c.cwes, k.entry AS kev,
       e.score AS epss_score, e.percentile AS epss_percentile, u.euvd_id
FROM cves c
LEFT JOIN kev_entries k ON k.cve_id = c.id
LEFT JOIN epss_scores e ON e.cve_id = c.id
LEFT JOIN euvd_ids u ON u.cve_id = c.id;

-- Lets a tenant's transaction make definitions of the CVEs that it matches, and of nothing else. They are the few
-- thousand in use, so that lists of issues never join, and a day's EPSS scores never rewrite, all that NVD has.
CREATE FUNCTION publish_cves(ids text[]) RETURNS void LANGUAGE sql SECURITY DEFINER SET search_path = public, pg_temp AS $$
  INSERT INTO definitions
    (id, type, "group", name, description, solution, "references", score, score_version, cwes, kev, epss_score, epss_percentile, euvd_id)
  SELECT id, 'cve', 'vulnerable-software', name, description, solution, "references", score, score_version, cwes, kev,
         epss_score, epss_percentile, euvd_id
  FROM cve_definitions c WHERE id = ANY(ids) AND NOT EXISTS (SELECT FROM definitions d WHERE d.id = c.id) ORDER BY id
  ON CONFLICT (id) DO NOTHING
$$;
REVOKE ALL ON FUNCTION publish_cves FROM PUBLIC;
GRANT EXECUTE ON FUNCTION publish_cves TO foreshore_tenant;
