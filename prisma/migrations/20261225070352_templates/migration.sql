-- CreateTable
CREATE TABLE "templates" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "key" TEXT NOT NULL,
    "path" TEXT,
    "name" TEXT NOT NULL,
    "score" DOUBLE PRECISION,
    "reason" TEXT,
    "is_enabled" BOOLEAN NOT NULL DEFAULT true,
    "source" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "revision" SERIAL NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "templates_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "templates_key_key" ON "templates"("key");


GRANT SELECT ON "templates" TO foreshore_tenant;
