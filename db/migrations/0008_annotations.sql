CREATE TABLE "annotations" (
	"job_id" text collate "C" NOT NULL,
	"trial_id" text collate "C" NOT NULL,
	"id" text collate "C" NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "annotations_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"kind" text NOT NULL,
	"text" text NOT NULL,
	"state" text NOT NULL,
	"author" text NOT NULL,
	"author_kind" text NOT NULL,
	"simulated" boolean NOT NULL,
	"sequence" integer,
	"scan_id" text,
	"verifier" text,
	"created_at" timestamp with time zone,
	"annotation" text NOT NULL,
	CONSTRAINT "annotations_trial_id_id_pk" PRIMARY KEY("trial_id","id")
);
--> statement-breakpoint
ALTER TABLE "annotations" ADD CONSTRAINT "annotations_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "annotations" ADD CONSTRAINT "annotations_trial_id_trials_id_fk" FOREIGN KEY ("trial_id") REFERENCES "public"."trials"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "annotations_by_job" ON "annotations" USING btree ("job_id","position");