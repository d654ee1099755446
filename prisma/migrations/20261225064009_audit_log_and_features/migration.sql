-- AlterTable
ALTER TABLE "tenants" ADD COLUMN     "is_ioc_db_integration_enabled" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "is_traffic_monitoring_enabled" BOOLEAN NOT NULL DEFAULT false;

-- CreateIndex
CREATE INDEX "events_errors_idx" ON "events"("tenant_id", "id") WHERE (level = 'error'::event_level);

-- CreateIndex
CREATE INDEX "events_by_people_idx" ON "events"("tenant_id", "id") WHERE (actor_id IS NOT NULL);

