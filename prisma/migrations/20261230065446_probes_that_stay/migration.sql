-- AlterTable
ALTER TABLE "probes" ADD COLUMN     "stays_on_server" BOOLEAN NOT NULL DEFAULT false;
