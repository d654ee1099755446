-- CreateTable
CREATE TABLE "sources" (
    "id" TEXT NOT NULL,
    "is_enabled" BOOLEAN,
    "sealed_key" TEXT,
    "monthly_budget" INTEGER,
    "last_run_at" TIMESTAMPTZ(3),
    "problem" TEXT,
    "paused_until" TIMESTAMPTZ(3),
    "window_start" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "window_calls" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "sources_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "source_uses" (
    "tenant_id" UUID NOT NULL,
    "source_id" TEXT NOT NULL,
    "month" TEXT NOT NULL,
    "requests" INTEGER NOT NULL DEFAULT 0,
    "results" INTEGER NOT NULL DEFAULT 0,
    "last_run_at" TIMESTAMPTZ(3),
    "last_yield" INTEGER,

    CONSTRAINT "source_uses_pkey" PRIMARY KEY ("tenant_id","source_id","month")
);

-- CreateTable
CREATE TABLE "screenshots" (
    "tenant_id" UUID NOT NULL,
    "asset_id" UUID NOT NULL,
    "url" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "image" BYTEA NOT NULL,
    "taken_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "screenshots_pkey" PRIMARY KEY ("tenant_id","asset_id")
);

-- CreateIndex
CREATE INDEX "source_uses_source_id_month_idx" ON "source_uses"("source_id", "month");

-- CreateIndex
CREATE INDEX "screenshots_tenant_id_digest_idx" ON "screenshots"("tenant_id", "digest");

-- AddForeignKey
ALTER TABLE "source_uses" ADD CONSTRAINT "source_uses_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "screenshots" ADD CONSTRAINT "screenshots_tenant_id_asset_id_fkey" FOREIGN KEY ("tenant_id", "asset_id") REFERENCES "assets"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_by_tenant('source_uses');
CALL isolate_by_tenant('screenshots');
