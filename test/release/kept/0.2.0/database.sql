

CREATE SCHEMA drizzle;

CREATE SCHEMA trialbook_views;

CREATE TABLE drizzle.__drizzle_migrations (
    id integer NOT NULL,
    hash text NOT NULL,
    created_at bigint
);

CREATE SEQUENCE drizzle.__drizzle_migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE drizzle.__drizzle_migrations_id_seq OWNED BY drizzle.__drizzle_migrations.id;

CREATE TABLE public.accounts (
    id text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    user_id text NOT NULL,
    account_id text NOT NULL,
    provider_id text NOT NULL,
    password text,
    access_token text,
    refresh_token text,
    id_token text,
    access_token_expires_at timestamp with time zone,
    refresh_token_expires_at timestamp with time zone,
    scope text
);

CREATE TABLE public.annotations (
    job_id text NOT NULL COLLATE pg_catalog."C",
    trial_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    kind text NOT NULL,
    text text NOT NULL,
    state text NOT NULL,
    author text NOT NULL,
    author_kind text NOT NULL,
    simulated boolean NOT NULL,
    sequence integer,
    scan_id text,
    verifier text,
    created_at timestamp with time zone,
    annotation text NOT NULL
);

ALTER TABLE public.annotations ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.annotations_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.artifacts (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    execution_id integer NOT NULL,
    path text NOT NULL,
    role text NOT NULL,
    media_type text NOT NULL,
    sha256 text NOT NULL,
    size bigint NOT NULL,
    packed_in text,
    packed_at integer
);

CREATE TABLE public.audit_results (
    job_id text NOT NULL COLLATE pg_catalog."C",
    trial_id text NOT NULL COLLATE pg_catalog."C",
    verifier_name text NOT NULL,
    requested_at timestamp with time zone NOT NULL,
    status text NOT NULL,
    result text NOT NULL,
    sampled_from integer,
    rival_id text,
    withdrawn_at timestamp with time zone,
    resent_at timestamp with time zone
);

CREATE TABLE public.audits (
    job_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    audit text NOT NULL
);

CREATE TABLE public.awaited_reviews (
    job_id text NOT NULL COLLATE pg_catalog."C",
    trial_id text NOT NULL COLLATE pg_catalog."C",
    verifier_name text NOT NULL,
    since timestamp with time zone,
    rival_id text
);

