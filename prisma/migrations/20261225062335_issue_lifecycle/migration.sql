-- CreateEnum
CREATE TYPE "rule_action" AS ENUM ('accept', 'suppress', 'rerate');

-- AlterTable
ALTER TABLE "issues" ADD COLUMN     "accepted_until" TIMESTAMPTZ(3),
ADD COLUMN     "assignee_id" UUID,
ADD COLUMN     "due_at" TIMESTAMPTZ(3),
ADD COLUMN     "is_triaged" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "jira_issue_url" TEXT,
ADD COLUMN     "note" TEXT,
ADD COLUMN     "opened_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "product" TEXT,
ADD COLUMN     "rating_rule_id" UUID,
ADD COLUMN     "retest_at" TIMESTAMPTZ(3),
ADD COLUMN     "status_rule_id" UUID;

-- AlterTable
ALTER TABLE "scans" ADD COLUMN     "is_scheduled" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "tasks" ADD COLUMN     "retest_at" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "probes" (
    "id" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "follows" TEXT,
    "check_ids" TEXT[],

    CONSTRAINT "probes_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "issue_rules" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "action" "rule_action" NOT NULL,
    "score" DOUBLE PRECISION,
    "reason" TEXT NOT NULL,
    "definition_id" TEXT,
    "tag" TEXT,
    "asset_id" UUID,
    "expires_at" TIMESTAMPTZ(3),
    "created_by" UUID,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "issue_rules_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "policies" (
    "tenant_id" UUID NOT NULL,
    "settings" JSONB NOT NULL,

    CONSTRAINT "policies_pkey" PRIMARY KEY ("tenant_id")
);

-- CreateTable
CREATE TABLE "default_policy" (
    "id" BOOLEAN NOT NULL DEFAULT true,
    "settings" JSONB NOT NULL,

    CONSTRAINT "default_policy_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "daily_issue_counts" (
    "id" BIGSERIAL NOT NULL,
    "tenant_id" UUID NOT NULL,
    "day" DATE NOT NULL,
    "root_asset_id" UUID,
    "status" "issue_status" NOT NULL,
    "rating" TEXT NOT NULL,
    "band" INTEGER NOT NULL,
    "is_kev" BOOLEAN NOT NULL,
    "count" INTEGER NOT NULL,
    "score_sum" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "daily_issue_counts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "daily_asset_counts" (
    "id" BIGSERIAL NOT NULL,
    "tenant_id" UUID NOT NULL,
    "day" DATE NOT NULL,
    "root_asset_id" UUID,
    "type" "asset_type" NOT NULL,
    "is_active" BOOLEAN NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "daily_asset_counts_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "issue_rules_tenant_id_idx" ON "issue_rules"("tenant_id");

-- CreateIndex
CREATE INDEX "daily_issue_counts_tenant_id_day_idx" ON "daily_issue_counts"("tenant_id", "day");

-- CreateIndex
CREATE INDEX "daily_asset_counts_tenant_id_day_idx" ON "daily_asset_counts"("tenant_id", "day");

-- CreateIndex
CREATE INDEX "issues_tenant_id_due_at_idx" ON "issues"("tenant_id", "due_at") WHERE (status = 'open'::issue_status);

-- CreateIndex
CREATE INDEX "issues_accepted_until_idx" ON "issues"("accepted_until") WHERE (accepted_until IS NOT NULL);

-- CreateIndex
CREATE INDEX "issues_tenant_id_status_rule_id_idx" ON "issues"("tenant_id", "status_rule_id") WHERE (status_rule_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "issues_tenant_id_rating_rule_id_idx" ON "issues"("tenant_id", "rating_rule_id") WHERE (rating_rule_id IS NOT NULL);

-- AddForeignKey
ALTER TABLE "issue_rules" ADD CONSTRAINT "issue_rules_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "policies" ADD CONSTRAINT "policies_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "daily_issue_counts" ADD CONSTRAINT "daily_issue_counts_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "daily_asset_counts" ADD CONSTRAINT "daily_asset_counts_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_by_tenant('issue_rules');
CALL isolate_by_tenant('policies');
CALL isolate_by_tenant('daily_issue_counts');
CALL isolate_by_tenant('daily_asset_counts');

GRANT SELECT ON "default_policy", "probes" TO foreshore_tenant;

-- Tenants cannot read `users`, yet an assignee or the author of a change needs a name.
CREATE FUNCTION email_of(user_id uuid) RETURNS text LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp
AS $$ SELECT email FROM users WHERE id = user_id $$;
REVOKE ALL ON FUNCTION email_of FROM PUBLIC;
GRANT EXECUTE ON FUNCTION email_of TO foreshore_tenant;

UPDATE "issues" SET opened_at = created_at, product = software ->> 'name', is_triaged = status IN ('accepted', 'fp');
