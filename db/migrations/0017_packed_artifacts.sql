ALTER TABLE "artifacts" ADD COLUMN "packed_in" text;--> statement-breakpoint
ALTER TABLE "artifacts" ADD COLUMN "packed_at" integer;--> statement-breakpoint
CREATE INDEX "artifacts_by_pack" ON "artifacts" USING btree ("packed_in") WHERE "artifacts"."packed_in" is not null;