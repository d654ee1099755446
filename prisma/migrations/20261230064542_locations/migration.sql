-- DropIndex
DROP INDEX "assets_tenant_id_value_type_key";

-- AlterTable
ALTER TABLE "assets" ADD COLUMN     "inside_of" UUID NOT NULL DEFAULT '00000000-0000-0000-0000-000000000000';

-- AlterTable
ALTER TABLE "lanes" ADD COLUMN     "agent_id" UUID,
ADD COLUMN     "location_id" UUID;

-- AlterTable
ALTER TABLE "roots" ADD COLUMN     "location_id" UUID;

-- AlterTable
ALTER TABLE "tasks" ADD COLUMN     "inside_of" UUID NOT NULL DEFAULT '00000000-0000-0000-0000-000000000000',
ADD COLUMN     "location_id" UUID;

-- AlterTable
ALTER TABLE "worker_processes" ADD COLUMN     "addresses" TEXT[];

-- CreateTable
CREATE TABLE "locations" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID,
    "name" TEXT NOT NULL,
    "secret_hash" TEXT,
    "attended_until" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "locations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "agents" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "location_id" UUID NOT NULL,
    "host" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "addresses" TEXT[],
    "slots" INTEGER NOT NULL,
    "problem" TEXT,
    "seen_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "agents_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "agent_messages" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "sender_id" UUID NOT NULL,
    "recipient_id" UUID NOT NULL,
    "body" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "agent_messages_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "scan_sources" (
    "tenant_id" UUID NOT NULL,
    "scan_id" UUID NOT NULL,
    "location" TEXT NOT NULL,
    "address" TEXT NOT NULL,

    CONSTRAINT "scan_sources_pkey" PRIMARY KEY ("scan_id","location","address")
);

-- CreateIndex
CREATE UNIQUE INDEX "locations_secret_hash_key" ON "locations"("secret_hash");

-- CreateIndex
CREATE INDEX "locations_tenant_id_idx" ON "locations"("tenant_id");

-- CreateIndex
CREATE INDEX "agents_location_id_idx" ON "agents"("location_id");

-- CreateIndex
CREATE INDEX "agent_messages_recipient_id_idx" ON "agent_messages"("recipient_id");

-- CreateIndex
CREATE UNIQUE INDEX "assets_tenant_id_value_type_inside_of_key" ON "assets"("tenant_id", "value", "type", "inside_of");

-- CreateIndex
CREATE INDEX "roots_location_id_idx" ON "roots"("location_id") WHERE (location_id IS NOT NULL);

-- AddForeignKey
ALTER TABLE "locations" ADD CONSTRAINT "locations_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "agents" ADD CONSTRAINT "agents_location_id_fkey" FOREIGN KEY ("location_id") REFERENCES "locations"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "scan_sources" ADD CONSTRAINT "scan_sources_tenant_id_scan_id_fkey" FOREIGN KEY ("tenant_id", "scan_id") REFERENCES "scans"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_by_tenant('locations');
CALL isolate_by_tenant('scan_sources');

-- Every tenant may assign roots to the installation's locations.
CREATE POLICY installation ON locations FOR SELECT USING (tenant_id IS NULL);

-- A message lives for a moment and is compressed already. The worker gives up on a job whose message a crash has lost.
ALTER TABLE agent_messages SET UNLOGGED, ALTER COLUMN body SET STORAGE EXTERNAL;
