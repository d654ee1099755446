-- CreateEnum
CREATE TYPE "feed_state" AS ENUM ('syncing', 'ok', 'failed', 'off');

-- CreateTable
CREATE TABLE "feeds" (
    "name" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "credit" TEXT,
    "website" TEXT NOT NULL,
    "state" "feed_state" NOT NULL,
    "problem" TEXT,
    "cursor" JSONB,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "needs_matching" BOOLEAN NOT NULL DEFAULT false,
    "updated_at" TIMESTAMPTZ(3),
    "tried_at" TIMESTAMPTZ(3),
    "due_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "holder" UUID,
    "held_until" TIMESTAMPTZ(3),

    CONSTRAINT "feeds_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "feed_parts" (
    "feed_name" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "is_json" BOOLEAN NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "feed_parts_pkey" PRIMARY KEY ("feed_name","position")
);

-- AddForeignKey
ALTER TABLE "feed_parts" ADD CONSTRAINT "feed_parts_feed_name_fkey" FOREIGN KEY ("feed_name") REFERENCES "feeds"("name") ON DELETE CASCADE ON UPDATE CASCADE;

