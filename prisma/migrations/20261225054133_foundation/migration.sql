-- CreateEnum
CREATE TYPE "role" AS ENUM ('admin', 'editor', 'viewer');

-- CreateEnum
CREATE TYPE "asset_type" AS ENUM ('domain', 'ipv4', 'ipv6', 'port', 'ssl', 'cidr', 'email', 'cloud', 'organization');

-- CreateEnum
CREATE TYPE "scan_mode" AS ENUM ('disabled', 'inherit', 'passive', 'active');

-- CreateEnum
CREATE TYPE "access" AS ENUM ('none', 'passive', 'web', 'full');

-- CreateEnum
CREATE TYPE "standing" AS ENUM ('inventory', 'unconfirmed', 'dependency', 'candidate', 'declined');

-- CreateEnum
CREATE TYPE "verification_status" AS ENUM ('pending', 'running', 'verified', 'failed', 'error');

-- CreateEnum
CREATE TYPE "issue_type" AS ENUM ('cve', 'dast', 'other');

-- CreateEnum
CREATE TYPE "task_outcome" AS ENUM ('observed', 'closed', 'failed', 'refused');

-- CreateEnum
CREATE TYPE "scan_state" AS ENUM ('queued', 'running', 'completed', 'failed', 'cancelled');

-- CreateEnum
CREATE TYPE "event_level" AS ENUM ('info', 'error');

-- CreateEnum
CREATE TYPE "issue_status" AS ENUM ('open', 'fixed', 'accepted', 'fp');

-- CreateEnum
CREATE TYPE "confidence" AS ENUM ('confirmed', 'version', 'possible');

-- CreateEnum
CREATE TYPE "pace" AS ENUM ('gentle', 'normal', 'fast');

-- CreateTable
CREATE TABLE "users" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "email" TEXT NOT NULL,
    "password_hash" TEXT NOT NULL,
    "details" JSONB NOT NULL DEFAULT '[]',
    "is_operator" BOOLEAN NOT NULL DEFAULT false,
    "last_login_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "memberships" (
    "tenant_id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "role" "role" NOT NULL,
    "is_master" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "memberships_pkey" PRIMARY KEY ("tenant_id","user_id")
);

-- CreateTable
CREATE TABLE "sessions" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "user_id" UUID NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "api_keys" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "user_id" UUID NOT NULL,
    "digest" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "api_keys_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "assets" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "type" "asset_type" NOT NULL,
    "value" TEXT NOT NULL,
    "is_root" BOOLEAN NOT NULL DEFAULT false,
    "scan_mode" "scan_mode" NOT NULL DEFAULT 'inherit',
    "marked_false_positive" BOOLEAN NOT NULL DEFAULT false,
    "access_limit" "access" NOT NULL DEFAULT 'full',
    "confirmed_at" TIMESTAMPTZ(3),
    "misses" INTEGER NOT NULL DEFAULT 0,
    "total_scans" INTEGER NOT NULL DEFAULT 0,
    "last_seen_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "last_scanned_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "standing" "standing" NOT NULL DEFAULT 'inventory',
    "root_asset_id" UUID,
    "is_false_positive" BOOLEAN NOT NULL DEFAULT false,
    "is_exposed" BOOLEAN NOT NULL DEFAULT true,
    "ceiling" "access" NOT NULL DEFAULT 'none',
    "access" "access" NOT NULL DEFAULT 'none',

    CONSTRAINT "assets_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "roots" (
    "tenant_id" UUID NOT NULL,
    "asset_id" UUID NOT NULL,
    "verification_status" "verification_status" NOT NULL DEFAULT 'pending',
    "verification_token" TEXT NOT NULL,
    "verification_method" TEXT,
    "verification_problem" TEXT,
    "verified_at" TIMESTAMPTZ(3),
    "scan_enabled_at" TIMESTAMPTZ(3),
    "next_scan_at" TIMESTAMPTZ(3),

    CONSTRAINT "roots_pkey" PRIMARY KEY ("tenant_id","asset_id")
);

-- CreateTable
CREATE TABLE "asset_metadata" (
    "tenant_id" UUID NOT NULL,
    "asset_id" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "data" JSONB NOT NULL,
    "seen_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "asset_metadata_pkey" PRIMARY KEY ("tenant_id","asset_id","kind")
);

-- CreateTable
CREATE TABLE "links" (
    "tenant_id" UUID NOT NULL,
    "from_id" UUID NOT NULL,
    "to_id" UUID NOT NULL,
    "relation" TEXT NOT NULL,
    "method" TEXT NOT NULL,
    "detail" TEXT,
    "task_id" UUID,
    "misses" INTEGER NOT NULL DEFAULT 0,
    "first_seen_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "last_seen_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "gone_at" TIMESTAMPTZ(3),

    CONSTRAINT "links_pkey" PRIMARY KEY ("tenant_id","from_id","to_id","relation","method")
);

