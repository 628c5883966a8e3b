CREATE TABLE "declines" (
	"job_id" text NOT NULL,
	"worker_id" text NOT NULL,
	"reason" text NOT NULL,
	CONSTRAINT "declines_job_id_worker_id_pk" PRIMARY KEY("job_id","worker_id")
);
--> statement-breakpoint
CREATE TABLE "queued_runs" (
	"job_id" text PRIMARY KEY NOT NULL,
	"request" text NOT NULL,
	"spent" text NOT NULL,
	"halt" text
);
--> statement-breakpoint
CREATE TABLE "seats" (
	"job_id" text NOT NULL,
	"number" integer NOT NULL,
	"ticket" uuid NOT NULL,
	"trial_id" text,
	"worker_id" text,
	"retries_left" integer NOT NULL,
	"losses" integer NOT NULL,
	"alone" boolean NOT NULL,
	"model_free" boolean NOT NULL,
	CONSTRAINT "seats_job_id_number_pk" PRIMARY KEY("job_id","number")
);
--> statement-breakpoint
CREATE TABLE "workers" (
	"id" text PRIMARY KEY NOT NULL,
	"host" text NOT NULL,
	"pid" integer NOT NULL,
	"concurrency" integer NOT NULL,
	"draining" boolean NOT NULL,
	"started_at" timestamp with time zone NOT NULL,
	"heartbeat_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "jobs" ADD COLUMN "queued" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "declines" ADD CONSTRAINT "declines_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "declines" ADD CONSTRAINT "declines_worker_id_workers_id_fk" FOREIGN KEY ("worker_id") REFERENCES "public"."workers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "queued_runs" ADD CONSTRAINT "queued_runs_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "seats" ADD CONSTRAINT "seats_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "trials_waiting" ON "trials" USING btree ("job_id","position") WHERE "trials"."status" in ('planned', 'queued');