CREATE TABLE public.claims (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    verifier_name text NOT NULL,
    reviewer text NOT NULL,
    ahead boolean NOT NULL,
    claimed_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.declines (
    job_id text NOT NULL COLLATE pg_catalog."C",
    worker_id text NOT NULL,
    reason text NOT NULL
);

CREATE TABLE public.deleted_jobs (
    id text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.events (
    job_id text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    "timestamp" timestamp with time zone,
    type text NOT NULL,
    status text NOT NULL,
    trial_id text COLLATE pg_catalog."C",
    execution_id integer,
    message text NOT NULL,
    data text NOT NULL
);

ALTER TABLE public.events ALTER COLUMN sequence ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.events_sequence_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.execution_keys (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    execution_id integer NOT NULL,
    key text NOT NULL
);

CREATE TABLE public.executions (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    execution_id integer NOT NULL,
    job_id text NOT NULL COLLATE pg_catalog."C",
    result text NOT NULL,
    receipt text NOT NULL,
    search_text text DEFAULT ''::text NOT NULL,
    session_id text,
    session_at timestamp with time zone
);

CREATE TABLE public.imported_blobs (
    id bigint NOT NULL,
    importer text NOT NULL,
    stored_at timestamp with time zone NOT NULL,
    digests text[] NOT NULL
);

ALTER TABLE public.imported_blobs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.imported_blobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.invitations (
    id text NOT NULL,
    project_id text NOT NULL,
    role text NOT NULL,
    note text NOT NULL,
    created_by text,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.job_cache (
    job_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    version text NOT NULL,
    value text NOT NULL
);

CREATE TABLE public.jobs (
    id text NOT NULL COLLATE pg_catalog."C",
    project_id text NOT NULL,
    name text NOT NULL,
    tags text[] DEFAULT '{}'::text[] NOT NULL,
    archived boolean DEFAULT false NOT NULL,
    plan text NOT NULL,
    search_text text NOT NULL,
    source text NOT NULL,
    git_commit text,
    linked_job_id text COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    run integer DEFAULT 0 NOT NULL,
    heartbeat_at timestamp with time zone,
    runner text,
    queued boolean DEFAULT false NOT NULL,
    ending text,
    ending_reason text,
    finished_at timestamp with time zone,
    revision integer DEFAULT 0 NOT NULL,
    totals text,
    listed_figures text,
    totals_revision integer,
    folder_cursor bigint,
    ending_cause text,
    eval_name text DEFAULT ''::text NOT NULL
);

CREATE TABLE public.log_chunks (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    execution_id integer NOT NULL,
    file text NOT NULL,
    first_line integer NOT NULL,
    chunk text NOT NULL
);

CREATE TABLE public.members (
    project_id text NOT NULL,
    user_id text NOT NULL,
    role text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.page_writes (
    id text NOT NULL,
    state text NOT NULL,
    answer text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.projects (
    id text NOT NULL,
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.published_jobs (
    job_id text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.queued_runs (
    job_id text NOT NULL COLLATE pg_catalog."C",
    request text NOT NULL,
    spent text NOT NULL,
    halt text
);

CREATE TABLE public.received_traces (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    project_id text NOT NULL,
    has_root boolean NOT NULL,
    received_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.records (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    execution_id integer NOT NULL,
    job_id text NOT NULL COLLATE pg_catalog."C",
    sequence integer NOT NULL,
    kind text NOT NULL,
    turn integer,
    body text NOT NULL,
    search_text text DEFAULT ''::text NOT NULL,
    has_error boolean DEFAULT false NOT NULL,
    reward double precision,
    started_ms double precision,
    duration_ms double precision,
    tokens double precision,
    is_outdated boolean DEFAULT false NOT NULL,
    action_digest integer,
    action_failed boolean
);

CREATE TABLE public.reviews (
    id text NOT NULL,
    trial_id text NOT NULL COLLATE pg_catalog."C",
    verifier_name text NOT NULL,
    reviewer text NOT NULL,
    corrects text,
    "position" bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    review text NOT NULL,
    is_final boolean DEFAULT false NOT NULL
);

ALTER TABLE public.reviews ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.reviews_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.rubrics (
    project_id text NOT NULL,
    name text NOT NULL,
    rubric text NOT NULL,
    version integer DEFAULT 1 NOT NULL
);

CREATE TABLE public.seats (
    job_id text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    ticket uuid NOT NULL,
    trial_id text COLLATE pg_catalog."C",
    worker_id text,
    retries_left integer NOT NULL,
    losses integer NOT NULL,
    alone boolean NOT NULL,
    model_free boolean NOT NULL
);

CREATE TABLE public.secrets (
    name text NOT NULL,
    value text NOT NULL
);

CREATE TABLE public.sessions (
    id text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    user_id text NOT NULL,
    token text NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    ip_address text,
    user_agent text
);

CREATE TABLE public.sign_in_attempts (
    id text NOT NULL,
    email text NOT NULL,
    address text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.small_blobs (
    sha256 text NOT NULL,
    content bytea NOT NULL,
    is_compressed boolean DEFAULT false NOT NULL
);

CREATE TABLE public.tasks (
    job_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    "position" bigint NOT NULL,
    content_hash text NOT NULL COLLATE pg_catalog."C",
    pin text NOT NULL,
    tags text[] NOT NULL,
    verifiers text[] NOT NULL,
    plan text NOT NULL,
    search_text text
);

ALTER TABLE public.tasks ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.tasks_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.tokens (
    id text NOT NULL,
    project_id text NOT NULL,
    name text NOT NULL,
    ending text NOT NULL,
    user_id text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    used_at timestamp with time zone
);

CREATE TABLE public.trace_retention (
    project_id text NOT NULL,
    days integer NOT NULL
);

CREATE TABLE public.trials (
    id text NOT NULL COLLATE pg_catalog."C",
    job_id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    agent text NOT NULL,
    task text NOT NULL,
    attempt integer NOT NULL,
    status text NOT NULL,
    executions integer NOT NULL,
    verdict text,
    outcome text NOT NULL,
    score double precision,
    reason text,
    error_code text,
    stop_reason text,
    terminated boolean,
    truncated boolean,
    turns integer,
    step_reward_total double precision,
    latency_ms double precision,
    latency_is_total boolean,
    spend text NOT NULL,
    listed_cost double precision,
    failed_verifiers text[] DEFAULT '{}'::text[] NOT NULL,
    partly_judged boolean,
    carried_from text,
    superseded integer DEFAULT 0 NOT NULL
);

ALTER TABLE public.trials ALTER COLUMN "position" ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.trials_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.users (
    id text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    name text NOT NULL,
    email text NOT NULL,
    email_verified boolean NOT NULL,
    image text
);

CREATE TABLE public.verifications (
    id text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    identifier text NOT NULL,
    value text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.verifier_results (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    execution_id integer NOT NULL,
    job_id text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    verifier_name text NOT NULL,
    status text NOT NULL,
    score double precision,
    passed boolean,
    result text NOT NULL,
    search_text text DEFAULT ''::text NOT NULL
);

CREATE TABLE public.waiting_spans (
    id bigint NOT NULL,
    project_id text NOT NULL,
    trial_id text NOT NULL COLLATE pg_catalog."C",
    spans integer NOT NULL,
    bytes integer NOT NULL,
    has_root boolean NOT NULL,
    has_call boolean NOT NULL,
    received_at timestamp with time zone DEFAULT now() NOT NULL,
    due_at timestamp with time zone DEFAULT (now() + '00:00:00.5'::interval),
    body text NOT NULL
);

ALTER TABLE public.waiting_spans ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.waiting_spans_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.workers (
    id text NOT NULL,
    host text NOT NULL,
    pid integer NOT NULL,
    concurrency integer NOT NULL,
    draining boolean NOT NULL,
    started_at timestamp with time zone NOT NULL,
    heartbeat_at timestamp with time zone NOT NULL
);

CREATE VIEW trialbook_views.jobs AS
 SELECT (j.id COLLATE "C") AS id,
    j.name,
    j.eval_name AS eval,
    j.source,
    j.tags,
    j.git_commit,
    j.archived,
    (j.linked_job_id COLLATE "C") AS linked_job_id,
    j.created_at,
    j.finished_at,
    j.ending
   FROM public.jobs j
  WHERE ((j.project_id = COALESCE(NULLIF(current_setting('trialbook.project'::text, true), ''::text), 'default'::text)) AND (j.source <> 'Trialbook scan'::text));

CREATE VIEW trialbook_views.labels AS
 SELECT (t.id COLLATE "C") AS trial_id,
    (t.job_id COLLATE "C") AS job_id,
    t.agent,
    t.task,
    a.text AS name,
    a.author,
    a.author_kind,
    a.simulated,
    (a.state = 'confirmed'::text) AS confirmed,
    a.sequence,
    a.created_at
   FROM ((public.trials t
     JOIN public.jobs j ON (((j.id = t.job_id) AND (j.project_id = COALESCE(NULLIF(current_setting('trialbook.project'::text, true), ''::text), 'default'::text)) AND (j.source <> 'Trialbook scan'::text))))
     JOIN public.annotations a ON (((a.trial_id = t.id) AND (a.kind = 'label'::text) AND (a.state = ANY (ARRAY['given'::text, 'confirmed'::text])))));

CREATE VIEW trialbook_views.records AS
 SELECT (t.id COLLATE "C") AS trial_id,
    (t.job_id COLLATE "C") AS job_id,
    t.agent,
    t.task,
    r.sequence,
    r.kind,
    r.turn,
    r.has_error,
    r.reward,
    r.search_text AS text,
    (
        CASE
            WHEN (strpos(r.body, '\u'::text) > 0) THEN regexp_replace(replace(r.body, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
            ELSE r.body
        END)::jsonb AS body
   FROM ((public.trials t
     JOIN public.jobs j ON (((j.id = t.job_id) AND (j.project_id = COALESCE(NULLIF(current_setting('trialbook.project'::text, true), ''::text), 'default'::text)) AND (j.source <> 'Trialbook scan'::text))))
     JOIN public.records r ON (((r.trial_id = t.id) AND (r.execution_id = (t.executions - 1)))));

CREATE VIEW trialbook_views.scores AS
 SELECT (t.id COLLATE "C") AS trial_id,
    (t.job_id COLLATE "C") AS job_id,
    t.agent,
    t.task,
    v.verifier_name AS verifier,
    v.status,
    v.score,
    v.passed,
    (((
        CASE
            WHEN (strpos(v.result, '\u'::text) > 0) THEN regexp_replace(replace(v.result, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
            ELSE v.result
        END)::jsonb ->> 'weight'::text))::double precision AS weight,
    ((
        CASE
            WHEN (strpos(v.result, '\u'::text) > 0) THEN regexp_replace(replace(v.result, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
            ELSE v.result
        END)::jsonb ->> 'feedback'::text) AS feedback,
    (COALESCE(((
        CASE
            WHEN (strpos(v.result, '\u'::text) > 0) THEN regexp_replace(replace(v.result, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
            ELSE v.result
        END)::jsonb ->> 'simulated'::text), 'false'::text))::boolean AS simulated
   FROM ((public.trials t
     JOIN public.jobs j ON (((j.id = t.job_id) AND (j.project_id = COALESCE(NULLIF(current_setting('trialbook.project'::text, true), ''::text), 'default'::text)) AND (j.source <> 'Trialbook scan'::text))))
     JOIN public.verifier_results v ON (((v.trial_id = t.id) AND (v.execution_id = (t.executions - 1)))));

CREATE VIEW trialbook_views.trials AS
 SELECT (t.id COLLATE "C") AS id,
    (t.job_id COLLATE "C") AS job_id,
    t.agent,
    t.task,
    t.attempt,
    ( SELECT (a.value ->> 'model'::text)
           FROM jsonb_array_elements(((
                CASE
                    WHEN (strpos(j.plan, '\u'::text) > 0) THEN regexp_replace(replace(j.plan, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE j.plan
                END)::jsonb -> 'agents'::text)) a(value)
          WHERE ((a.value ->> 'name'::text) = t.agent)) AS model,
    (( SELECT (a.value ->> 'simulated'::text)
           FROM jsonb_array_elements(((
                CASE
                    WHEN (strpos(j.plan, '\u'::text) > 0) THEN regexp_replace(replace(j.plan, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE j.plan
                END)::jsonb -> 'agents'::text)) a(value)
          WHERE ((a.value ->> 'name'::text) = t.agent)))::boolean AS simulated,
    t.status,
    t.verdict,
    t.outcome,
    t.score,
        CASE t.outcome
            WHEN 'agent_failure'::text THEN (0)::double precision
            WHEN 'scored'::text THEN t.score
            ELSE NULL::double precision
        END AS counts_as,
    t.reason,
    t.error_code,
    t.stop_reason,
    t.executions AS execution_count,
    t.turns,
    t.latency_ms,
    t.latency_is_total,
    (( SELECT
                CASE
                    WHEN (NOT ((COALESCE(sum(u.calls_missing_tokens), (0)::bigint) > COALESCE(sum(u.calls_refused), (0)::bigint)) OR (count(u.executions_unrecorded) > 0))) THEN sum(u.input_tokens)
                    ELSE NULL::double precision
                END AS "case"
           FROM ( SELECT (t.spend)::jsonb AS spend) stored(spend),
            LATERAL jsonb_to_recordset(
                CASE
                    WHEN (stored.spend ? 'carried'::text) THEN jsonb_build_array(((stored.spend -> 'carried'::text) -> 'agent'::text))
                    ELSE jsonb_build_array((stored.spend -> 'selected'::text), (stored.spend -> 'retried'::text))
                END) u(input_tokens double precision, output_tokens double precision, cost_usd double precision, estimated_cost_usd double precision, unreported_estimate_usd double precision, calls_missing_tokens integer, calls_missing_cost integer, calls_missing_estimate integer, calls_unpriced integer, calls_refused integer, executions_unrecorded integer)))::bigint AS input_tokens,
    (( SELECT
                CASE
                    WHEN (NOT ((COALESCE(sum(u.calls_missing_tokens), (0)::bigint) > COALESCE(sum(u.calls_refused), (0)::bigint)) OR (count(u.executions_unrecorded) > 0))) THEN sum(u.output_tokens)
                    ELSE NULL::double precision
                END AS "case"
           FROM ( SELECT (t.spend)::jsonb AS spend) stored(spend),
            LATERAL jsonb_to_recordset(
                CASE
                    WHEN (stored.spend ? 'carried'::text) THEN jsonb_build_array(((stored.spend -> 'carried'::text) -> 'agent'::text))
                    ELSE jsonb_build_array((stored.spend -> 'selected'::text), (stored.spend -> 'retried'::text))
                END) u(input_tokens double precision, output_tokens double precision, cost_usd double precision, estimated_cost_usd double precision, unreported_estimate_usd double precision, calls_missing_tokens integer, calls_missing_cost integer, calls_missing_estimate integer, calls_unpriced integer, calls_refused integer, executions_unrecorded integer)))::bigint AS output_tokens,
    t.listed_cost AS cost_usd,
    ( SELECT (count(
                CASE
                    WHEN (u.cost_usd IS NULL) THEN u.estimated_cost_usd
                    ELSE u.unreported_estimate_usd
                END) > 0)
           FROM ( SELECT (t.spend)::jsonb AS spend) stored(spend),
            LATERAL jsonb_to_recordset(
                CASE
                    WHEN (stored.spend ? 'carried'::text) THEN jsonb_build_array(((stored.spend -> 'carried'::text) -> 'agent'::text))
                    ELSE jsonb_build_array((stored.spend -> 'selected'::text), (stored.spend -> 'retried'::text))
                END) u(input_tokens double precision, output_tokens double precision, cost_usd double precision, estimated_cost_usd double precision, unreported_estimate_usd double precision, calls_missing_tokens integer, calls_missing_cost integer, calls_missing_estimate integer, calls_unpriced integer, calls_refused integer, executions_unrecorded integer)) AS cost_is_estimate,
    ( SELECT ((COALESCE(sum(
                CASE
                    WHEN (
                    CASE
                        WHEN (u.cost_usd IS NULL) THEN u.estimated_cost_usd
                        ELSE u.unreported_estimate_usd
                    END IS NULL) THEN u.calls_missing_cost
                    WHEN (u.cost_usd IS NULL) THEN u.calls_missing_estimate
                    ELSE u.calls_unpriced
                END), (0)::bigint) > COALESCE(sum(u.calls_refused), (0)::bigint)) OR (count(u.executions_unrecorded) > 0))
           FROM ( SELECT (t.spend)::jsonb AS spend) stored(spend),
            LATERAL jsonb_to_recordset(
                CASE
                    WHEN (stored.spend ? 'carried'::text) THEN jsonb_build_array(((stored.spend -> 'carried'::text) -> 'agent'::text))
                    ELSE jsonb_build_array((stored.spend -> 'selected'::text), (stored.spend -> 'retried'::text))
                END) u(input_tokens double precision, output_tokens double precision, cost_usd double precision, estimated_cost_usd double precision, unreported_estimate_usd double precision, calls_missing_tokens integer, calls_missing_cost integer, calls_missing_estimate integer, calls_unpriced integer, calls_refused integer, executions_unrecorded integer)) AS cost_is_partial,
    (((t.spend)::jsonb ? 'carried'::text) AND (t.status <> 'cancelled'::text)) AS carried,
    (( SELECT ((
                CASE
                    WHEN (strpos(e.receipt, '\u'::text) > 0) THEN regexp_replace(replace(e.receipt, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE e.receipt
                END)::jsonb ->> 'started_at'::text)
           FROM public.executions e
          WHERE ((e.trial_id = t.id) AND (e.execution_id = (t.executions - 1)))))::timestamp with time zone AS started_at,
    (( SELECT ((
                CASE
                    WHEN (strpos(e.receipt, '\u'::text) > 0) THEN regexp_replace(replace(e.receipt, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE e.receipt
                END)::jsonb ->> 'completed_at'::text)
           FROM public.executions e
          WHERE ((e.trial_id = t.id) AND (e.execution_id = (t.executions - 1)))))::timestamp with time zone AS completed_at,
    ( SELECT k.tags
           FROM public.tasks k
          WHERE ((k.job_id = t.job_id) AND (k.name = t.task))) AS tags,
    ( SELECT COALESCE(NULLIF(((
                CASE
                    WHEN (strpos(k.plan, '\u'::text) > 0) THEN regexp_replace(replace(k.plan, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE k.plan
                END)::jsonb -> 'input'::text), 'null'::jsonb), NULLIF(((
                CASE
                    WHEN (strpos(k.plan, '\u'::text) > 0) THEN regexp_replace(replace(k.plan, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE k.plan
                END)::jsonb -> 'instructions'::text), 'null'::jsonb)) AS "coalesce"
           FROM public.tasks k
          WHERE ((k.job_id = t.job_id) AND (k.name = t.task))) AS input,
    ( SELECT NULLIF(((
                CASE
                    WHEN (strpos(k.plan, '\u'::text) > 0) THEN regexp_replace(replace(k.plan, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE k.plan
                END)::jsonb -> 'expected'::text), 'null'::jsonb) AS "nullif"
           FROM public.tasks k
          WHERE ((k.job_id = t.job_id) AND (k.name = t.task))) AS expected,
    ( SELECT ((
                CASE
                    WHEN (strpos(k.plan, '\u'::text) > 0) THEN regexp_replace(replace(k.plan, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE k.plan
                END)::jsonb -> 'metadata'::text)
           FROM public.tasks k
          WHERE ((k.job_id = t.job_id) AND (k.name = t.task))) AS metadata,
    ( SELECT NULLIF(((
                CASE
                    WHEN (strpos(e.result, '\u'::text) > 0) THEN regexp_replace(replace(e.result, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE e.result
                END)::jsonb -> 'output'::text), 'null'::jsonb) AS "nullif"
           FROM public.executions e
          WHERE ((e.trial_id = t.id) AND (e.execution_id = (t.executions - 1)))) AS output
   FROM (public.trials t
     JOIN public.jobs j ON (((j.id = t.job_id) AND (j.project_id = COALESCE(NULLIF(current_setting('trialbook.project'::text, true), ''::text), 'default'::text)) AND (j.source <> 'Trialbook scan'::text))));

ALTER TABLE ONLY drizzle.__drizzle_migrations ALTER COLUMN id SET DEFAULT nextval('drizzle.__drizzle_migrations_id_seq'::regclass);

INSERT INTO drizzle.__drizzle_migrations VALUES (1, '88375f8270ccf33cde9dfa4a1bd173b270e7e9e1f5dcc250cca2ea659c384412', 1798536910973);
INSERT INTO drizzle.__drizzle_migrations VALUES (2, '46d3b6f27d86146ef3bdd6b70f27121d6b062736865f963b299aba1e0d787708', 1798783879017);
INSERT INTO drizzle.__drizzle_migrations VALUES (3, 'b923a5706c912670428cf34c1318acf2e791e8ff3f9dbaa3bb3a749e36a06c65', 1798785269586);
INSERT INTO drizzle.__drizzle_migrations VALUES (4, 'bf982374743d343a884162131ce4eef2b6518c6da5172718ed253ce4e87a0c41', 1798787807299);
INSERT INTO drizzle.__drizzle_migrations VALUES (5, '755e39965c6c56980419a6293974bcc0d07b79a63d406686bba2d8728da14f8c', 1798797512060);
INSERT INTO drizzle.__drizzle_migrations VALUES (6, '818ca54b222f505925163b34b2dad04415f23ec1e171db29ff65981bc9fee05e', 1798798354533);
INSERT INTO drizzle.__drizzle_migrations VALUES (7, '73c0ddc5c08a039458ffd8bf695ddffddb5d4d0ba9af314a060295a8b3269862', 1798798790956);
INSERT INTO drizzle.__drizzle_migrations VALUES (8, '22c854a683e44550c944a2d3c40699d5845d0900a3a667e3ee9df4ad8a5a5581', 1798801083248);
INSERT INTO drizzle.__drizzle_migrations VALUES (9, '16e9adf1cfeeafae20539506c05eb385f1e6b19ee84d2ccf70df208672c3f7cd', 1798843918074);
INSERT INTO drizzle.__drizzle_migrations VALUES (10, '1caa98dc12e7d87cdd0d281f501dd8fe89096239b703d25ce5451f653756e767', 1798844564120);
INSERT INTO drizzle.__drizzle_migrations VALUES (11, 'd597153831c290eac0aa38cd4709a61ed071bf4a0635c2a2fc759e3e379f4739', 1798845709980);
INSERT INTO drizzle.__drizzle_migrations VALUES (12, '8c585056a1d6b1b835556c324b0107f0b60bb3ae8898488d8177f6b6e2199c1d', 1798870979415);
INSERT INTO drizzle.__drizzle_migrations VALUES (13, '3206ccc32407cf47debc1755883b06b44a54bdeba304580510aa08a4b3561c52', 1798871610448);
INSERT INTO drizzle.__drizzle_migrations VALUES (14, '883b3831a9fef5ebd716406e3525928ce75c40943a6f19b6492b1c65f71aab0c', 1798872605255);
INSERT INTO drizzle.__drizzle_migrations VALUES (15, '4a9b4f61dfe474fd7e4bc72553203b5fc2f09e67c09f8967532b209d503e5015', 1798874715458);
INSERT INTO drizzle.__drizzle_migrations VALUES (16, '876ca5f40bcef23ecd14bec6f235fc5c0e6e23d571fc181715701516cfc8284c', 1798876095658);
INSERT INTO drizzle.__drizzle_migrations VALUES (17, '11095c68e41a5fe92d260c945ebbf6790f9581659016bf8010e07216dd4bc081', 1798883091219);
INSERT INTO drizzle.__drizzle_migrations VALUES (18, '425aaf405ac6875ce63d257788d6d0a39eb4304aeaa23816efbda37eccc1d0ba', 1798895130388);

INSERT INTO public.accounts VALUES ('1hmzsbGIphXy4ttLm4fw9cHjrT6CjbvI', '2027-01-02 14:42:53.669+00', '2027-01-02 14:42:53.669+00', 'ZxE5Kg8FuHFKMwQ3L9ZjYJ1BWsDVjRLA', 'ZxE5Kg8FuHFKMwQ3L9ZjYJ1BWsDVjRLA', 'credential', 'dac1e27ebfa84a6904e2eb6cf743fe2a:2dc68bd045f2e04b04149e38423b6a0b999658605a5a6658e4ff99d50fa73f6e28bb6663d96de641436b1f4a0b9946a4b3d9f8bf5adb92cfd32efc5a6ca962f7', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.accounts VALUES ('NDkglvV8zWjzFiVOmGRdpzBMreKsWQxY', '2027-01-02 14:42:53.819+00', '2027-01-02 14:42:53.819+00', '3vVStOu81X4gOBa4OYKTdEB04i89Bi8U', '3vVStOu81X4gOBa4OYKTdEB04i89Bi8U', 'credential', 'c305c6b917caa55f6f364c76608934c2:7fb882bfeb963091e71ae5358e43b0776c2df492ceb9968c009c2612d9311b62fd5abacf4c33c0ce36ba33ac398cc443a3792f1f350cc0f5949e07f51dc68ce4', NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO public.annotations OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 'trl_290e60b0f8010210f885ff5b', 'ann_60e65fb5029411913de09f08', 1, 'label', 'lucky', 'given', 'luck', 'rule', false, NULL, NULL, 'luck', '2027-01-02 14:42:39.095+00', '{"id":"ann_60e65fb5029411913de09f08","trial_id":"trl_290e60b0f8010210f885ff5b","kind":"label","text":"lucky","author":{"kind":"rule","name":"luck"},"verifier":"luck","created_at":"2027-01-02T14:42:39.095Z","changes":[]}');
INSERT INTO public.annotations OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 'trl_d84038072f56e69caba3fbba', 'ann_60e65fb5029411913de09f08', 2, 'label', 'lucky', 'given', 'luck', 'rule', false, NULL, NULL, 'luck', '2027-01-02 14:42:39.142+00', '{"id":"ann_60e65fb5029411913de09f08","trial_id":"trl_d84038072f56e69caba3fbba","kind":"label","text":"lucky","author":{"kind":"rule","name":"luck"},"verifier":"luck","created_at":"2027-01-02T14:42:39.142Z","changes":[]}');
INSERT INTO public.annotations OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 'trl_4ca8ed9a5c6f4d91ba7db53f', 'ann_60e65fb5029411913de09f08', 3, 'label', 'lucky', 'given', 'luck', 'rule', false, NULL, NULL, 'luck', '2027-01-02 14:42:39.158+00', '{"id":"ann_60e65fb5029411913de09f08","trial_id":"trl_4ca8ed9a5c6f4d91ba7db53f","kind":"label","text":"lucky","author":{"kind":"rule","name":"luck"},"verifier":"luck","created_at":"2027-01-02T14:42:39.158Z","changes":[]}');
INSERT INTO public.annotations OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 'trl_20c35558d32feec4c5f9f822', 'ann_36b7b87b867cf15e9f4f7b53', 4, 'label', 'hasty', 'given', 'grader', 'person', false, NULL, NULL, NULL, '2027-01-02 14:42:51.645+00', '{"id":"ann_36b7b87b867cf15e9f4f7b53","trial_id":"trl_20c35558d32feec4c5f9f822","author":{"kind":"person","name":"grader"},"created_at":"2027-01-02T14:42:51.645Z","changes":[],"kind":"label","text":"hasty"}');
INSERT INTO public.annotations OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 'trl_20c35558d32feec4c5f9f822', 'ann_2ab59a9290284abfd0b68177', 5, 'label', 'mistaken', 'removed', 'grader', 'person', false, NULL, NULL, NULL, '2027-01-02 14:42:51.645+00', '{"id":"ann_2ab59a9290284abfd0b68177","trial_id":"trl_20c35558d32feec4c5f9f822","author":{"kind":"person","name":"grader"},"created_at":"2027-01-02T14:42:51.645Z","changes":[{"action":"remove","by":"grader","at":"2027-01-02T14:42:52.184Z"}],"kind":"label","text":"mistaken"}');
INSERT INTO public.annotations OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 'trl_20c35558d32feec4c5f9f822', 'ann_67c4a1008deab8153f304c63', 7, 'note', 'Guessed', 'given', 'grader', 'person', false, 1, NULL, NULL, '2027-01-02 14:42:52.711+00', '{"id":"ann_67c4a1008deab8153f304c63","trial_id":"trl_20c35558d32feec4c5f9f822","author":{"kind":"person","name":"grader"},"sequence":1,"execution_id":0,"created_at":"2027-01-02T14:42:52.711Z","changes":[],"kind":"note","text":"Guessed"}');

INSERT INTO public.artifacts VALUES ('trl_c087688e807e339b7dc089f2', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:a901cf5d88e9a2d0a70f07808e2b4119f08ba7e98c9b87508a9850b47a87c74f', 250, 'sha256:57de7a7f1239bb725f518e9ca07fd8b40c2111eb4be204a73ad99443c86c6be1', 0);
INSERT INTO public.artifacts VALUES ('trl_290e60b0f8010210f885ff5b', 0, 'evidence.json', 'evidence', 'application/json', 'sha256:b5a4703a0aaffab10875f0ffbc35de2e8aa63424d1421dd41323d13057f822a6', 432, 'sha256:57de7a7f1239bb725f518e9ca07fd8b40c2111eb4be204a73ad99443c86c6be1', 250);
INSERT INTO public.artifacts VALUES ('trl_290e60b0f8010210f885ff5b', 0, 'agent/choice.txt', 'output', 'text/plain', 'sha256:cedd671ab650986755006b5d7dc7f31a189e9603018b709909e30361f706c1ea', 6, 'sha256:57de7a7f1239bb725f518e9ca07fd8b40c2111eb4be204a73ad99443c86c6be1', 682);
INSERT INTO public.artifacts VALUES ('trl_290e60b0f8010210f885ff5b', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:3d51100b4b560d33a3d4eb846d0df8275e06cc2384104c7eda436dac0f866bc5', 567, 'sha256:57de7a7f1239bb725f518e9ca07fd8b40c2111eb4be204a73ad99443c86c6be1', 688);
INSERT INTO public.artifacts VALUES ('trl_290e60b0f8010210f885ff5b', 0, 'atif-trajectory.json', 'trajectory', 'application/json', 'sha256:f43b90f43784e751517239e2b55b337b431ccc8ae6cb3473689ef71c324e499a', 765, 'sha256:57de7a7f1239bb725f518e9ca07fd8b40c2111eb4be204a73ad99443c86c6be1', 1255);
INSERT INTO public.artifacts VALUES ('trl_20c35558d32feec4c5f9f822', 0, 'evidence.json', 'evidence', 'application/json', 'sha256:d88ec421be76990bf605b9cd9fd0260b8c803b8ab09879d28c200355cb8462a8', 455, 'sha256:57de7a7f1239bb725f518e9ca07fd8b40c2111eb4be204a73ad99443c86c6be1', 2020);
INSERT INTO public.artifacts VALUES ('trl_20c35558d32feec4c5f9f822', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:109882a7f8e70c06227119b9c7f080fd4a729970ca54b21a31ad4c03ea1cda3c', 1220, 'sha256:57de7a7f1239bb725f518e9ca07fd8b40c2111eb4be204a73ad99443c86c6be1', 2475);
INSERT INTO public.artifacts VALUES ('trl_20c35558d32feec4c5f9f822', 0, 'atif-trajectory.json', 'trajectory', 'application/json', 'sha256:9241a6be529f0333ebbd7c85c91bd86c4a941b4a29d362465f92f3e73363c07e', 1134, 'sha256:57de7a7f1239bb725f518e9ca07fd8b40c2111eb4be204a73ad99443c86c6be1', 3695);
INSERT INTO public.artifacts VALUES ('trl_d84038072f56e69caba3fbba', 0, 'evidence.json', 'evidence', 'application/json', 'sha256:0860dbefb665a228adb82b2e094ac79c9f863c5611ffe5a3987f7103b8159ad1', 443, 'sha256:57de7a7f1239bb725f518e9ca07fd8b40c2111eb4be204a73ad99443c86c6be1', 4829);
INSERT INTO public.artifacts VALUES ('trl_d84038072f56e69caba3fbba', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:da463957b9853ed018de056708acd0dc7bcdc1ca93c74248bdcacdcbc69f63cc', 1235, 'sha256:57de7a7f1239bb725f518e9ca07fd8b40c2111eb4be204a73ad99443c86c6be1', 5272);
INSERT INTO public.artifacts VALUES ('trl_d84038072f56e69caba3fbba', 0, 'atif-trajectory.json', 'trajectory', 'application/json', 'sha256:cc446bf816483d0961ed1aee56c9628c10365b5c54614d15b78573178e249633', 1144, 'sha256:57de7a7f1239bb725f518e9ca07fd8b40c2111eb4be204a73ad99443c86c6be1', 6507);
INSERT INTO public.artifacts VALUES ('trl_4ca8ed9a5c6f4d91ba7db53f', 0, 'evidence.json', 'evidence', 'application/json', 'sha256:de40275fd92ba2dd617916e028774ae0ee917541d1968bbf612418f3e7e8b0cd', 427, 'sha256:57de7a7f1239bb725f518e9ca07fd8b40c2111eb4be204a73ad99443c86c6be1', 7651);
INSERT INTO public.artifacts VALUES ('trl_4ca8ed9a5c6f4d91ba7db53f', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:aa6a7b12649d602b58f7e0288a90e1018ace5e287346b2e83ce19b4ff588a2f3', 12453, NULL, NULL);
INSERT INTO public.artifacts VALUES ('trl_4ca8ed9a5c6f4d91ba7db53f', 0, 'atif-trajectory.json', 'trajectory', 'application/json', 'sha256:e55ab8a6cb064a2f0bfdf7dee208ac7591c6183b522bf4e3977f915287c35d56', 12226, NULL, NULL);
INSERT INTO public.artifacts VALUES ('trl_91f941ccade4e77601c74807', 0, 'evidence.json', 'evidence', 'application/json', 'sha256:7b3e8dedaaea8a5c39ede4a7d0b8d19d2918105e7490b1f2d0427f0fdbe9d1ed', 439, 'sha256:57de7a7f1239bb725f518e9ca07fd8b40c2111eb4be204a73ad99443c86c6be1', 8078);
INSERT INTO public.artifacts VALUES ('trl_91f941ccade4e77601c74807', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:6fa8785ff617fa1708898fe7b9984937ba09def8fcddf685506a1246452a6bac', 12445, NULL, NULL);
INSERT INTO public.artifacts VALUES ('trl_91f941ccade4e77601c74807', 0, 'atif-trajectory.json', 'trajectory', 'application/json', 'sha256:020df80176caa2126c0dc49832a6615245073ddffc79e94267c781730a05d947', 12223, NULL, NULL);
INSERT INTO public.artifacts VALUES ('trl_218b150f6b09223af6479e16', 0, 'trace.json', 'original', 'application/json', 'sha256:9417161544975bbe4909a4907a4894a2c5685dc9bf9251c7627fa072514cf5a3', 2557, NULL, NULL);

INSERT INTO public.audit_results VALUES ('job_758089a418c0ac19dfd4bcfe', 'trl_91f941ccade4e77601c74807', 'Which is better?', '2027-01-02 14:42:50.081+00', 'awaiting_review', '{"verifier_name":"Which is better?","verifier_digest":"sha256:7eb666495894cfe4f4ea184a280648db14a5cd79b09fb4118138b9571bd5a6f6","kind":"human","weight":1,"minimum":null,"status":"awaiting_review","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":null}', NULL, 'trl_20c35558d32feec4c5f9f822', NULL, NULL);
INSERT INTO public.audit_results VALUES ('job_758089a418c0ac19dfd4bcfe', 'trl_4ca8ed9a5c6f4d91ba7db53f', 'Which is better?', '2027-01-02 14:42:50.081+00', 'succeeded', '{"verifier_name":"Which is better?","verifier_digest":"sha256:7eb666495894cfe4f4ea184a280648db14a5cd79b09fb4118138b9571bd5a6f6","kind":"human","weight":1,"minimum":null,"status":"succeeded","score":1,"passed":null,"scores":{"better":1},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":"2027-01-02T14:42:50.603Z","choices":{"better":["this"]}}', NULL, 'trl_d84038072f56e69caba3fbba', NULL, NULL);
INSERT INTO public.audit_results VALUES ('job_758089a418c0ac19dfd4bcfe', 'trl_d84038072f56e69caba3fbba', 'Care audit', '2027-01-02 14:42:51.153+00', 'awaiting_review', '{"verifier_name":"Care audit","verifier_digest":"sha256:9eeb2cc2314fe5121f4b6fa54fc88988d44095d01b1ab0a3b9efe6cb1fc3e206","kind":"human","weight":1,"minimum":null,"status":"awaiting_review","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":null}', NULL, NULL, NULL, NULL);
INSERT INTO public.audit_results VALUES ('job_758089a418c0ac19dfd4bcfe', 'trl_4ca8ed9a5c6f4d91ba7db53f', 'Care audit', '2027-01-02 14:42:51.153+00', 'awaiting_review', '{"verifier_name":"Care audit","verifier_digest":"sha256:9eeb2cc2314fe5121f4b6fa54fc88988d44095d01b1ab0a3b9efe6cb1fc3e206","kind":"human","weight":1,"minimum":null,"status":"awaiting_review","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":null}', NULL, NULL, NULL, NULL);

INSERT INTO public.audits VALUES ('job_758089a418c0ac19dfd4bcfe', 'Which is better?', '{"name":"Which is better?","kind":"human","content_hash":"sha256:7eb666495894cfe4f4ea184a280648db14a5cd79b09fb4118138b9571bd5a6f6","weight":1,"instructions":"Which answer is better?","criteria":[{"name":"better","description":"","weight":1,"min_score":0,"max_score":1,"options":[{"name":"this","value":1},{"name":"tie","value":0.5},{"name":"other","value":0}],"cannot_tell":true}],"minimum":null,"reviews_required":1,"compares":{"candidate":"asks-twice","baseline":"sim-first","baseline_job_id":null}}');
INSERT INTO public.audits VALUES ('job_758089a418c0ac19dfd4bcfe', 'Care audit', '{"name":"Care audit","kind":"human","content_hash":"sha256:9eeb2cc2314fe5121f4b6fa54fc88988d44095d01b1ab0a3b9efe6cb1fc3e206","weight":1,"instructions":"Was the choice sensible?","criteria":[{"name":"sense","description":"It follows the hint.","weight":1,"min_score":1,"max_score":5}],"minimum":null,"reviews_required":1}');

INSERT INTO public.awaited_reviews VALUES ('job_758089a418c0ac19dfd4bcfe', 'trl_290e60b0f8010210f885ff5b', 'Care', '2027-01-02 14:42:39.097+00', NULL);
INSERT INTO public.awaited_reviews VALUES ('job_758089a418c0ac19dfd4bcfe', 'trl_91f941ccade4e77601c74807', 'Which is better?', '2027-01-02 14:42:50.081+00', 'trl_20c35558d32feec4c5f9f822');
INSERT INTO public.awaited_reviews VALUES ('job_758089a418c0ac19dfd4bcfe', 'trl_d84038072f56e69caba3fbba', 'Care audit', '2027-01-02 14:42:51.153+00', NULL);
INSERT INTO public.awaited_reviews VALUES ('job_758089a418c0ac19dfd4bcfe', 'trl_4ca8ed9a5c6f4d91ba7db53f', 'Care audit', '2027-01-02 14:42:51.153+00', NULL);

INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 1, '2027-01-02 14:42:38.958+00', 'planned', 'planned', NULL, NULL, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 2, '2027-01-02 14:42:38.97+00', 'queued', 'queued', 'trl_20c35558d32feec4c5f9f822', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 3, '2027-01-02 14:42:38.97+00', 'provisioning', 'provisioning', 'trl_20c35558d32feec4c5f9f822', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 4, '2027-01-02 14:42:38.972+00', 'queued', 'queued', 'trl_91f941ccade4e77601c74807', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 5, '2027-01-02 14:42:38.972+00', 'provisioning', 'provisioning', 'trl_91f941ccade4e77601c74807', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 6, '2027-01-02 14:42:38.973+00', 'queued', 'queued', 'trl_290e60b0f8010210f885ff5b', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 7, '2027-01-02 14:42:38.973+00', 'provisioning', 'provisioning', 'trl_290e60b0f8010210f885ff5b', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 8, '2027-01-02 14:42:38.974+00', 'queued', 'queued', 'trl_d84038072f56e69caba3fbba', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 9, '2027-01-02 14:42:38.974+00', 'provisioning', 'provisioning', 'trl_d84038072f56e69caba3fbba', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 10, '2027-01-02 14:42:38.974+00', 'queued', 'queued', 'trl_4ca8ed9a5c6f4d91ba7db53f', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 11, '2027-01-02 14:42:38.974+00', 'provisioning', 'provisioning', 'trl_4ca8ed9a5c6f4d91ba7db53f', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 12, '2027-01-02 14:42:38.975+00', 'queued', 'queued', 'trl_c087688e807e339b7dc089f2', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 13, '2027-01-02 14:42:38.975+00', 'provisioning', 'provisioning', 'trl_c087688e807e339b7dc089f2', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 14, '2027-01-02 14:42:38.977+00', 'running', 'running', 'trl_20c35558d32feec4c5f9f822', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 15, '2027-01-02 14:42:39.065+00', 'running', 'running', 'trl_91f941ccade4e77601c74807', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 16, '2027-01-02 14:42:39.066+00', 'running', 'running', 'trl_290e60b0f8010210f885ff5b', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 17, '2027-01-02 14:42:39.068+00', 'running', 'running', 'trl_d84038072f56e69caba3fbba', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 18, '2027-01-02 14:42:39.068+00', 'running', 'running', 'trl_4ca8ed9a5c6f4d91ba7db53f', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 19, '2027-01-02 14:42:39.069+00', 'running', 'running', 'trl_c087688e807e339b7dc089f2', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 20, '2027-01-02 14:42:39.091+00', 'scoring', 'scoring', 'trl_290e60b0f8010210f885ff5b', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 21, '2027-01-02 14:42:39.081+00', 'failed', 'failed', 'trl_c087688e807e339b7dc089f2', 0, 'The Harness failed: The hint names no door.', '{"score":null,"error_code":"harness_failed","retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 22, '2027-01-02 14:42:39.097+00', 'awaiting_review', 'awaiting_review', 'trl_290e60b0f8010210f885ff5b', 0, '', '{"score":null,"error_code":null,"retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 23, '2027-01-02 14:42:39.138+00', 'scoring', 'scoring', 'trl_20c35558d32feec4c5f9f822', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 24, '2027-01-02 14:42:39.141+00', 'scoring', 'scoring', 'trl_d84038072f56e69caba3fbba', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 25, '2027-01-02 14:42:39.139+00', 'awaiting_review', 'awaiting_review', 'trl_20c35558d32feec4c5f9f822', 0, '', '{"score":null,"error_code":null,"retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 26, '2027-01-02 14:42:39.142+00', 'succeeded', 'succeeded', 'trl_d84038072f56e69caba3fbba', 0, '', '{"score":1,"error_code":null,"retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 27, '2027-01-02 14:42:39.157+00', 'scoring', 'scoring', 'trl_4ca8ed9a5c6f4d91ba7db53f', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 28, '2027-01-02 14:42:39.16+00', 'scoring', 'scoring', 'trl_91f941ccade4e77601c74807', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 29, '2027-01-02 14:42:39.158+00', 'succeeded', 'succeeded', 'trl_4ca8ed9a5c6f4d91ba7db53f', 0, '', '{"score":1,"error_code":null,"retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 30, '2027-01-02 14:42:39.161+00', 'awaiting_review', 'awaiting_review', 'trl_91f941ccade4e77601c74807', 0, '', '{"score":null,"error_code":null,"retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 31, '2027-01-02 14:42:39.162+00', 'completed', 'completed', NULL, NULL, '', '{"run":0}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 32, '2027-01-02 14:42:47.851+00', 'succeeded', 'succeeded', 'trl_20c35558d32feec4c5f9f822', NULL, 'Reviewed under Care', '{"score":0.375}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 33, '2027-01-02 14:42:48.34+00', 'succeeded', 'succeeded', 'trl_20c35558d32feec4c5f9f822', NULL, 'Review corrected under Care', '{"score":0.125}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 34, '2027-01-02 14:42:48.828+00', 'succeeded', 'succeeded', 'trl_91f941ccade4e77601c74807', NULL, 'Reviewed under Care', '{"score":0}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 35, '2027-01-02 14:42:49.334+00', 'succeeded', 'succeeded', 'trl_91f941ccade4e77601c74807', NULL, 'Settled under Care', '{"score":0.5}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 36, '2027-01-02 14:42:50.081+00', 'audited', 'audited', NULL, NULL, '2 Trials sent to review under Which is better?', '{"audit":"Which is better?"}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 37, '2027-01-02 14:42:50.603+00', 'succeeded', 'succeeded', 'trl_4ca8ed9a5c6f4d91ba7db53f', NULL, 'Reviewed under Which is better?', '{"score":1}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 38, '2027-01-02 14:42:51.153+00', 'audited', 'audited', NULL, NULL, '2 Trials sent to review under Care audit', '{"audit":"Care audit"}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_2db0505c4287d8d22a771719', 39, '2026-03-14 09:01:01+00', 'planned', 'planned', NULL, NULL, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_2db0505c4287d8d22a771719', 40, '2026-03-14 09:01:01+00', 'provisioning', 'provisioning', 'trl_218b150f6b09223af6479e16', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_2db0505c4287d8d22a771719', 41, '2026-03-14 09:01:01+00', 'running', 'running', 'trl_218b150f6b09223af6479e16', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_2db0505c4287d8d22a771719', 42, '2026-03-14 09:01:31+00', 'succeeded', 'succeeded', 'trl_218b150f6b09223af6479e16', 0, '', '{"score":null,"error_code":null,"retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_2db0505c4287d8d22a771719', 43, '2027-01-02 14:42:52.811+00', 'completed', 'completed', NULL, NULL, '', '{"run":0}');

INSERT INTO public.executions VALUES ('trl_c087688e807e339b7dc089f2', 0, 'job_758089a418c0ac19dfd4bcfe', '{"status":"failed","error_code":"harness_failed","error_message":"The Harness failed: The hint names no door.","stop_reason":"error","terminated":null,"truncated":null,"turns":0,"step_reward_total":null,"output":null,"usage":{"calls":0,"input_tokens":0,"cached_input_tokens":0,"output_tokens":0,"cost_usd":0,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_758089a418c0ac19dfd4bcfe","trial_id":"trl_c087688e807e339b7dc089f2","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:5d0f409ed31564b94359af99767313205830751b0a8c71272bd559c92a11f28b"},"task_pin":{"content_hash":"sha256:77aa6c1004fb9f2ae245fdb68d717ba6e963e6c72f4b6d72b8473b1b8af38bc1","data":"sha256:c093e813972d5b08af49fcf5dc5ff044898e10f6271a4164a9af76a175f87387","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:cf29a3bb5e7fd1e582da0ae0ee381f24a714940081ff4528e02f526fa2bf309f","name":"unnamed"},"agent_name":"reader","agent_digest":"sha256:0a1bd00990cd1c3ac1f18dee0c8ff9f325dddc2bd945de5b9722dabf899213fb","harness_digest":"sha256:8a3eb3cca30bf97705ebcdc63a2d921162cf37123550b653e0be77f9d9aa2149","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f"],"model":{"requested":null,"answered":[],"endpoint":null},"started_at":"2027-01-02T14:42:39.063Z","completed_at":"2027-01-02T14:42:39.081Z","phases":[{"name":"environment_setup","started_at":"2027-01-02T14:42:39.063Z","completed_at":"2027-01-02T14:42:39.065Z"},{"name":"agent_setup","started_at":"2027-01-02T14:42:39.065Z","completed_at":"2027-01-02T14:42:39.065Z"},{"name":"agent_execution","started_at":"2027-01-02T14:42:39.069Z","completed_at":"2027-01-02T14:42:39.070Z"},{"name":"cleanup","started_at":"2027-01-02T14:42:39.074Z","completed_at":"2027-01-02T14:42:39.074Z"},{"name":"artifact_collection","started_at":"2027-01-02T14:42:39.074Z","completed_at":"2027-01-02T14:42:39.080Z"}],"trace_id":null,"artifact_hashes":{"episode.jsonl":"sha256:a901cf5d88e9a2d0a70f07808e2b4119f08ba7e98c9b87508a9850b47a87c74f"}}', 'the harness failed: the hint names no door.', NULL, NULL);
INSERT INTO public.executions VALUES ('trl_290e60b0f8010210f885ff5b', 0, 'job_758089a418c0ac19dfd4bcfe', '{"status":"awaiting_review","error_code":null,"error_message":null,"stop_reason":null,"terminated":true,"truncated":false,"turns":1,"step_reward_total":1,"output":"Door 2","usage":{"calls":0,"input_tokens":0,"cached_input_tokens":0,"output_tokens":0,"cost_usd":0,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_758089a418c0ac19dfd4bcfe","trial_id":"trl_290e60b0f8010210f885ff5b","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:5d0f409ed31564b94359af99767313205830751b0a8c71272bd559c92a11f28b"},"task_pin":{"content_hash":"sha256:7d65dd24b7c59efba22294ec4cdb4970f113df8d99f5df2cc74f152a7af52b1a","data":"sha256:0b643d24608eccc763065ab6a4f20e6820586f6b107f0be443aa060f8cbfbab6","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:ab71c94d389d77ab957b1b47811909095af39c67e6dd189d2c41bcdb8f88d1f8","name":"named"},"agent_name":"reader","agent_digest":"sha256:0a1bd00990cd1c3ac1f18dee0c8ff9f325dddc2bd945de5b9722dabf899213fb","harness_digest":"sha256:8a3eb3cca30bf97705ebcdc63a2d921162cf37123550b653e0be77f9d9aa2149","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","sha256:8f0d1c6d4a6c44726831fcfa03c026f785321c53597571cf086539b640808d65","sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f"],"model":{"requested":null,"answered":[],"endpoint":null},"started_at":"2027-01-02T14:42:39.062Z","completed_at":"2027-01-02T14:42:39.097Z","phases":[{"name":"environment_setup","started_at":"2027-01-02T14:42:39.062Z","completed_at":"2027-01-02T14:42:39.065Z"},{"name":"agent_setup","started_at":"2027-01-02T14:42:39.065Z","completed_at":"2027-01-02T14:42:39.065Z"},{"name":"agent_execution","started_at":"2027-01-02T14:42:39.066Z","completed_at":"2027-01-02T14:42:39.087Z"},{"name":"artifact_collection","started_at":"2027-01-02T14:42:39.087Z","completed_at":"2027-01-02T14:42:39.091Z"},{"name":"scoring","started_at":"2027-01-02T14:42:39.091Z","completed_at":"2027-01-02T14:42:39.095Z"},{"name":"cleanup","started_at":"2027-01-02T14:42:39.095Z","completed_at":"2027-01-02T14:42:39.095Z"},{"name":"artifact_collection","started_at":"2027-01-02T14:42:39.095Z","completed_at":"2027-01-02T14:42:39.097Z"}],"trace_id":null,"artifact_hashes":{"evidence.json":"sha256:b5a4703a0aaffab10875f0ffbc35de2e8aa63424d1421dd41323d13057f822a6","agent/choice.txt":"sha256:cedd671ab650986755006b5d7dc7f31a189e9603018b709909e30361f706c1ea","episode.jsonl":"sha256:3d51100b4b560d33a3d4eb846d0df8275e06cc2384104c7eda436dac0f866bc5","atif-trajectory.json":"sha256:f43b90f43784e751517239e2b55b337b431ccc8ae6cb3473689ef71c324e499a"}}', 'door 2', NULL, NULL);
INSERT INTO public.executions VALUES ('trl_20c35558d32feec4c5f9f822', 0, 'job_758089a418c0ac19dfd4bcfe', '{"status":"awaiting_review","error_code":null,"error_message":null,"stop_reason":"environment_terminated","terminated":true,"truncated":false,"turns":1,"step_reward_total":0,"output":null,"usage":{"calls":1,"input_tokens":120,"cached_input_tokens":20,"output_tokens":8,"cost_usd":null,"estimated_cost_usd":0.000152,"calls_missing_tokens":0,"calls_missing_cost":1,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_758089a418c0ac19dfd4bcfe","trial_id":"trl_20c35558d32feec4c5f9f822","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:5d0f409ed31564b94359af99767313205830751b0a8c71272bd559c92a11f28b"},"task_pin":{"content_hash":"sha256:7d65dd24b7c59efba22294ec4cdb4970f113df8d99f5df2cc74f152a7af52b1a","data":"sha256:0b643d24608eccc763065ab6a4f20e6820586f6b107f0be443aa060f8cbfbab6","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:ab71c94d389d77ab957b1b47811909095af39c67e6dd189d2c41bcdb8f88d1f8","name":"named"},"agent_name":"sim-first","agent_digest":"sha256:91d14588ce216c7544eb570fed58d16b6ca6c28d8eb37f1b09beef8ab6b3e526","harness_digest":"sha256:42b29282ba1e9218cd07c347555966cc73c55294e7f82c77845b6229787b8e93","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","sha256:8f0d1c6d4a6c44726831fcfa03c026f785321c53597571cf086539b640808d65","sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f"],"model":{"requested":"openai/sim-first","answered":[],"endpoint":"http://127.0.0.1:35347/v1","protocol":"openai-chat"},"started_at":"2027-01-02T14:42:38.973Z","completed_at":"2027-01-02T14:42:39.139Z","phases":[{"name":"environment_setup","started_at":"2027-01-02T14:42:38.973Z","completed_at":"2027-01-02T14:42:38.976Z"},{"name":"agent_setup","started_at":"2027-01-02T14:42:38.976Z","completed_at":"2027-01-02T14:42:38.977Z"},{"name":"agent_execution","started_at":"2027-01-02T14:42:38.977Z","completed_at":"2027-01-02T14:42:39.136Z"},{"name":"artifact_collection","started_at":"2027-01-02T14:42:39.136Z","completed_at":"2027-01-02T14:42:39.138Z"},{"name":"scoring","started_at":"2027-01-02T14:42:39.138Z","completed_at":"2027-01-02T14:42:39.139Z"},{"name":"cleanup","started_at":"2027-01-02T14:42:39.139Z","completed_at":"2027-01-02T14:42:39.139Z"}],"recording_ms":1,"trace_id":null,"artifact_hashes":{"evidence.json":"sha256:d88ec421be76990bf605b9cd9fd0260b8c803b8ab09879d28c200355cb8462a8","episode.jsonl":"sha256:109882a7f8e70c06227119b9c7f080fd4a729970ca54b21a31ad4c03ea1cda3c","atif-trajectory.json":"sha256:9241a6be529f0333ebbd7c85c91bd86c4a941b4a29d362465f92f3e73363c07e"}}', '', NULL, NULL);
INSERT INTO public.executions VALUES ('trl_d84038072f56e69caba3fbba', 0, 'job_758089a418c0ac19dfd4bcfe', '{"status":"succeeded","error_code":null,"error_message":null,"stop_reason":"environment_terminated","terminated":true,"truncated":false,"turns":1,"step_reward_total":1,"output":null,"usage":{"calls":1,"input_tokens":120,"cached_input_tokens":20,"output_tokens":8,"cost_usd":null,"estimated_cost_usd":0.000152,"calls_missing_tokens":0,"calls_missing_cost":1,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_758089a418c0ac19dfd4bcfe","trial_id":"trl_d84038072f56e69caba3fbba","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:5d0f409ed31564b94359af99767313205830751b0a8c71272bd559c92a11f28b"},"task_pin":{"content_hash":"sha256:77aa6c1004fb9f2ae245fdb68d717ba6e963e6c72f4b6d72b8473b1b8af38bc1","data":"sha256:c093e813972d5b08af49fcf5dc5ff044898e10f6271a4164a9af76a175f87387","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:cf29a3bb5e7fd1e582da0ae0ee381f24a714940081ff4528e02f526fa2bf309f","name":"unnamed"},"agent_name":"sim-first","agent_digest":"sha256:91d14588ce216c7544eb570fed58d16b6ca6c28d8eb37f1b09beef8ab6b3e526","harness_digest":"sha256:42b29282ba1e9218cd07c347555966cc73c55294e7f82c77845b6229787b8e93","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f"],"model":{"requested":"openai/sim-first","answered":[],"endpoint":"http://127.0.0.1:35347/v1","protocol":"openai-chat"},"started_at":"2027-01-02T14:42:39.062Z","completed_at":"2027-01-02T14:42:39.142Z","phases":[{"name":"environment_setup","started_at":"2027-01-02T14:42:39.062Z","completed_at":"2027-01-02T14:42:39.065Z"},{"name":"agent_setup","started_at":"2027-01-02T14:42:39.065Z","completed_at":"2027-01-02T14:42:39.065Z"},{"name":"agent_execution","started_at":"2027-01-02T14:42:39.068Z","completed_at":"2027-01-02T14:42:39.140Z"},{"name":"artifact_collection","started_at":"2027-01-02T14:42:39.140Z","completed_at":"2027-01-02T14:42:39.141Z"},{"name":"scoring","started_at":"2027-01-02T14:42:39.141Z","completed_at":"2027-01-02T14:42:39.142Z"},{"name":"cleanup","started_at":"2027-01-02T14:42:39.142Z","completed_at":"2027-01-02T14:42:39.142Z"}],"recording_ms":1,"trace_id":null,"artifact_hashes":{"evidence.json":"sha256:0860dbefb665a228adb82b2e094ac79c9f863c5611ffe5a3987f7103b8159ad1","episode.jsonl":"sha256:da463957b9853ed018de056708acd0dc7bcdc1ca93c74248bdcacdcbc69f63cc","atif-trajectory.json":"sha256:cc446bf816483d0961ed1aee56c9628c10365b5c54614d15b78573178e249633"}}', '', NULL, NULL);
INSERT INTO public.executions VALUES ('trl_4ca8ed9a5c6f4d91ba7db53f', 0, 'job_758089a418c0ac19dfd4bcfe', '{"status":"succeeded","error_code":null,"error_message":null,"stop_reason":null,"terminated":true,"truncated":false,"turns":2,"step_reward_total":1,"output":"Door 1","usage":{"calls":2,"input_tokens":240,"cached_input_tokens":40,"output_tokens":16,"cost_usd":null,"estimated_cost_usd":0.000304,"calls_missing_tokens":0,"calls_missing_cost":2,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_758089a418c0ac19dfd4bcfe","trial_id":"trl_4ca8ed9a5c6f4d91ba7db53f","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:5d0f409ed31564b94359af99767313205830751b0a8c71272bd559c92a11f28b"},"task_pin":{"content_hash":"sha256:77aa6c1004fb9f2ae245fdb68d717ba6e963e6c72f4b6d72b8473b1b8af38bc1","data":"sha256:c093e813972d5b08af49fcf5dc5ff044898e10f6271a4164a9af76a175f87387","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:cf29a3bb5e7fd1e582da0ae0ee381f24a714940081ff4528e02f526fa2bf309f","name":"unnamed"},"agent_name":"asks-twice","agent_digest":"sha256:1be6ca71df464263fbb7adf7b94bda64bfa975419a109cc5001fb92cffd1998f","harness_digest":"sha256:119fb1a768d806de5616035200b8f5f80f2efa18d1b57a8d103f0425cd4724d1","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f"],"model":{"requested":"openai/sim-first","answered":[],"endpoint":"http://127.0.0.1:35347/v1","protocol":"openai-chat"},"started_at":"2027-01-02T14:42:39.062Z","completed_at":"2027-01-02T14:42:39.158Z","phases":[{"name":"environment_setup","started_at":"2027-01-02T14:42:39.062Z","completed_at":"2027-01-02T14:42:39.065Z"},{"name":"agent_setup","started_at":"2027-01-02T14:42:39.065Z","completed_at":"2027-01-02T14:42:39.065Z"},{"name":"agent_execution","started_at":"2027-01-02T14:42:39.068Z","completed_at":"2027-01-02T14:42:39.156Z"},{"name":"artifact_collection","started_at":"2027-01-02T14:42:39.156Z","completed_at":"2027-01-02T14:42:39.157Z"},{"name":"scoring","started_at":"2027-01-02T14:42:39.157Z","completed_at":"2027-01-02T14:42:39.158Z"},{"name":"cleanup","started_at":"2027-01-02T14:42:39.158Z","completed_at":"2027-01-02T14:42:39.158Z"}],"recording_ms":1,"trace_id":null,"artifact_hashes":{"evidence.json":"sha256:de40275fd92ba2dd617916e028774ae0ee917541d1968bbf612418f3e7e8b0cd","episode.jsonl":"sha256:aa6a7b12649d602b58f7e0288a90e1018ace5e287346b2e83ce19b4ff588a2f3","atif-trajectory.json":"sha256:e55ab8a6cb064a2f0bfdf7dee208ac7591c6183b522bf4e3977f915287c35d56"}}', 'door 1', NULL, NULL);
INSERT INTO public.executions VALUES ('trl_91f941ccade4e77601c74807', 0, 'job_758089a418c0ac19dfd4bcfe', '{"status":"awaiting_review","error_code":null,"error_message":null,"stop_reason":null,"terminated":true,"truncated":false,"turns":2,"step_reward_total":0,"output":"Door 1","usage":{"calls":2,"input_tokens":240,"cached_input_tokens":40,"output_tokens":16,"cost_usd":null,"estimated_cost_usd":0.000304,"calls_missing_tokens":0,"calls_missing_cost":2,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_758089a418c0ac19dfd4bcfe","trial_id":"trl_91f941ccade4e77601c74807","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:5d0f409ed31564b94359af99767313205830751b0a8c71272bd559c92a11f28b"},"task_pin":{"content_hash":"sha256:7d65dd24b7c59efba22294ec4cdb4970f113df8d99f5df2cc74f152a7af52b1a","data":"sha256:0b643d24608eccc763065ab6a4f20e6820586f6b107f0be443aa060f8cbfbab6","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:ab71c94d389d77ab957b1b47811909095af39c67e6dd189d2c41bcdb8f88d1f8","name":"named"},"agent_name":"asks-twice","agent_digest":"sha256:1be6ca71df464263fbb7adf7b94bda64bfa975419a109cc5001fb92cffd1998f","harness_digest":"sha256:119fb1a768d806de5616035200b8f5f80f2efa18d1b57a8d103f0425cd4724d1","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","sha256:8f0d1c6d4a6c44726831fcfa03c026f785321c53597571cf086539b640808d65","sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f"],"model":{"requested":"openai/sim-first","answered":[],"endpoint":"http://127.0.0.1:35347/v1","protocol":"openai-chat"},"started_at":"2027-01-02T14:42:39.062Z","completed_at":"2027-01-02T14:42:39.161Z","phases":[{"name":"environment_setup","started_at":"2027-01-02T14:42:39.062Z","completed_at":"2027-01-02T14:42:39.065Z"},{"name":"agent_setup","started_at":"2027-01-02T14:42:39.065Z","completed_at":"2027-01-02T14:42:39.065Z"},{"name":"agent_execution","started_at":"2027-01-02T14:42:39.065Z","completed_at":"2027-01-02T14:42:39.159Z"},{"name":"artifact_collection","started_at":"2027-01-02T14:42:39.159Z","completed_at":"2027-01-02T14:42:39.160Z"},{"name":"scoring","started_at":"2027-01-02T14:42:39.160Z","completed_at":"2027-01-02T14:42:39.161Z"},{"name":"cleanup","started_at":"2027-01-02T14:42:39.161Z","completed_at":"2027-01-02T14:42:39.161Z"}],"recording_ms":2,"trace_id":null,"artifact_hashes":{"evidence.json":"sha256:7b3e8dedaaea8a5c39ede4a7d0b8d19d2918105e7490b1f2d0427f0fdbe9d1ed","episode.jsonl":"sha256:6fa8785ff617fa1708898fe7b9984937ba09def8fcddf685506a1246452a6bac","atif-trajectory.json":"sha256:020df80176caa2126c0dc49832a6615245073ddffc79e94267c781730a05d947"}}', 'door 1', NULL, NULL);
INSERT INTO public.executions VALUES ('trl_218b150f6b09223af6479e16', 0, 'job_2db0505c4287d8d22a771719', '{"status":"succeeded","error_code":null,"error_message":null,"stop_reason":null,"terminated":null,"truncated":null,"turns":2,"step_reward_total":null,"output":"No.","usage":{"calls":2,"input_tokens":200,"cached_input_tokens":null,"output_tokens":20,"cost_usd":null,"estimated_cost_usd":0.0007,"calls_missing_tokens":0,"calls_missing_cost":2,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"metadata":{"trialbook.job":"live"}}', '{"job_id":"job_2db0505c4287d8d22a771719","trial_id":"trl_218b150f6b09223af6479e16","attempt":1,"execution_id":0,"benchmark":{"name":"Unnamed service","content_hash":null},"task_pin":{"name":"Is it raining?","content_hash":"sha256:44a1ee53b4ab948b1fc460242e83636f3da9b5f1fa0c43fcca0371d18648d98d","data":"sha256:d127094d6d7f87ad76761302d64b849662ba6de3c5424c69cd927e66f5612428","environment":null,"verifiers":null},"agent_name":"gpt-4o","agent_digest":null,"harness_digest":null,"verifier_digests":[],"model":{"requested":"gpt-4o","answered":["gpt-4o"],"endpoint":null},"started_at":"2026-03-14T09:01:01.000Z","completed_at":"2026-03-14T09:01:31.000Z","phases":[{"name":"agent_execution","started_at":"2026-03-14T09:01:01.000Z","completed_at":"2026-03-14T09:01:31.000Z"}],"trace_id":"00000000000000000000000000000001","artifact_hashes":{}}', 'no. trialbook.job: live', NULL, NULL);

INSERT INTO public.jobs VALUES ('job_758089a418c0ac19dfd4bcfe', 'default', 'Doors', '{kept}', false, '{"id":"job_758089a418c0ac19dfd4bcfe","name":"Doors","tags":["kept"],"created_at":"2027-01-02T14:42:38.958Z","origin":{"kind":"run","eval_file":"doors.eval.ts"},"link":null,"benchmark":{"name":"Doors","content_hash":"sha256:5d0f409ed31564b94359af99767313205830751b0a8c71272bd559c92a11f28b"},"agents":[{"name":"sim-first","model":"openai/sim-first","harness":"native","version":null,"content_hash":"sha256:91d14588ce216c7544eb570fed58d16b6ca6c28d8eb37f1b09beef8ab6b3e526","harness_hash":"sha256:42b29282ba1e9218cd07c347555966cc73c55294e7f82c77845b6229787b8e93","settings":{},"simulated":true},{"name":"asks-twice","model":"openai/sim-first","harness":"custom","version":null,"content_hash":"sha256:1be6ca71df464263fbb7adf7b94bda64bfa975419a109cc5001fb92cffd1998f","harness_hash":"sha256:119fb1a768d806de5616035200b8f5f80f2efa18d1b57a8d103f0425cd4724d1","settings":{},"simulated":true},{"name":"reader","model":null,"harness":"custom","version":null,"content_hash":"sha256:0a1bd00990cd1c3ac1f18dee0c8ff9f325dddc2bd945de5b9722dabf899213fb","harness_hash":"sha256:8a3eb3cca30bf97705ebcdc63a2d921162cf37123550b653e0be77f9d9aa2149","settings":{},"simulated":false}],"verifiers":[{"name":"won","kind":"deterministic","content_hash":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","weight":1,"minimum":null,"instructions":"","criteria":[]},{"name":"luck","kind":"deterministic","content_hash":"sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f","weight":0,"minimum":null,"instructions":"","criteria":[]},{"name":"Care","kind":"human","content_hash":"sha256:8f0d1c6d4a6c44726831fcfa03c026f785321c53597571cf086539b640808d65","weight":1,"minimum":null,"instructions":"Was the choice sensible?","criteria":[{"name":"sense","description":"It follows the hint.","weight":1,"min_score":1,"max_score":5}]}],"attempts":1}', 'doors kept sim-first openai/sim-first asks-twice openai/sim-first reader ', 'Trialbook', NULL, NULL, '2027-01-02 14:42:38.958+00', 0, '2027-01-02 14:42:39.836+00', NULL, false, 'completed', NULL, '2027-01-02 14:42:39.162+00', 8, '{"trials":6,"tasks":2,"statuses":{"succeeded":4,"awaiting_review":1,"failed":1},"partial":false,"agents":[{"name":"sim-first","job_id":"job_758089a418c0ac19dfd4bcfe","model":"openai/sim-first","simulated":true,"score":0.5625,"interval":[0.13598036871090452,0.9056862979557623],"score_range":[0,1],"score_errors_as_zero":0.5625,"pass_rate":0.5,"passes":{"passed":1,"failed":1,"tasks":2},"tasks":2,"trials":2,"outcomes":{"pending":0,"cancelled":0,"scored":2,"agent_failure":0,"infrastructure_error":0,"unscored":0},"verdicts":{"failed":1,"passed":1},"stop_reasons":{"environment_terminated":2},"pass_at_k":[0.5],"pass_hat_k":[0.5],"latency":{"p50_ms":114.5,"p95_ms":153.64999999999998,"mean_ms":114.5,"trials":2,"is_total":false},"cost_per_trial":{"value":0.000152,"partial":false,"estimated":true},"tokens_per_trial":{"value":128,"partial":false,"estimated":false},"cost_gap":null,"spend":{"selected":{"calls":2,"input_tokens":240,"cached_input_tokens":40,"output_tokens":16,"cost_usd":null,"estimated_cost_usd":0.000304,"calls_missing_tokens":0,"calls_missing_cost":2,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"retried":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"verifiers":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}},{"name":"asks-twice","job_id":"job_758089a418c0ac19dfd4bcfe","model":"openai/sim-first","simulated":true,"score":0.75,"interval":[0.2242541554777719,0.9424125111888948],"score_range":[0,1],"score_errors_as_zero":0.75,"pass_rate":0.5,"passes":{"passed":1,"failed":1,"tasks":2},"tasks":2,"trials":2,"outcomes":{"pending":0,"cancelled":0,"scored":2,"agent_failure":0,"infrastructure_error":0,"unscored":0},"verdicts":{"failed":1,"passed":1},"stop_reasons":{},"pass_at_k":[0.5],"pass_hat_k":[0.5],"latency":{"p50_ms":89.5,"p95_ms":91.75,"mean_ms":89.5,"trials":2,"is_total":false},"cost_per_trial":{"value":0.000304,"partial":false,"estimated":true},"tokens_per_trial":{"value":256,"partial":false,"estimated":false},"cost_gap":null,"spend":{"selected":{"calls":4,"input_tokens":480,"cached_input_tokens":80,"output_tokens":32,"cost_usd":null,"estimated_cost_usd":0.000608,"calls_missing_tokens":0,"calls_missing_cost":4,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"retried":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"verifiers":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}},{"name":"reader","job_id":"job_758089a418c0ac19dfd4bcfe","model":null,"simulated":false,"score":0,"interval":[0,0.8294065978792222],"score_range":[0,1],"score_errors_as_zero":0,"pass_rate":0,"passes":{"passed":0,"failed":1,"tasks":1},"tasks":1,"trials":2,"outcomes":{"pending":1,"cancelled":0,"scored":0,"agent_failure":1,"infrastructure_error":0,"unscored":0},"verdicts":{"unassessed":1,"error":1},"stop_reasons":{"error":1},"pass_at_k":[0],"pass_hat_k":[0],"latency":{"p50_ms":11,"p95_ms":20,"mean_ms":11,"trials":2,"is_total":false},"cost_per_trial":{"value":0,"partial":false,"estimated":false},"tokens_per_trial":{"value":0,"partial":false,"estimated":false},"cost_gap":null,"spend":{"selected":{"calls":0,"input_tokens":0,"cached_input_tokens":0,"output_tokens":0,"cost_usd":0,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"retried":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"verifiers":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}}],"spend":{"selected":{"calls":6,"input_tokens":720,"cached_input_tokens":120,"output_tokens":48,"cost_usd":0,"estimated_cost_usd":0.000912,"calls_missing_tokens":0,"calls_missing_cost":6,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0,"unreported_estimate_usd":0.000912,"calls_unpriced":0},"retried":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"verifiers":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}},"simulated_judges":[]}', '{"statuses":{"succeeded":4,"awaiting_review":1,"failed":1},"trials":6,"partial":false,"score":0.75,"errors":1,"spend":0.000912}', 8, 7258, NULL, 'Doors');
INSERT INTO public.jobs VALUES ('job_2db0505c4287d8d22a771719', 'default', 'live', '{}', false, '{"id":"job_2db0505c4287d8d22a771719","name":"live","tags":[],"created_at":"2026-03-14T09:01:01.000Z","origin":{"kind":"import","format":"OpenTelemetry","source":"Unnamed service","headline":[],"live":true},"link":null,"benchmark":{"name":"Unnamed service","content_hash":null},"agents":[{"name":"gpt-4o","model":"gpt-4o","harness":null,"version":null,"content_hash":null,"harness_hash":null,"simulated":false}],"verifiers":[],"attempts":1}', 'live gpt-4o gpt-4o ', 'OpenTelemetry', NULL, NULL, '2026-03-14 09:01:01+00', 0, NULL, NULL, false, 'completed', NULL, '2027-01-02 14:42:52.811+00', 1, '{"trials":1,"tasks":1,"statuses":{"succeeded":1},"partial":false,"agents":[{"name":"gpt-4o","job_id":"job_2db0505c4287d8d22a771719","model":"gpt-4o","simulated":false,"score":null,"interval":null,"score_range":[0,1],"score_errors_as_zero":null,"pass_rate":null,"passes":{"passed":0,"failed":0,"tasks":0},"tasks":0,"trials":1,"outcomes":{"pending":0,"cancelled":0,"scored":0,"agent_failure":0,"infrastructure_error":0,"unscored":1},"verdicts":{"measured":1},"stop_reasons":{},"pass_at_k":[],"pass_hat_k":[],"latency":{"p50_ms":30000,"p95_ms":30000,"mean_ms":30000,"trials":1,"is_total":false},"cost_per_trial":{"value":0.0007,"partial":false,"estimated":true},"tokens_per_trial":{"value":220,"partial":false,"estimated":false},"cost_gap":null,"spend":{"selected":{"calls":2,"input_tokens":200,"cached_input_tokens":null,"output_tokens":20,"cost_usd":null,"estimated_cost_usd":0.0007,"calls_missing_tokens":0,"calls_missing_cost":2,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"retried":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"verifiers":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}}],"spend":{"selected":{"calls":2,"input_tokens":200,"cached_input_tokens":null,"output_tokens":20,"cost_usd":null,"estimated_cost_usd":0.0007,"calls_missing_tokens":0,"calls_missing_cost":2,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"retried":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"verifiers":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}},"simulated_judges":[]}', '{"statuses":{"succeeded":1},"trials":1,"partial":false,"score":null,"errors":0,"spend":0.0007}', 1, NULL, NULL, 'Unnamed service');

INSERT INTO public.members VALUES ('default', 'ZxE5Kg8FuHFKMwQ3L9ZjYJ1BWsDVjRLA', 'owner', '2027-01-02 14:42:53.518254+00');
INSERT INTO public.members VALUES ('default', '3vVStOu81X4gOBa4OYKTdEB04i89Bi8U', 'reviewer', '2027-01-02 14:42:53.700028+00');

INSERT INTO public.projects VALUES ('default', 'First project', '2027-01-02 14:42:53.487699+00');

INSERT INTO public.received_traces VALUES ('trl_218b150f6b09223af6479e16', 'default', true, '2027-01-02 14:42:52.93386+00');

INSERT INTO public.records VALUES ('trl_c087688e807e339b7dc089f2', 0, 'job_758089a418c0ac19dfd4bcfe', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2027-01-02T14:42:39.063Z","ended_at":"2027-01-02T14:42:39.064Z","duration_ms":1.22,"error":null,"kind":"environment.reset","observation":"Try the first one.","info":{},"view":null}', 'try the first one.', false, NULL, 1798900959063, 1.22, NULL, false, NULL, NULL);
INSERT INTO public.records VALUES ('trl_290e60b0f8010210f885ff5b', 0, 'job_758089a418c0ac19dfd4bcfe', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2027-01-02T14:42:39.063Z","ended_at":"2027-01-02T14:42:39.064Z","duration_ms":0.722,"error":null,"kind":"environment.reset","observation":"Try door 2.","info":{},"view":null}', 'try door 2.', false, NULL, 1798900959063, 0.722, NULL, false, NULL, NULL);
INSERT INTO public.records VALUES ('trl_290e60b0f8010210f885ff5b', 0, 'job_758089a418c0ac19dfd4bcfe', 2, 'environment.step', 1, '{"schema":"plural.episode/v1","sequence":2,"turn":1,"started_at":"2027-01-02T14:42:39.085Z","ended_at":"2027-01-02T14:42:39.086Z","duration_ms":1.206,"error":null,"kind":"environment.step","action":"open","arguments":{"door":2},"observation":"A prize.","reward":1,"terminated":true,"truncated":false,"info":{},"view":null}', 'open door: 2 a prize.', false, 1, 1798900959085, 1.206, NULL, false, -855096424, false);
INSERT INTO public.records VALUES ('trl_20c35558d32feec4c5f9f822', 0, 'job_758089a418c0ac19dfd4bcfe', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2027-01-02T14:42:38.974Z","ended_at":"2027-01-02T14:42:38.975Z","duration_ms":1.319,"error":null,"kind":"environment.reset","observation":"Try door 2.","info":{},"view":null}', 'try door 2.', false, NULL, 1798900958974, 1.319, NULL, false, NULL, NULL);
INSERT INTO public.records VALUES ('trl_20c35558d32feec4c5f9f822', 0, 'job_758089a418c0ac19dfd4bcfe', 2, 'model.call', 1, '{"schema":"plural.episode/v1","sequence":2,"turn":1,"started_at":"2027-01-02T14:42:38.979Z","ended_at":"2027-01-02T14:42:39.126Z","duration_ms":146.215,"error":null,"kind":"model.call","model":"openai/sim-first","messages":[{"role":"user","content":"Try door 2."}],"messages_offset":0,"message_count":1,"tools":["open","finish"],"text":"","reasoning":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"open","arguments":"{\"door\":1}"}}],"finish_reason":"tool_calls","usage":{"input_tokens":120,"output_tokens":8,"cached_input_tokens":20,"reasoning_tokens":null,"cost_usd":null},"estimated_cost_usd":0.000152}', 'try door 2. open door: 1', false, NULL, 1798900958979, 146.215, 128, false, 116123286, NULL);
INSERT INTO public.records VALUES ('trl_20c35558d32feec4c5f9f822', 0, 'job_758089a418c0ac19dfd4bcfe', 3, 'environment.step', 1, '{"schema":"plural.episode/v1","sequence":3,"turn":1,"started_at":"2027-01-02T14:42:39.135Z","ended_at":"2027-01-02T14:42:39.136Z","duration_ms":0.242,"error":null,"kind":"environment.step","action":"open","arguments":{"door":1},"tool_call_id":"call_1","observation":"Empty.","reward":0,"terminated":true,"truncated":false,"info":{},"view":null}', 'open door: 1 empty.', false, 0, 1798900959135, 0.242, NULL, false, -816906815, false);
INSERT INTO public.records VALUES ('trl_d84038072f56e69caba3fbba', 0, 'job_758089a418c0ac19dfd4bcfe', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2027-01-02T14:42:39.063Z","ended_at":"2027-01-02T14:42:39.064Z","duration_ms":0.897,"error":null,"kind":"environment.reset","observation":"Try the first one.","info":{},"view":null}', 'try the first one.', false, NULL, 1798900959063, 0.897, NULL, false, NULL, NULL);
INSERT INTO public.records VALUES ('trl_d84038072f56e69caba3fbba', 0, 'job_758089a418c0ac19dfd4bcfe', 2, 'model.call', 1, '{"schema":"plural.episode/v1","sequence":2,"turn":1,"started_at":"2027-01-02T14:42:39.068Z","ended_at":"2027-01-02T14:42:39.134Z","duration_ms":65.696,"error":null,"kind":"model.call","model":"openai/sim-first","messages":[{"role":"user","content":"Try the first one."}],"messages_offset":0,"message_count":1,"tools":["open","finish"],"text":"","reasoning":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"open","arguments":"{\"door\":1}"}}],"finish_reason":"tool_calls","usage":{"input_tokens":120,"output_tokens":8,"cached_input_tokens":20,"reasoning_tokens":null,"cost_usd":null},"estimated_cost_usd":0.000152}', 'try the first one. open door: 1', false, NULL, 1798900959068, 65.696, 128, false, 116123286, NULL);
INSERT INTO public.records VALUES ('trl_d84038072f56e69caba3fbba', 0, 'job_758089a418c0ac19dfd4bcfe', 3, 'environment.step', 1, '{"schema":"plural.episode/v1","sequence":3,"turn":1,"started_at":"2027-01-02T14:42:39.139Z","ended_at":"2027-01-02T14:42:39.139Z","duration_ms":0.143,"error":null,"kind":"environment.step","action":"open","arguments":{"door":1},"tool_call_id":"call_1","observation":"A prize.","reward":1,"terminated":true,"truncated":false,"info":{},"view":null}', 'open door: 1 a prize.', false, 1, 1798900959139, 0.143, NULL, false, -816906815, false);
INSERT INTO public.records VALUES ('trl_4ca8ed9a5c6f4d91ba7db53f', 0, 'job_758089a418c0ac19dfd4bcfe', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2027-01-02T14:42:39.063Z","ended_at":"2027-01-02T14:42:39.064Z","duration_ms":1.061,"error":null,"kind":"environment.reset","observation":"Try the first one.","info":{},"view":null}', 'try the first one.', false, NULL, 1798900959063, 1.061, NULL, false, NULL, NULL);
INSERT INTO public.records VALUES ('trl_4ca8ed9a5c6f4d91ba7db53f', 0, 'job_758089a418c0ac19dfd4bcfe', 2, 'model.call', 1, '{"schema":"plural.episode/v1","sequence":2,"turn":1,"started_at":"2027-01-02T14:42:39.068Z","ended_at":"2027-01-02T14:42:39.144Z","duration_ms":75.522,"error":null,"kind":"model.call","model":"openai/sim-first","messages":[{"role":"system","content":"Think."},{"role":"user","content":"Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. "},{"role":"user","content":"Which?"}],"messages_offset":0,"message_count":3,"tools":[],"text":"","reasoning":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"open","arguments":"{\"door\":1}"}}],"finish_reason":"tool_calls","usage":{"input_tokens":120,"output_tokens":8,"cached_input_tokens":20,"reasoning_tokens":null,"cost_usd":null},"estimated_cost_usd":0.000152}', 'think. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. which? open door: 1', false, NULL, 1798900959068, 75.522, 128, false, 116123286, NULL);
INSERT INTO public.records VALUES ('trl_4ca8ed9a5c6f4d91ba7db53f', 0, 'job_758089a418c0ac19dfd4bcfe', 3, 'model.call', 2, '{"schema":"plural.episode/v1","sequence":3,"turn":2,"started_at":"2027-01-02T14:42:39.145Z","ended_at":"2027-01-02T14:42:39.153Z","duration_ms":8.297,"error":null,"kind":"model.call","model":"openai/sim-first","messages":[{"role":"system","content":"Think again."},{"role":"user","content":"Which?"}],"messages_offset":0,"message_count":3,"repeats":[{"at":1,"record":2,"from":1,"count":1}],"tools":[],"text":"","reasoning":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"open","arguments":"{\"door\":1}"}}],"finish_reason":"tool_calls","usage":{"input_tokens":120,"output_tokens":8,"cached_input_tokens":20,"reasoning_tokens":null,"cost_usd":null},"estimated_cost_usd":0.000152}', 'think again. which? open door: 1', false, NULL, 1798900959145, 8.297, 128, false, 116123286, NULL);
INSERT INTO public.records VALUES ('trl_4ca8ed9a5c6f4d91ba7db53f', 0, 'job_758089a418c0ac19dfd4bcfe', 4, 'environment.step', 2, '{"schema":"plural.episode/v1","sequence":4,"turn":2,"started_at":"2027-01-02T14:42:39.155Z","ended_at":"2027-01-02T14:42:39.156Z","duration_ms":0.164,"error":null,"kind":"environment.step","action":"open","arguments":{"door":1},"observation":"A prize.","reward":1,"terminated":true,"truncated":false,"info":{},"view":null}', 'open door: 1 a prize.', false, 1, 1798900959155, 0.164, NULL, false, -816906815, false);
INSERT INTO public.records VALUES ('trl_91f941ccade4e77601c74807', 0, 'job_758089a418c0ac19dfd4bcfe', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2027-01-02T14:42:39.063Z","ended_at":"2027-01-02T14:42:39.063Z","duration_ms":0.386,"error":null,"kind":"environment.reset","observation":"Try door 2.","info":{},"view":null}', 'try door 2.', false, NULL, 1798900959063, 0.386, NULL, false, NULL, NULL);
INSERT INTO public.records VALUES ('trl_91f941ccade4e77601c74807', 0, 'job_758089a418c0ac19dfd4bcfe', 2, 'model.call', 1, '{"schema":"plural.episode/v1","sequence":2,"turn":1,"started_at":"2027-01-02T14:42:39.066Z","ended_at":"2027-01-02T14:42:39.130Z","duration_ms":63.451,"error":null,"kind":"model.call","model":"openai/sim-first","messages":[{"role":"system","content":"Think."},{"role":"user","content":"Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. "},{"role":"user","content":"Which?"}],"messages_offset":0,"message_count":3,"tools":[],"text":"","reasoning":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"open","arguments":"{\"door\":1}"}}],"finish_reason":"tool_calls","usage":{"input_tokens":120,"output_tokens":8,"cached_input_tokens":20,"reasoning_tokens":null,"cost_usd":null},"estimated_cost_usd":0.000152}', 'think. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. which? open door: 1', false, NULL, 1798900959066, 63.451, 128, false, 116123286, NULL);
INSERT INTO public.records VALUES ('trl_91f941ccade4e77601c74807', 0, 'job_758089a418c0ac19dfd4bcfe', 3, 'model.call', 2, '{"schema":"plural.episode/v1","sequence":3,"turn":2,"started_at":"2027-01-02T14:42:39.131Z","ended_at":"2027-01-02T14:42:39.155Z","duration_ms":23.822,"error":null,"kind":"model.call","model":"openai/sim-first","messages":[{"role":"system","content":"Think again."},{"role":"user","content":"Which?"}],"messages_offset":0,"message_count":3,"repeats":[{"at":1,"record":2,"from":1,"count":1}],"tools":[],"text":"","reasoning":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"open","arguments":"{\"door\":1}"}}],"finish_reason":"tool_calls","usage":{"input_tokens":120,"output_tokens":8,"cached_input_tokens":20,"reasoning_tokens":null,"cost_usd":null},"estimated_cost_usd":0.000152}', 'think again. which? open door: 1', false, NULL, 1798900959131, 23.822, 128, false, 116123286, NULL);
INSERT INTO public.records VALUES ('trl_91f941ccade4e77601c74807', 0, 'job_758089a418c0ac19dfd4bcfe', 4, 'environment.step', 2, '{"schema":"plural.episode/v1","sequence":4,"turn":2,"started_at":"2027-01-02T14:42:39.159Z","ended_at":"2027-01-02T14:42:39.159Z","duration_ms":0.138,"error":null,"kind":"environment.step","action":"open","arguments":{"door":1},"observation":"Empty.","reward":0,"terminated":true,"truncated":false,"info":{},"view":null}', 'open door: 1 empty.', false, 0, 1798900959159, 0.138, NULL, false, -816906815, false);
INSERT INTO public.records VALUES ('trl_218b150f6b09223af6479e16', 0, 'job_2db0505c4287d8d22a771719', 1, 'model.call', 1, '{"schema":"plural.episode/v1","sequence":1,"turn":1,"started_at":"2026-03-14T09:01:02.000Z","ended_at":"2026-03-14T09:01:02.800Z","duration_ms":800,"error":null,"kind":"model.call","model":"gpt-4o","messages":[{"role":"user","content":"Is it raining?"}],"messages_offset":0,"message_count":1,"tools":[],"text":"","reasoning":null,"tool_calls":[{"id":"c1","type":"function","function":{"name":"sky","arguments":"{\"city\":\"Oslo\"}"}}],"finish_reason":null,"usage":{"input_tokens":100,"output_tokens":10,"reasoning_tokens":null,"cached_input_tokens":null,"cost_usd":null},"estimated_cost_usd":0.00035}', 'is it raining? sky city: oslo', false, NULL, 1773478862000, 800, 110, false, 1596935825, NULL);
INSERT INTO public.records VALUES ('trl_218b150f6b09223af6479e16', 0, 'job_2db0505c4287d8d22a771719', 2, 'environment.step', 1, '{"schema":"plural.episode/v1","sequence":2,"turn":1,"started_at":"2026-03-14T09:01:03.000Z","ended_at":"2026-03-14T09:01:03.800Z","duration_ms":800,"error":null,"kind":"environment.step","action":"sky","arguments":{"city":"Oslo"},"tool_call_id":"c1","observation":"clear","reward":null,"terminated":null,"truncated":null,"info":{},"view":null}', 'sky city: oslo clear', false, NULL, 1773478863000, 800, NULL, false, 748242130, false);
INSERT INTO public.records VALUES ('trl_218b150f6b09223af6479e16', 0, 'job_2db0505c4287d8d22a771719', 3, 'model.call', 2, '{"schema":"plural.episode/v1","sequence":3,"turn":2,"started_at":"2026-03-14T09:01:04.000Z","ended_at":"2026-03-14T09:01:04.800Z","duration_ms":800,"error":null,"kind":"model.call","model":"gpt-4o","messages":[{"role":"assistant","content":null,"tool_calls":[{"id":"c1","type":"function","function":{"name":"sky","arguments":"{\"city\":\"Oslo\"}"}}]},{"role":"tool","tool_call_id":"c1","content":"clear"}],"messages_offset":1,"message_count":3,"tools":[],"text":"No.","reasoning":null,"tool_calls":[],"finish_reason":null,"usage":{"input_tokens":100,"output_tokens":10,"reasoning_tokens":null,"cached_input_tokens":null,"cost_usd":null},"estimated_cost_usd":0.00035}', 'no.', false, NULL, 1773478864000, 800, 110, false, NULL, false);

INSERT INTO public.reviews OVERRIDING SYSTEM VALUE VALUES ('rev_1625f2d98962a2f2c95f1213', 'trl_20c35558d32feec4c5f9f822', 'Care', 'grader', NULL, 1, '2027-01-02 14:42:47.851+00', '{"id":"rev_1625f2d98962a2f2c95f1213","trial_id":"trl_20c35558d32feec4c5f9f822","verifier_name":"Care","reviewer":"grader","scores":{"sense":4},"feedback":"","created_at":"2027-01-02T14:42:47.851Z"}', false);
INSERT INTO public.reviews OVERRIDING SYSTEM VALUE VALUES ('rev_23348b4c1d7780cb0304fa77', 'trl_20c35558d32feec4c5f9f822', 'Care', 'grader', 'rev_1625f2d98962a2f2c95f1213', 2, '2027-01-02 14:42:48.34+00', '{"id":"rev_23348b4c1d7780cb0304fa77","trial_id":"trl_20c35558d32feec4c5f9f822","verifier_name":"Care","reviewer":"grader","scores":{"sense":2},"feedback":"","corrects":{"review_id":"rev_1625f2d98962a2f2c95f1213","reason":"Slipped"},"created_at":"2027-01-02T14:42:48.340Z"}', false);
INSERT INTO public.reviews OVERRIDING SYSTEM VALUE VALUES ('rev_485fc206cc0cff08ffdcb9dc', 'trl_91f941ccade4e77601c74807', 'Care', 'grader', NULL, 3, '2027-01-02 14:42:48.828+00', '{"id":"rev_485fc206cc0cff08ffdcb9dc","trial_id":"trl_91f941ccade4e77601c74807","verifier_name":"Care","reviewer":"grader","scores":{"sense":1},"feedback":"","created_at":"2027-01-02T14:42:48.828Z"}', false);
INSERT INTO public.reviews OVERRIDING SYSTEM VALUE VALUES ('rev_147b86acb86f87af3ad6ed70', 'trl_91f941ccade4e77601c74807', 'Care', 'owner', NULL, 4, '2027-01-02 14:42:49.334+00', '{"id":"rev_147b86acb86f87af3ad6ed70","trial_id":"trl_91f941ccade4e77601c74807","verifier_name":"Care","reviewer":"owner","scores":{"sense":5},"feedback":"","settles":{"reason":"Allowed"},"created_at":"2027-01-02T14:42:49.334Z"}', true);
INSERT INTO public.reviews OVERRIDING SYSTEM VALUE VALUES ('rev_39939625b5cba5d498e45202', 'trl_4ca8ed9a5c6f4d91ba7db53f', 'Which is better?', 'grader', NULL, 5, '2027-01-02 14:42:50.603+00', '{"id":"rev_39939625b5cba5d498e45202","trial_id":"trl_4ca8ed9a5c6f4d91ba7db53f","verifier_name":"Which is better?","reviewer":"grader","scores":{"better":"this"},"feedback":"","created_at":"2027-01-02T14:42:50.603Z"}', false);

INSERT INTO public.secrets VALUES ('cookies', '48b2485af07f46733f264d64ee36899a38c91815f0c1a19c');

INSERT INTO public.sessions VALUES ('SuQm0QEAP5jfAb5YMxfAEMtKYvGsd2oc', '2027-01-02 14:42:53.674+00', '2027-01-02 14:42:53.674+00', 'ZxE5Kg8FuHFKMwQ3L9ZjYJ1BWsDVjRLA', '1uTCeIFPYy6gkttOCASsHe9BrSHa9ioS', '2027-02-01 14:42:53.673+00', '', '');
INSERT INTO public.sessions VALUES ('HqW838xmn0s9lYhd5SKF0edEA3zdDrRM', '2027-01-02 14:42:53.824+00', '2027-01-02 14:42:53.824+00', '3vVStOu81X4gOBa4OYKTdEB04i89Bi8U', 'cLQAVjKFbrZ0rJWO9dFfF2oPAMdf2owe', '2027-02-01 14:42:53.824+00', '', '');

INSERT INTO public.small_blobs VALUES ('sha256:aa6a7b12649d602b58f7e0288a90e1018ace5e287346b2e83ce19b4ff588a2f3', '\x0b52180080aaaaaaeaff1e9793019fd52d4ccdcd97d04b421e4e79098004c88804034d353137053713b51415f5484f03b374b2fb661dd68e659d16cd164e5656beac7c590b2c585d598990c84984112440ce5c87dd8afc631aa6fbd60d394cb47838ac73113fd7b4c69c067a7d581864fa5b8803c15983ac5e9486de2b1cdaa6bd1c1a7b68da77dbb9ae75c7b7ba391f7fc18078a85ccc4e387f28e23526ee970c67ebe66c0dee910738103fa2245e88b516caa430d0220cc7659e0dd29f4cf2e82067c0e15d9e954e548d51b25689a98641e431c16dbbc123d2171c9779362091249d5cda5fc65f83ad42795558b29d66cde5549fda767edf5ad240731dfc3c63f0e153d660a19cfd8d32dcc7064933c1213fb3d20283905889f577a09a22df6beca6d06bc9246553fdb112ff28d86a4849eacafab78200e8382459ff9c6298be61ff4d5e8edaa7712451915ce37bed432ad825ecd140539ae14cc48f22c0d981435a897d7ccd713990a91271ce44ffd059346120e473e2c83718d56d4dd8539f889dec8638c0c1027b0a17599f2bf0091d0b07621619068fdeb80dec970ac433df8081975b598835c361fb04e509fb096777ec13c18e91639efa2bb8047777d98fce060531450f6e43e4b568afe94ecce6c2b68d412aea4f781de3722bdee05c1b7c9868e8fb5cc536554859fb928762d7de0d286b5cbcd2d0bf1eeba66e9ac69e5ac3eaaecfa3c2b2ed4e0a4ca7a3e6cab56edf2ea8ee42b65acd54fee62303bb8b5f9bc722b492cf00cac706aff8b018a19064b8a2e82869f1650f306d34f01b8a303b05f2a4609e35579ada9e3bf93bcabe64a515bcf9a0ad815f36eee966e1b6572486e7185bff90d037dfab55e27f2e5f54e8cba711b41b112a4be41d80369c4a210395c2c174fdd1cf990c228f096edbf79701', true);
INSERT INTO public.small_blobs VALUES ('sha256:e55ab8a6cb064a2f0bfdf7dee208ac7591c6183b522bf4e3977f915287c35d56', '\x8be0170080aaaaaaeaff9e9793839cd52d4dcdcddccdf492109700c8535e1c2001322140415c55cc5dc374315011f3c8c800f37b377687f256ebf604acfd06ec47e2e2e2e2e24544ac9d48241229d1de0d421dd3b097a878db7def17b07b5042fba4caa16430f072fdf97a7ceae6020a989843c93678302035dadee1487ec2c19de7de4ffa86177f1b4e3328908aefe4a4d44f1b3c18782f377b19c6769cb0d7a36bd1e9c9cfbebfb9998ce46b7685694101de290b982fc898080c202f7c948fe008143c1f5cef6e79c9e5238382543c451b713b5c56ca18be7348c73954165040ffa462523ac5216d11853c18a91bedbb02165a19ccdfaf15fb2f5ca5154848c4826905035ddb5d8ead3eb6dd55f7a6efcc696adaf3f8a74e94ca56dd33a9e04f164acfa14ccc78df267d7d84bc34b0abec069d759a36a69adbdefbb5523e944c075f4a6d0e5bff5610005b202b71b2e716bf1fc13d7ee476d05b171f41a86056f4dee3ad50a8a8d90405524ab40e636451abb0e58154809336ac0605f3969d50b934875d859855f5be25cac2902b09175a80d1fbfe760f25a9c1b9f8c45a4b5ac54a59283318ddb50a5c496ba4a43cfaf4a8c0a17b903f5dcbe140d026bf558ce18dc4602e4333741d454b31c6f4034ed6958ddd2568ecd5c660ada2ee07b35701b5c501ef183256ebe26cad863b7ead46e5b1e9a64b9f1e2905e5c6549f4d65514faec45b1412090ded25db37d623e04187c9952c80366b7839ac35fca706b1b6801a6500875d4da044e3a8b6d1e77edfdff4c9c51c3246ab525348118c56ab6eecfa764248bcef140bdd7ef2a14bc29d450e8037ce4236a362c14436cbe734db149843be2bbf9609797516aeb080513c8789d05203c65b294b0549a0775f2d59aca2df65dc25b03f0d41e19bf9c24672dbc4b1e4965a1c405ec0c0963326f2b0effbb701', true);
INSERT INTO public.small_blobs VALUES ('sha256:6fa8785ff617fa1708898fe7b9984937ba09def8fcddf685506a1246452a6bac', '\x0b4e180080aaaaaaeaff1e9793039f352c54d5dc3d3df492a73ce72500122023120c34cdc4dc15c254d45254d4231d0cccd2c9ee9b76583bc63aac2f5b78f9b2f265e5cbeab16075257272128944184102e85473fccb28850a71f95b37d4f1463922605d9ac4a5a335d532d1cbddc1a0d2bf463c128233a81a45691aa222c05bffedd9ba67ebdfdc311c7de85f3b7bee7fc380788a8cfbfcd4246a2a3ce48a60bbfe7236f84c3c2180f89ea47026d64ea892c2409b3002b76531287f2bc93d031d45c09b3c0e532972f01d0c12cf0561db0dee89be4ef94222450c27fb53df53b0572c9f15975d6f3564ce7d773cb9c6432b9789966e8ccb828efdbb9c41a65ae3952ac2fb06290b21a03eaa5286c1585889f51d50dd127f76d84d60d05649c2fad5cf95f85098de8ba43b58ff5610006d8724eb5fb734debe63ff435e763a9479465021c1fa4187b134ec12b637d052163813e95002387720a0acc431bdd4949fe724155e25a1ffcc2c9a30108ab570e22b8ceae6243c509f4899ec863421c0020ff82db23e56e0133a371e515964187c06133670cc114877ee8041946bcbc45a11b07d808885fd40703bf68e60e7c4a9de86129c20d44ecbd5d9a021a63880b021f1da74d0f2495c119cb706a5a9dfe34b1ba77bf04ce5da318e379a863c67294d3596aa43ab53b06bef065435e5a8340dbfbbca76d65a77f2acee15b8575c76bd53a49c4e1a32beef2ede6b247b4d660ef11a1313bba39f3b904568a5380428ef1ba2f2c36484c6225389a4b394ecd332c1ec6603bfa119e6a322e5f4aad85be41a5f9f5d7fd1a552955600e75ebd41dc36eee16ae16db1501a9e6d70fd2a9b5f7ee4551f583e54e82bce226a6ba02439f10a401b41a591814ae3d174afe7b85432483c17846ddf9f06', true);
INSERT INTO public.small_blobs VALUES ('sha256:020df80176caa2126c0dc49832a6615245073ddffc79e94267c781730a05d947', '\x0bdf170080aaaaaaeaff9e9793839cd52d55cdcccdccf59290874c803ce5c5011220130214c4d5c4dc355c170315318f740830bf7763ff50de6add9e82b5df805d242e2e122f2e2262ed8b8b4622211a4237083aa63dfe8930c5f2e55b3e81fd9d12ba27550e258385ef975f3f8f4fd38ca080893994ecc20c16a4467736cbb937dee34c3d8de3a08d1ffb49ef47492abe9397525f2e850ebe97ab1b4f939eced89bc96bf4e63c2f737ff50b59a977df19568302bc5116b09f90311158407ef0513e822750f03c705bddf223978f0c0a529929ba8ccbc765a58ce12b87745c42650105f45f2a16c5210e698b28348395bad1be2b60a195c1fefbfc227f85b38c0209895830ad60a1d5ed78d4e6a8db8be96ddfdaeedce861f8db27a4b2557f4c287eb1503a0e1662c6db32f2cb3de44703bbaa6ea455af6963aab5eddaef95f2a1643acca5d4e6b0f46f0501d00659299d1eabfedc83bf7fabed48af3ede82508559d1eb80b78a42454d11144829d1798c91456dc292075205822838030a962d7ba172b1865d9998cdea6d4b948521573017aac09a7d7ffb0f92d4e0437460ad25ade2a43c283358d36a05bea43552519a62f9a4c0a3bfd3bcbbe5cd81a04df35631870a89c10e5dd39f0c458b1863ba0125e7cbc6ee420cf66acb499da2e98cec5d40ad3ae00d43c66a5d19d469fcc7aff550aaed9aa96d752b5350ae4cf5f9aac4f6592af1169d04c6a1bd678797f550773062f2250ba14d1a7ea4555e0d616d095a940430ec6606e51927d38de9a67d7fb327a925648ccea44649118cceaa6e6c7b3d20e0e82bc38a797df8d42ddfae3247be5b061f9bc9b0c24036f1d572762930877c337ecb03f21c54beb080ed258581c8a5068cd7521efd0333efbe57fcb10b7ee769e7c461f76e12de373692df068eb836f7a28afc000b1913cdb0effb9701', true);
INSERT INTO public.small_blobs VALUES ('sha256:57de7a7f1239bb725f518e9ca07fd8b40c2111eb4be204a73ad99443c86c6be1', '\x0ba2100080aaaaaaeaffee9793029fd52d55d51637d35b02541540dee354910106eaaa62ee9a6ea66aa58b474439988513f5df8e634a9b3ae928ff97a58382828286828692223b941a161616160e0e009865d331458f7bd316102144faa7be90ed9d36038d7dadc9ac0ded3e47473f9e121c99feab142c414b8e5c4c2ae46653a0a184ba9c853c0bf5263bdd29dd4e8d18da7fc141c13d7935ba41bfdfd5648a8f61de32b46c94e278f8e0a041e1e9530c1b85d224ca54c0516a0ad0a1ae2b47bc664a4f23807e0a1a6fe99b953bb1c5a75c580cd480c3872542bf0e8ea7a74fbcdc2794524c98e04f8ed3ebc4188ac90f68f69fd68c21988da07f77d1819f1678f161af65854459ea624c4c35eba743fadac91672d04cbdd2af8ab96568f62e800f18c32d19470e538c8fe7fad546c538538c765a8e1363c71a45c45ab4f5f84b13ab22713c8a61349b19f7e4ff9f22ab129f7ea085955449d6b0ce25ee7322939719c16d24c2d24269f3c158dcc94baa7829a906bbd0c7c5ac79a50f35859d10e4731c6ccc4ea0d90a5ff3960962f40be5e23719ef80bd4771db57b29e459f33d017ef669ee525996c0c4e1b45d108a5910f1983cf7389c5ac30ab1701fe7438a67b05311b447309da5fe562697bb4ee92a750e3463ff6e3463f0e63c28b2151a7622eb4e7e9b0480e63f3b33f8a3b05709874ab194d4b867e61fb14a0557a5e059ee497fe270b7c168725893e4d727ab808698932f0707e63a2d9f9377363323f29659f1c74809f6fbffe393f6573813a465ea19f98bd834649ebac264183b88a65145228299671ec97a5bf4215adcc1fb225a6ef57baeffd89d7f9d28f629c4c27472b8c95935b5c77b50b6979577a2ddc43f146a1b8860cfe1c20917194c061ec795dc323c4cf80e38469457b867e7fe11fa90d5ef2bce22417b3ed80e66973ec31c79ad09c66bddfe1d8286773236880635db7d99a759d6dac56512a384a8ceb3c1bb56e4a75ab15abb302c752c39933e66df4cd07ef8f8f13be5cbd9028d7b5a8e98c99aab7a628da188ab718088971a1af928c1caa065db5be2c62388e0f03f870f1c1acf34625791b92ac6883d9a524a528976b9d2219ef39dc439fe479f339fb709b4b7c1048527d11162e3988e31036ae4bf266bdc6f8b096246234d2e44f53e8483ec98be6e9e638027451205b738ef40d393aad6b5ad082c391008413f892aebc926ae70ad4f64aa7992d0541ea0f50ea2e0ae280191f467d3c9f3325c9ac2095bf8f4f1a2184ecabf0a9a8820a46381532deb90806d98fe3da7d4ac146ba16c766ba103106d1b52be5492d18b5940aad9c4ac114125fbb556a80d22807d1cd44ed49ca9fec08d3a0f67dc7a991aafcbd9f7443a364bff321d9a2a3b5c1059274557a0a89a90332487348714557f235233a671056304941c4198857798ecb92a96431cff3168e05e67d8c6044fe1d00dba78b0f3edf2183c41c0079bbd4f81fd96f6736cc625ca0af02f09d6184c1871b01ee8c4c855a6483595149b68499f85328dfbbf964b11d80f9b3a0581bd207bc7e17784e7e43cb03887b0a3edf09e9a05b9955478e9a0b10fb1758363b5c8d5209ce877b378f711ba35b500059c11a7b2737cbb9103102c798092bcbc3e1e048d64191da2c43e4f309b81f5cec127a68c72d716a649b48bc29f4d08e77a3685477359a949a0584df582d82f7589797c7d18f5a2fb253c7f3a23459abd709fedef6f29dbd64b998549cfc6aa1105860aba27696ec389c3becc3c5be286cdbf7fde85ab510d9cef6cbb48c8a7ad0ce5cac45de7d2e56e4d21d3a069e7a5dc17a6af9e7e8c992fd56d74b52272e1276200768724ffee971489ac333b92b1d82199a04a0cb30e345155dc0158c50e32314db5a77e60c80a1ae5c580044d8683628b8a509afbbcc02ce624ba1ab296c0d4a3ac296ec296e7b418141e1622eb622d452338c83141aecac80823b964a494307ef2c6763595f8ebd88ed86375bf8aac3d00cf05dd238fdd5642dedd19cdfc256efbac1f0d80667cceb06290b9798458942f1516ea675057268b2ec6c1ff20b399e6ab424aefaf551e4d7d750cbc87044693b148d9e6a47c93c06eaf79c6db3c2f67bf6e8ed482d12814d8cd78aded6d779f584d78bcb8e4f0d1d9f7dc8df46c2fbb0dee4229a71ba50bfe16f684eee4240b6b77cfc308edbbc6c6f045c02d232f4cd30f57cce5a1e1e447b6b7965b05d5b10ff2fd9eff64b9779b20cc04534b26b736f4a8a96f00d7bf1aa16d52764bf79e3c9f25fa16dcfcb7fbfecc64eb4a3b8a8a51f6898acb99a76b95ecdf8e02679af8fff3a24731414f566ddcd2832f3df2accec47839d1ec5ba829ed6c8bdb3e31f81061bb417fa66e9df93b0e03c7976e1c14176edf8671c4d09ac7e6de0c196e26e6901db4785998231e1e71fc0c73c86d4cb8f65c38e561770ec5ab1453bc2749065b35a3fe4bba37671b5579435c7b569241c7511a215dd2b24f43fffd02917f97969be74c927595971dd69b9cd6752cbef9c7ebc8c6bf1328a4c0fff9574eb379f9cfad4dd61b4ffe3fc52e9d8bfd4a3c3b4bd53c38565', true);

INSERT INTO public.tasks OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 'named', 1, 'sha256:7d65dd24b7c59efba22294ec4cdb4970f113df8d99f5df2cc74f152a7af52b1a', '{"content_hash":"sha256:7d65dd24b7c59efba22294ec4cdb4970f113df8d99f5df2cc74f152a7af52b1a","data":"sha256:0b643d24608eccc763065ab6a4f20e6820586f6b107f0be443aa060f8cbfbab6","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:ab71c94d389d77ab957b1b47811909095af39c67e6dd189d2c41bcdb8f88d1f8"}', '{graded}', '{won,Care,luck}', '{"name":"named","tags":["graded"],"instructions":null,"input":"Try door 2.","expected":2,"metadata":{},"verifiers":["won","Care","luck"],"pin":{"content_hash":"sha256:7d65dd24b7c59efba22294ec4cdb4970f113df8d99f5df2cc74f152a7af52b1a","data":"sha256:0b643d24608eccc763065ab6a4f20e6820586f6b107f0be443aa060f8cbfbab6","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:ab71c94d389d77ab957b1b47811909095af39c67e6dd189d2c41bcdb8f88d1f8"}}', 'named try door 2. 2');
INSERT INTO public.tasks OVERRIDING SYSTEM VALUE VALUES ('job_758089a418c0ac19dfd4bcfe', 'unnamed', 2, 'sha256:77aa6c1004fb9f2ae245fdb68d717ba6e963e6c72f4b6d72b8473b1b8af38bc1', '{"content_hash":"sha256:77aa6c1004fb9f2ae245fdb68d717ba6e963e6c72f4b6d72b8473b1b8af38bc1","data":"sha256:c093e813972d5b08af49fcf5dc5ff044898e10f6271a4164a9af76a175f87387","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:cf29a3bb5e7fd1e582da0ae0ee381f24a714940081ff4528e02f526fa2bf309f"}', '{}', '{won,luck}', '{"name":"unnamed","tags":[],"instructions":null,"input":"Try the first one.","expected":1,"metadata":{},"verifiers":["won","luck"],"pin":{"content_hash":"sha256:77aa6c1004fb9f2ae245fdb68d717ba6e963e6c72f4b6d72b8473b1b8af38bc1","data":"sha256:c093e813972d5b08af49fcf5dc5ff044898e10f6271a4164a9af76a175f87387","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:cf29a3bb5e7fd1e582da0ae0ee381f24a714940081ff4528e02f526fa2bf309f"}}', 'unnamed try the first one. 1');
INSERT INTO public.tasks OVERRIDING SYSTEM VALUE VALUES ('job_2db0505c4287d8d22a771719', 'Is it raining?', 3, 'sha256:44a1ee53b4ab948b1fc460242e83636f3da9b5f1fa0c43fcca0371d18648d98d', '{"content_hash":"sha256:44a1ee53b4ab948b1fc460242e83636f3da9b5f1fa0c43fcca0371d18648d98d","data":"sha256:d127094d6d7f87ad76761302d64b849662ba6de3c5424c69cd927e66f5612428","environment":null,"verifiers":null}', '{}', '{}', '{"name":"Is it raining?","tags":[],"instructions":null,"input":"Is it raining?","verifiers":[],"pin":{"content_hash":"sha256:44a1ee53b4ab948b1fc460242e83636f3da9b5f1fa0c43fcca0371d18648d98d","data":"sha256:d127094d6d7f87ad76761302d64b849662ba6de3c5424c69cd927e66f5612428","environment":null,"verifiers":null}}', 'is it raining? is it raining?');

INSERT INTO public.tokens VALUES ('efee0c371d75766dad50a51b71af6de4a729f97f49fe7682dbe4cd472e67abb8', 'default', 'test', 'b7ce', 'ZxE5Kg8FuHFKMwQ3L9ZjYJ1BWsDVjRLA', '2027-01-02 14:42:53.837684+00', NULL);

INSERT INTO public.trials VALUES ('trl_290e60b0f8010210f885ff5b', 'job_758089a418c0ac19dfd4bcfe', 3, 'reader', 'named', 1, 'awaiting_review', 1, 'unassessed', 'pending', NULL, 'Waiting for a person to grade "Care".', NULL, NULL, true, false, 1, 1, 21, false, '{"selected":{"input_tokens":0,"cached_input_tokens":0,"output_tokens":0,"cost_usd":0},"retried":{},"verifiers":{}}', 0, '{}', NULL, NULL, 0);
INSERT INTO public.trials VALUES ('trl_d84038072f56e69caba3fbba', 'job_758089a418c0ac19dfd4bcfe', 4, 'sim-first', 'unnamed', 1, 'succeeded', 1, 'passed', 'scored', 1, 'Passed the "won" check.', NULL, 'environment_terminated', true, false, 1, 1, 71, false, '{"selected":{"calls":1,"input_tokens":120,"cached_input_tokens":20,"output_tokens":8,"estimated_cost_usd":0.000152,"calls_missing_cost":1},"retried":{},"verifiers":{}}', 0.000152, '{}', NULL, NULL, 0);
INSERT INTO public.trials VALUES ('trl_4ca8ed9a5c6f4d91ba7db53f', 'job_758089a418c0ac19dfd4bcfe', 5, 'asks-twice', 'unnamed', 1, 'succeeded', 1, 'passed', 'scored', 1, 'Passed the "won" check.', NULL, NULL, true, false, 2, 1, 87, false, '{"selected":{"calls":2,"input_tokens":240,"cached_input_tokens":40,"output_tokens":16,"estimated_cost_usd":0.000304,"calls_missing_cost":2},"retried":{},"verifiers":{}}', 0.000304, '{}', NULL, NULL, 0);
INSERT INTO public.trials VALUES ('trl_c087688e807e339b7dc089f2', 'job_758089a418c0ac19dfd4bcfe', 6, 'reader', 'unnamed', 1, 'failed', 1, 'error', 'agent_failure', NULL, 'The Harness failed: The hint names no door.', 'harness_failed', 'error', NULL, NULL, 0, NULL, 1, false, '{"selected":{"input_tokens":0,"cached_input_tokens":0,"output_tokens":0,"cost_usd":0},"retried":{},"verifiers":{}}', 0, '{}', NULL, NULL, 0);
INSERT INTO public.trials VALUES ('trl_20c35558d32feec4c5f9f822', 'job_758089a418c0ac19dfd4bcfe', 1, 'sim-first', 'named', 1, 'succeeded', 1, 'failed', 'scored', 0.125, 'Failed the "won" check.', NULL, 'environment_terminated', true, false, 1, 0, 158, false, '{"selected":{"calls":1,"input_tokens":120,"cached_input_tokens":20,"output_tokens":8,"estimated_cost_usd":0.000152,"calls_missing_cost":1},"retried":{},"verifiers":{}}', 0.000152, '{won}', NULL, NULL, 0);
INSERT INTO public.trials VALUES ('trl_91f941ccade4e77601c74807', 'job_758089a418c0ac19dfd4bcfe', 2, 'asks-twice', 'named', 1, 'succeeded', 1, 'failed', 'scored', 0.5, 'Failed the "won" check.', NULL, NULL, true, false, 2, 0, 92, false, '{"selected":{"calls":2,"input_tokens":240,"cached_input_tokens":40,"output_tokens":16,"estimated_cost_usd":0.000304,"calls_missing_cost":2},"retried":{},"verifiers":{}}', 0.000304, '{won}', NULL, NULL, 0);
INSERT INTO public.trials VALUES ('trl_218b150f6b09223af6479e16', 'job_2db0505c4287d8d22a771719', 7, 'gpt-4o', 'Is it raining?', 1, 'succeeded', 1, 'measured', 'unscored', NULL, 'No Verifier scored this Trial.', NULL, NULL, NULL, NULL, 2, NULL, 30000, false, '{"selected":{"calls":2,"input_tokens":200,"output_tokens":20,"estimated_cost_usd":0.0007,"calls_missing_cost":2},"retried":{},"verifiers":{}}', 0.0007, '{}', NULL, NULL, 0);

INSERT INTO public.users VALUES ('ZxE5Kg8FuHFKMwQ3L9ZjYJ1BWsDVjRLA', '2027-01-02 14:42:53.664+00', '2027-01-02 14:42:53.664+00', 'owner', 'owner@example.com', false, NULL);
INSERT INTO public.users VALUES ('3vVStOu81X4gOBa4OYKTdEB04i89Bi8U', '2027-01-02 14:42:53.816+00', '2027-01-02 14:42:53.816+00', 'grader', 'grader@example.com', false, NULL);

INSERT INTO public.verifier_results VALUES ('trl_290e60b0f8010210f885ff5b', 0, 'job_758089a418c0ac19dfd4bcfe', 0, 'won', 'succeeded', 1, true, '{"verifier_name":"won","verifier_digest":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","kind":"deterministic","weight":1,"minimum":null,"status":"succeeded","score":1,"passed":true,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T14:42:39.091Z","completed_at":"2027-01-02T14:42:39.093Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_290e60b0f8010210f885ff5b', 0, 'job_758089a418c0ac19dfd4bcfe', 1, 'Care', 'awaiting_review', NULL, NULL, '{"verifier_name":"Care","verifier_digest":"sha256:8f0d1c6d4a6c44726831fcfa03c026f785321c53597571cf086539b640808d65","kind":"human","weight":1,"minimum":null,"status":"awaiting_review","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":null}', '');
INSERT INTO public.verifier_results VALUES ('trl_290e60b0f8010210f885ff5b', 0, 'job_758089a418c0ac19dfd4bcfe', 2, 'luck', 'succeeded', NULL, NULL, '{"verifier_name":"luck","verifier_digest":"sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f","kind":"deterministic","weight":0,"minimum":null,"status":"succeeded","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","labels":["lucky"],"error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T14:42:39.094Z","completed_at":"2027-01-02T14:42:39.095Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_20c35558d32feec4c5f9f822', 0, 'job_758089a418c0ac19dfd4bcfe', 0, 'won', 'succeeded', 0, false, '{"verifier_name":"won","verifier_digest":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","kind":"deterministic","weight":1,"minimum":null,"status":"succeeded","score":0,"passed":false,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T14:42:39.138Z","completed_at":"2027-01-02T14:42:39.138Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_20c35558d32feec4c5f9f822', 0, 'job_758089a418c0ac19dfd4bcfe', 2, 'luck', 'succeeded', NULL, NULL, '{"verifier_name":"luck","verifier_digest":"sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f","kind":"deterministic","weight":0,"minimum":null,"status":"succeeded","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","labels":[],"error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T14:42:39.139Z","completed_at":"2027-01-02T14:42:39.139Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_d84038072f56e69caba3fbba', 0, 'job_758089a418c0ac19dfd4bcfe', 0, 'won', 'succeeded', 1, true, '{"verifier_name":"won","verifier_digest":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","kind":"deterministic","weight":1,"minimum":null,"status":"succeeded","score":1,"passed":true,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T14:42:39.141Z","completed_at":"2027-01-02T14:42:39.141Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_d84038072f56e69caba3fbba', 0, 'job_758089a418c0ac19dfd4bcfe', 1, 'luck', 'succeeded', NULL, NULL, '{"verifier_name":"luck","verifier_digest":"sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f","kind":"deterministic","weight":0,"minimum":null,"status":"succeeded","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","labels":["lucky"],"error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T14:42:39.141Z","completed_at":"2027-01-02T14:42:39.142Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_4ca8ed9a5c6f4d91ba7db53f', 0, 'job_758089a418c0ac19dfd4bcfe', 0, 'won', 'succeeded', 1, true, '{"verifier_name":"won","verifier_digest":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","kind":"deterministic","weight":1,"minimum":null,"status":"succeeded","score":1,"passed":true,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T14:42:39.157Z","completed_at":"2027-01-02T14:42:39.158Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_4ca8ed9a5c6f4d91ba7db53f', 0, 'job_758089a418c0ac19dfd4bcfe', 1, 'luck', 'succeeded', NULL, NULL, '{"verifier_name":"luck","verifier_digest":"sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f","kind":"deterministic","weight":0,"minimum":null,"status":"succeeded","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","labels":["lucky"],"error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T14:42:39.158Z","completed_at":"2027-01-02T14:42:39.158Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_91f941ccade4e77601c74807', 0, 'job_758089a418c0ac19dfd4bcfe', 0, 'won', 'succeeded', 0, false, '{"verifier_name":"won","verifier_digest":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","kind":"deterministic","weight":1,"minimum":null,"status":"succeeded","score":0,"passed":false,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T14:42:39.160Z","completed_at":"2027-01-02T14:42:39.160Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_91f941ccade4e77601c74807', 0, 'job_758089a418c0ac19dfd4bcfe', 2, 'luck', 'succeeded', NULL, NULL, '{"verifier_name":"luck","verifier_digest":"sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f","kind":"deterministic","weight":0,"minimum":null,"status":"succeeded","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","labels":[],"error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T14:42:39.161Z","completed_at":"2027-01-02T14:42:39.161Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_20c35558d32feec4c5f9f822', 0, 'job_758089a418c0ac19dfd4bcfe', 1, 'Care', 'succeeded', 0.25, NULL, '{"verifier_name":"Care","verifier_digest":"sha256:8f0d1c6d4a6c44726831fcfa03c026f785321c53597571cf086539b640808d65","kind":"human","weight":1,"minimum":null,"status":"succeeded","score":0.25,"passed":null,"scores":{"sense":2},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":"2027-01-02T14:42:48.340Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_91f941ccade4e77601c74807', 0, 'job_758089a418c0ac19dfd4bcfe', 1, 'Care', 'succeeded', 1, NULL, '{"verifier_name":"Care","verifier_digest":"sha256:8f0d1c6d4a6c44726831fcfa03c026f785321c53597571cf086539b640808d65","kind":"human","weight":1,"minimum":null,"status":"succeeded","score":1,"passed":null,"scores":{"sense":5},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":"2027-01-02T14:42:49.334Z"}', '');

SELECT pg_catalog.setval('drizzle.__drizzle_migrations_id_seq', 18, true);

SELECT pg_catalog.setval('public.annotations_position_seq', 7, true);

SELECT pg_catalog.setval('public.events_sequence_seq', 43, true);

SELECT pg_catalog.setval('public.imported_blobs_id_seq', 1, false);

SELECT pg_catalog.setval('public.reviews_position_seq', 5, true);

SELECT pg_catalog.setval('public.tasks_position_seq', 3, true);

SELECT pg_catalog.setval('public.trials_position_seq', 7, true);

SELECT pg_catalog.setval('public.waiting_spans_id_seq', 1, true);

ALTER TABLE ONLY drizzle.__drizzle_migrations
    ADD CONSTRAINT __drizzle_migrations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.annotations
    ADD CONSTRAINT annotations_trial_id_id_pk PRIMARY KEY (trial_id, id);

ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_trial_id_execution_id_path_pk PRIMARY KEY (trial_id, execution_id, path);

ALTER TABLE ONLY public.audit_results
    ADD CONSTRAINT audit_results_trial_id_verifier_name_pk PRIMARY KEY (trial_id, verifier_name);

ALTER TABLE ONLY public.audits
    ADD CONSTRAINT audits_job_id_name_pk PRIMARY KEY (job_id, name);

ALTER TABLE ONLY public.awaited_reviews
    ADD CONSTRAINT awaited_reviews_trial_id_verifier_name_pk PRIMARY KEY (trial_id, verifier_name);

ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_trial_id_verifier_name_reviewer_pk PRIMARY KEY (trial_id, verifier_name, reviewer);

ALTER TABLE ONLY public.declines
    ADD CONSTRAINT declines_job_id_worker_id_pk PRIMARY KEY (job_id, worker_id);

ALTER TABLE ONLY public.deleted_jobs
    ADD CONSTRAINT deleted_jobs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_job_id_sequence_pk PRIMARY KEY (job_id, sequence);

ALTER TABLE ONLY public.execution_keys
    ADD CONSTRAINT execution_keys_trial_id_execution_id_pk PRIMARY KEY (trial_id, execution_id);

ALTER TABLE ONLY public.execution_keys
    ADD CONSTRAINT execution_keys_trial_id_key_unique UNIQUE (trial_id, key);

ALTER TABLE ONLY public.executions
    ADD CONSTRAINT executions_trial_id_execution_id_pk PRIMARY KEY (trial_id, execution_id);

ALTER TABLE ONLY public.imported_blobs
    ADD CONSTRAINT imported_blobs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.job_cache
    ADD CONSTRAINT job_cache_job_id_name_pk PRIMARY KEY (job_id, name);

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.log_chunks
    ADD CONSTRAINT log_chunks_trial_id_execution_id_file_first_line_pk PRIMARY KEY (trial_id, execution_id, file, first_line);

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_project_id_user_id_pk PRIMARY KEY (project_id, user_id);

ALTER TABLE ONLY public.page_writes
    ADD CONSTRAINT page_writes_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.published_jobs
    ADD CONSTRAINT published_jobs_pkey PRIMARY KEY (job_id);

ALTER TABLE ONLY public.queued_runs
    ADD CONSTRAINT queued_runs_pkey PRIMARY KEY (job_id);

ALTER TABLE ONLY public.received_traces
    ADD CONSTRAINT received_traces_pkey PRIMARY KEY (trial_id);

ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_trial_id_execution_id_sequence_pk PRIMARY KEY (trial_id, execution_id, sequence);

ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_corrects_unique UNIQUE (corrects);

ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.rubrics
    ADD CONSTRAINT rubrics_project_id_name_version_pk PRIMARY KEY (project_id, name, version);

ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_job_id_number_pk PRIMARY KEY (job_id, number);

ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_token_unique UNIQUE (token);

ALTER TABLE ONLY public.sign_in_attempts
    ADD CONSTRAINT sign_in_attempts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.small_blobs
    ADD CONSTRAINT small_blobs_pkey PRIMARY KEY (sha256);

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_job_id_name_pk PRIMARY KEY (job_id, name);

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.trace_retention
    ADD CONSTRAINT trace_retention_pkey PRIMARY KEY (project_id);

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT trials_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_email_unique UNIQUE (email);

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.verifications
    ADD CONSTRAINT verifications_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.verifier_results
    ADD CONSTRAINT verifier_results_trial_id_execution_id_position_pk PRIMARY KEY (trial_id, execution_id, "position");

ALTER TABLE ONLY public.waiting_spans
    ADD CONSTRAINT waiting_spans_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);

CREATE INDEX accounts_by_user ON public.accounts USING btree (user_id);

CREATE INDEX annotations_by_job ON public.annotations USING btree (job_id, "position");

CREATE INDEX artifacts_by_digest ON public.artifacts USING btree (sha256);

CREATE INDEX artifacts_by_pack ON public.artifacts USING btree (packed_in) WHERE (packed_in IS NOT NULL);

CREATE INDEX audit_results_by_job ON public.audit_results USING btree (job_id, status);

CREATE INDEX awaited_reviews_by_job ON public.awaited_reviews USING btree (job_id);

CREATE INDEX events_provisioning ON public.events USING btree (trial_id) WHERE (type = 'provisioning'::text);

CREATE INDEX executions_by_job ON public.executions USING btree (job_id);

CREATE INDEX executions_by_session ON public.executions USING btree (session_id, session_at) WHERE (session_id IS NOT NULL);

CREATE INDEX jobs_by_age ON public.jobs USING btree (project_id, created_at, id);

CREATE INDEX jobs_by_link ON public.jobs USING btree (linked_job_id);

CREATE INDEX members_by_user ON public.members USING btree (user_id);

CREATE INDEX outdated_records ON public.records USING btree (trial_id, execution_id, sequence) WHERE is_outdated;

CREATE INDEX page_writes_by_age ON public.page_writes USING btree (created_at);

CREATE INDEX received_traces_by_age ON public.received_traces USING btree (project_id, received_at);

CREATE INDEX records_by_job ON public.records USING btree (job_id);

CREATE INDEX reviews_by_trial ON public.reviews USING btree (trial_id);

CREATE UNIQUE INDEX reviews_one_each ON public.reviews USING btree (trial_id, verifier_name, reviewer) WHERE ((corrects IS NULL) AND (NOT is_final));

CREATE INDEX sessions_by_user ON public.sessions USING btree (user_id);

CREATE INDEX tasks_by_pin ON public.tasks USING btree (content_hash);

CREATE INDEX tasks_in_order ON public.tasks USING btree (job_id, "position");

CREATE INDEX trials_by_task ON public.trials USING btree (job_id, task);

CREATE INDEX trials_in_order ON public.trials USING btree (job_id, "position");

CREATE INDEX trials_waiting ON public.trials USING btree (job_id, "position") WHERE (status = ANY (ARRAY['planned'::text, 'queued'::text]));

CREATE UNIQUE INDEX users_by_name ON public.users USING btree (lower(name));

CREATE INDEX verifications_by_identifier ON public.verifications USING btree (identifier);

CREATE INDEX verifier_results_by_job ON public.verifier_results USING btree (job_id, verifier_name, status);

CREATE INDEX waiting_spans_by_due ON public.waiting_spans USING btree (due_at, received_at);

CREATE INDEX waiting_spans_by_trial ON public.waiting_spans USING btree (trial_id);

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_user_id_users_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.annotations
    ADD CONSTRAINT annotations_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.annotations
    ADD CONSTRAINT annotations_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.audit_results
    ADD CONSTRAINT audit_results_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.audit_results
    ADD CONSTRAINT audit_results_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.audits
    ADD CONSTRAINT audits_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.awaited_reviews
    ADD CONSTRAINT awaited_reviews_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.awaited_reviews
    ADD CONSTRAINT awaited_reviews_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.declines
    ADD CONSTRAINT declines_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.declines
    ADD CONSTRAINT declines_worker_id_workers_id_fk FOREIGN KEY (worker_id) REFERENCES public.workers(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.execution_keys
    ADD CONSTRAINT execution_keys_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.executions
    ADD CONSTRAINT executions_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_created_by_users_id_fk FOREIGN KEY (created_by) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_project_id_projects_id_fk FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.job_cache
    ADD CONSTRAINT job_cache_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.log_chunks
    ADD CONSTRAINT log_chunks_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_project_id_projects_id_fk FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_user_id_users_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.published_jobs
    ADD CONSTRAINT published_jobs_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.queued_runs
    ADD CONSTRAINT queued_runs_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.received_traces
    ADD CONSTRAINT received_traces_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_user_id_users_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_project_id_projects_id_fk FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_user_id_users_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT trials_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.verifier_results
    ADD CONSTRAINT verifier_results_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