-- CreateTable
CREATE TABLE "definitions" (
    "id" TEXT NOT NULL,
    "type" "issue_type" NOT NULL,
    "group" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "solution" TEXT NOT NULL,
    "references" TEXT[],
    "score" DOUBLE PRECISION NOT NULL,
    "score_version" TEXT,
    "cwes" INTEGER[],
    "kev" JSONB,
    "epss_score" DOUBLE PRECISION,
    "epss_percentile" DOUBLE PRECISION,
    "euvd_id" TEXT,

    CONSTRAINT "definitions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tasks" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "asset_id" UUID NOT NULL,
    "probe" TEXT NOT NULL,
    "target" TEXT NOT NULL DEFAULT '',
    "address" TEXT,
    "site" JSONB,
    "lane" TEXT NOT NULL,
    "priority" INTEGER NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "holder" UUID,
    "started_at" TIMESTAMPTZ(3),
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "outcome" "task_outcome",
    "problem" TEXT,
    "unchecked" JSONB,
    "tried_at" TIMESTAMPTZ(3),
    "observed_at" TIMESTAMPTZ(3),

    CONSTRAINT "tasks_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "observations" (
    "tenant_id" UUID NOT NULL,
    "task_id" UUID NOT NULL,
    "data" JSONB NOT NULL,

    CONSTRAINT "observations_pkey" PRIMARY KEY ("tenant_id","task_id")
);

-- CreateTable
CREATE TABLE "lanes" (
    "id" TEXT NOT NULL,
    "holder" UUID,
    "turn_of" UUID NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "lanes_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "scans" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "root_asset_id" UUID NOT NULL,
    "all_ports" BOOLEAN NOT NULL DEFAULT false,
    "state" "scan_state" NOT NULL DEFAULT 'queued',
    "total" INTEGER NOT NULL DEFAULT 0,
    "settled" INTEGER NOT NULL DEFAULT 0,
    "unchecked" INTEGER NOT NULL DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "started_at" TIMESTAMPTZ(3),
    "ended_at" TIMESTAMPTZ(3),

    CONSTRAINT "scans_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "scan_items" (
    "tenant_id" UUID NOT NULL,
    "scan_id" UUID NOT NULL,
    "task_id" UUID NOT NULL,
    "is_settled" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "scan_items_pkey" PRIMARY KEY ("tenant_id","task_id","scan_id")
);

