ALTER TABLE "records" ADD COLUMN "action_digest" integer;--> statement-breakpoint
ALTER TABLE "records" ADD COLUMN "action_failed" boolean;