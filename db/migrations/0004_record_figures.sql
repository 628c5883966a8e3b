ALTER TABLE "records" ADD COLUMN "started_ms" double precision;--> statement-breakpoint
ALTER TABLE "records" ADD COLUMN "duration_ms" double precision;--> statement-breakpoint
ALTER TABLE "records" ADD COLUMN "tokens" double precision;--> statement-breakpoint
-- The first default marks the rows that are there, without writing them. A server then brings them up to date.
ALTER TABLE "records" ADD COLUMN "is_outdated" boolean DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE "records" ALTER COLUMN "is_outdated" SET DEFAULT false;--> statement-breakpoint
CREATE INDEX "outdated_records" ON "records" USING btree ("trial_id","execution_id","sequence") WHERE "records"."is_outdated";