-- CreateEnum
CREATE TYPE "exclusion_kind" AS ENUM ('name', 'subtree', 'address', 'range');

-- AlterTable
ALTER TABLE "assets" ADD COLUMN     "comment" TEXT,
ADD COLUMN     "is_cascading" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "is_excluded" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "malicious_hit_at" TIMESTAMPTZ(3),
ADD COLUMN     "tags" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "roots" ADD COLUMN     "approved_by" TEXT,
ADD COLUMN     "authorised_by" TEXT,
ADD COLUMN     "contract_reference" TEXT,
ADD COLUMN     "deleting_since" TIMESTAMPTZ(3),
ADD COLUMN     "expires_at" TIMESTAMPTZ(3),
ADD COLUMN     "grace_ends_at" TIMESTAMPTZ(3),
ADD COLUMN     "recheck_at" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "exclusions" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "kind" "exclusion_kind" NOT NULL,
    "value" TEXT NOT NULL,
    "reason" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "exclusions_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "exclusions_tenant_id_value_kind_key" ON "exclusions"("tenant_id", "value", "kind");

-- CreateIndex
CREATE INDEX "assets_cascading_idx" ON "assets"("tenant_id") WHERE (is_cascading);

-- CreateIndex
CREATE INDEX "roots_recheck_at_idx" ON "roots"("recheck_at");

-- AddForeignKey
ALTER TABLE "exclusions" ADD CONSTRAINT "exclusions_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_by_tenant('exclusions');
