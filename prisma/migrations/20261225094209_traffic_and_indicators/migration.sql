-- CreateTable
CREATE TABLE "indicator_lists" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "name" TEXT NOT NULL,
    "added_by" TEXT NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "indicator_lists_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "indicators" (
    "id" BIGSERIAL NOT NULL,
    "source" TEXT NOT NULL,
    "list_id" UUID,
    "value" TEXT NOT NULL,
    "port" INTEGER NOT NULL,
    "range" INET,
    "domain" TEXT,
    "threat_type" TEXT NOT NULL,
    "malware" TEXT,
    "malware_printable" TEXT,
    "malware_alias" TEXT,
    "confidence_level" INTEGER,
    "reference" TEXT,
    "tags" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "first_seen_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "indicators_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "listings" (
    "tenant_id" UUID NOT NULL,
    "asset_id" UUID NOT NULL,
    "indicator_id" BIGINT NOT NULL,
    "is_derived" BOOLEAN NOT NULL,
    "last_seen_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "listings_pkey" PRIMARY KEY ("tenant_id","asset_id","indicator_id")
);

-- CreateTable
CREATE TABLE "traffic_sources" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "exporter_address" TEXT,
    "digest" TEXT,
    "format" TEXT,
    "is_reading" BOOLEAN NOT NULL DEFAULT false,
    "flows" BIGINT NOT NULL DEFAULT 0,
    "kept" BIGINT NOT NULL DEFAULT 0,
    "rejected" BIGINT NOT NULL DEFAULT 0,
    "problem" TEXT,
    "received_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "traffic_sources_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "traffic_records" (
    "tenant_id" UUID NOT NULL,
    "source_id" UUID NOT NULL,
    "hour" TIMESTAMPTZ(3) NOT NULL,
    "local_ip" INET NOT NULL,
    "remote_ip" INET NOT NULL,
    "is_inbound" BOOLEAN NOT NULL,
    "protocol" SMALLINT NOT NULL,
    "service_port" INTEGER NOT NULL,
    "src_port" INTEGER,
    "dst_port" INTEGER,
    "hits" BIGINT NOT NULL,
    "bytes" DOUBLE PRECISION NOT NULL,
    "first_at" TIMESTAMPTZ(3) NOT NULL,
    "last_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "traffic_records_pkey" PRIMARY KEY ("tenant_id","source_id","hour","remote_ip","local_ip","is_inbound","protocol","service_port")
);

-- CreateTable
CREATE TABLE "local_networks" (
    "tenant_id" UUID NOT NULL,
    "range" TEXT NOT NULL,
    "public_address" TEXT,

    CONSTRAINT "local_networks_pkey" PRIMARY KEY ("tenant_id","range")
);

-- CreateTable
CREATE TABLE "traffic_threats" (
    "tenant_id" UUID NOT NULL,
    "remote_ip" INET NOT NULL,
    "local_ip" INET NOT NULL,
    "indicator_id" BIGINT NOT NULL,
    "last_at" TIMESTAMPTZ(3) NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "traffic_threats_pkey" PRIMARY KEY ("tenant_id","remote_ip","local_ip","indicator_id")
);

-- CreateIndex
CREATE UNIQUE INDEX "indicator_lists_name_key" ON "indicator_lists"("name");

-- CreateIndex
CREATE INDEX "indicators_range_idx" ON "indicators" USING SPGIST ("range" inet_ops);

-- CreateIndex
CREATE INDEX "indicators_domain_idx" ON "indicators"("domain");

-- CreateIndex
CREATE INDEX "indicators_list_id_idx" ON "indicators"("list_id");

-- CreateIndex
CREATE UNIQUE INDEX "indicators_source_value_port_threat_type_key" ON "indicators"("source", "value", "port", "threat_type");

-- CreateIndex
CREATE UNIQUE INDEX "traffic_sources_exporter_address_key" ON "traffic_sources"("exporter_address");

-- CreateIndex
CREATE INDEX "traffic_sources_tenant_id_digest_idx" ON "traffic_sources"("tenant_id", "digest");

-- CreateIndex
CREATE UNIQUE INDEX "traffic_sources_tenant_id_id_key" ON "traffic_sources"("tenant_id", "id");

-- AddForeignKey
ALTER TABLE "indicators" ADD CONSTRAINT "indicators_list_id_fkey" FOREIGN KEY ("list_id") REFERENCES "indicator_lists"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "listings" ADD CONSTRAINT "listings_tenant_id_asset_id_fkey" FOREIGN KEY ("tenant_id", "asset_id") REFERENCES "assets"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "traffic_sources" ADD CONSTRAINT "traffic_sources_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "traffic_records" ADD CONSTRAINT "traffic_records_tenant_id_source_id_fkey" FOREIGN KEY ("tenant_id", "source_id") REFERENCES "traffic_sources"("tenant_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "local_networks" ADD CONSTRAINT "local_networks_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "traffic_threats" ADD CONSTRAINT "traffic_threats_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_by_tenant('listings');
CALL isolate_by_tenant('traffic_sources');
CALL isolate_by_tenant('traffic_records');
CALL isolate_by_tenant('local_networks');
CALL isolate_by_tenant('traffic_threats');
GRANT SELECT ON "indicators" TO foreshore_tenant;
GRANT SELECT ("id", "name") ON "indicator_lists" TO foreshore_tenant;
