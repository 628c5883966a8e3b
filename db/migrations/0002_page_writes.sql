CREATE TABLE "page_writes" (
	"id" text PRIMARY KEY NOT NULL,
	"state" text NOT NULL,
	"answer" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE INDEX "page_writes_by_age" ON "page_writes" USING btree ("created_at");