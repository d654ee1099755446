-- AlterTable
ALTER TABLE "tiers" ADD COLUMN     "queries" JSONB NOT NULL DEFAULT '[]';

-- CreateTable
CREATE TABLE "saved_queries" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "owner_id" UUID,
    "name" TEXT NOT NULL,
    "query" TEXT NOT NULL,
    "notify" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "tag" TEXT,
    "issue" JSONB,
    "is_for_all" BOOLEAN NOT NULL DEFAULT false,
    "original_id" UUID,
    "tier_item_id" UUID,
    "is_by_provider" BOOLEAN NOT NULL DEFAULT false,
    "is_started" BOOLEAN NOT NULL DEFAULT false,
    "checked_at" TIMESTAMPTZ(3),
    "rests_until" TIMESTAMPTZ(3),
    "problem" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "saved_queries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "query_matches" (
    "tenant_id" UUID NOT NULL,
    "query_id" UUID NOT NULL,
    "asset_id" UUID NOT NULL,
    "matched_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "query_matches_pkey" PRIMARY KEY ("tenant_id","query_id","asset_id")
);

-- CreateTable
CREATE TABLE "saved_views" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "owner_id" UUID,
    "table" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "filters" TEXT NOT NULL,

    CONSTRAINT "saved_views_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "saved_queries_tenant_id_id_key" ON "saved_queries"("tenant_id", "id");

-- CreateIndex
CREATE INDEX "query_matches_asset_id_idx" ON "query_matches"("asset_id");

-- CreateIndex
CREATE INDEX "saved_views_tenant_id_owner_id_idx" ON "saved_views"("tenant_id", "owner_id");

-- AddForeignKey
ALTER TABLE "saved_queries" ADD CONSTRAINT "saved_queries_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "saved_queries" ADD CONSTRAINT "saved_queries_tenant_id_owner_id_fkey" FOREIGN KEY ("tenant_id", "owner_id") REFERENCES "memberships"("tenant_id", "user_id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "query_matches" ADD CONSTRAINT "query_matches_tenant_id_query_id_fkey" FOREIGN KEY ("tenant_id", "query_id") REFERENCES "saved_queries"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "query_matches" ADD CONSTRAINT "query_matches_tenant_id_asset_id_fkey" FOREIGN KEY ("tenant_id", "asset_id") REFERENCES "assets"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "saved_views" ADD CONSTRAINT "saved_views_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "saved_views" ADD CONSTRAINT "saved_views_tenant_id_owner_id_fkey" FOREIGN KEY ("tenant_id", "owner_id") REFERENCES "memberships"("tenant_id", "user_id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_by_tenant('saved_queries');
CALL isolate_by_tenant('query_matches');
CALL isolate_by_tenant('saved_views');

CREATE POLICY only_owner_sees_private ON saved_queries AS RESTRICTIVE
USING (owner_id IS NULL OR owner_id = nullif(current_setting('foreshore.actor_id', true), '')::uuid);
CREATE POLICY only_owner_sees_private ON saved_views AS RESTRICTIVE
USING (owner_id IS NULL OR owner_id = nullif(current_setting('foreshore.actor_id', true), '')::uuid);