-- CreateTable
CREATE TABLE "events" (
    "id" BIGSERIAL NOT NULL,
    "tenant_id" UUID NOT NULL,
    "action" TEXT NOT NULL,
    "level" "event_level" NOT NULL DEFAULT 'info',
    "actor_id" UUID,
    "asset_id" UUID,
    "asset_value" TEXT,
    "issue_id" UUID,
    "data" JSONB NOT NULL DEFAULT '{}',
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "events_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "issues" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "asset_id" UUID NOT NULL,
    "definition_id" TEXT NOT NULL,
    "location" TEXT NOT NULL DEFAULT '',
    "status" "issue_status" NOT NULL DEFAULT 'open',
    "confidence" "confidence" NOT NULL,
    "score" DOUBLE PRECISION NOT NULL,
    "is_kev" BOOLEAN NOT NULL DEFAULT false,
    "evidence" TEXT NOT NULL,
    "requests" JSONB NOT NULL DEFAULT '[]',
    "software" JSONB,
    "task_id" UUID,
    "closed_reason" TEXT,
    "closed_at" TIMESTAMPTZ(3),
    "last_seen_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "issues_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tenants" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "name" TEXT NOT NULL,
    "scan_mode" "scan_mode" NOT NULL DEFAULT 'active',
    "pace" "pace",
    "approved_at" TIMESTAMPTZ(3),
    "may_scan_allowed_networks" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "tenants_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "users_email_key" ON "users"("email");

-- CreateIndex
CREATE INDEX "memberships_user_id_idx" ON "memberships"("user_id");

-- CreateIndex
CREATE INDEX "sessions_user_id_idx" ON "sessions"("user_id");

-- CreateIndex
CREATE UNIQUE INDEX "api_keys_digest_key" ON "api_keys"("digest");

-- CreateIndex
CREATE INDEX "api_keys_user_id_idx" ON "api_keys"("user_id");

-- CreateIndex
CREATE INDEX "assets_tenant_id_root_asset_id_idx" ON "assets"("tenant_id", "root_asset_id");

-- CreateIndex
CREATE INDEX "assets_tenant_id_created_at_idx" ON "assets"("tenant_id", "created_at");

-- CreateIndex
CREATE UNIQUE INDEX "assets_tenant_id_id_key" ON "assets"("tenant_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "assets_tenant_id_value_type_key" ON "assets"("tenant_id", "value", "type");

-- CreateIndex
CREATE INDEX "roots_next_scan_at_idx" ON "roots"("next_scan_at");

-- CreateIndex
CREATE INDEX "links_tenant_id_to_id_idx" ON "links"("tenant_id", "to_id");

-- CreateIndex
CREATE INDEX "tasks_tenant_id_lane_priority_due_at_idx" ON "tasks"("tenant_id", "lane", "priority", "due_at") WHERE (due_at IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "tasks_tenant_id_id_key" ON "tasks"("tenant_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "tasks_tenant_id_asset_id_probe_target_key" ON "tasks"("tenant_id", "asset_id", "probe", "target");

-- CreateIndex
CREATE INDEX "scans_tenant_id_root_asset_id_created_at_idx" ON "scans"("tenant_id", "root_asset_id", "created_at");

-- CreateIndex
CREATE INDEX "scans_unfinished_idx" ON "scans"("tenant_id") WHERE (ended_at IS NULL);

-- CreateIndex
CREATE UNIQUE INDEX "scans_tenant_id_id_key" ON "scans"("tenant_id", "id");

-- CreateIndex
CREATE INDEX "scan_items_tenant_id_scan_id_is_settled_idx" ON "scan_items"("tenant_id", "scan_id", "is_settled");

-- CreateIndex
CREATE INDEX "events_tenant_id_id_idx" ON "events"("tenant_id", "id");

-- CreateIndex
CREATE INDEX "events_tenant_id_created_at_idx" ON "events"("tenant_id", "created_at");

-- CreateIndex
CREATE INDEX "events_tenant_id_asset_id_idx" ON "events"("tenant_id", "asset_id");

-- CreateIndex
CREATE INDEX "events_tenant_id_issue_id_idx" ON "events"("tenant_id", "issue_id");

-- CreateIndex
CREATE INDEX "issues_tenant_id_task_id_idx" ON "issues"("tenant_id", "task_id");

-- CreateIndex
CREATE INDEX "issues_tenant_id_last_seen_at_id_idx" ON "issues"("tenant_id", "last_seen_at", "id");

-- CreateIndex
CREATE INDEX "issues_definition_id_idx" ON "issues"("definition_id");

-- CreateIndex
CREATE UNIQUE INDEX "issues_tenant_id_id_key" ON "issues"("tenant_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "issues_tenant_id_asset_id_definition_id_location_key" ON "issues"("tenant_id", "asset_id", "definition_id", "location");

-- AddForeignKey
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "assets" ADD CONSTRAINT "assets_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "roots" ADD CONSTRAINT "roots_tenant_id_asset_id_fkey" FOREIGN KEY ("tenant_id", "asset_id") REFERENCES "assets"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "asset_metadata" ADD CONSTRAINT "asset_metadata_tenant_id_asset_id_fkey" FOREIGN KEY ("tenant_id", "asset_id") REFERENCES "assets"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "links" ADD CONSTRAINT "links_tenant_id_from_id_fkey" FOREIGN KEY ("tenant_id", "from_id") REFERENCES "assets"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "links" ADD CONSTRAINT "links_tenant_id_to_id_fkey" FOREIGN KEY ("tenant_id", "to_id") REFERENCES "assets"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "tasks" ADD CONSTRAINT "tasks_tenant_id_asset_id_fkey" FOREIGN KEY ("tenant_id", "asset_id") REFERENCES "assets"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "observations" ADD CONSTRAINT "observations_tenant_id_task_id_fkey" FOREIGN KEY ("tenant_id", "task_id") REFERENCES "tasks"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "scans" ADD CONSTRAINT "scans_tenant_id_root_asset_id_fkey" FOREIGN KEY ("tenant_id", "root_asset_id") REFERENCES "assets"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "scan_items" ADD CONSTRAINT "scan_items_tenant_id_scan_id_fkey" FOREIGN KEY ("tenant_id", "scan_id") REFERENCES "scans"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "scan_items" ADD CONSTRAINT "scan_items_tenant_id_task_id_fkey" FOREIGN KEY ("tenant_id", "task_id") REFERENCES "tasks"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "events" ADD CONSTRAINT "events_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "issues" ADD CONSTRAINT "issues_tenant_id_asset_id_fkey" FOREIGN KEY ("tenant_id", "asset_id") REFERENCES "assets"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "issues" ADD CONSTRAINT "issues_definition_id_fkey" FOREIGN KEY ("definition_id") REFERENCES "definitions"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

CALL isolate_by_tenant('memberships');
CALL isolate_by_tenant('assets');
CALL isolate_by_tenant('roots');
CALL isolate_by_tenant('asset_metadata');
CALL isolate_by_tenant('links');
CALL isolate_by_tenant('tasks');
CALL isolate_by_tenant('observations');
CALL isolate_by_tenant('scans');
CALL isolate_by_tenant('scan_items');
CALL isolate_by_tenant('events');
CALL isolate_by_tenant('issues');
CALL isolate_by_tenant('tenants', 'id');

GRANT SELECT ON "definitions" TO foreshore_tenant;
