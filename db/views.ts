import { SCAN_SOURCE } from '@/lib/domain/scan/source-name'
import { FIRST_PROJECT } from '@/lib/domain/team/access'

// These views are public. A column may be added at the end of one, with a migration, and never changed or removed.

export const VIEWS_SCHEMA = 'trialbook_views'
/** The setting that names the project whose rows the views hold. */
export const PROJECT_SETTING = 'trialbook.project'

type Column = [name: string, type: string, value: string]

export interface View {
  name: string
  columns: Column[]
  from: string
  /** The column that names a row's Trial, if it has one. */
  trialColumn?: string
}

const ID = 'text collate "C"'

/** `jsonb` refuses NUL and lone surrogates, which become U+FFFD. A backslash before a `u` is first told from an escape. */
function asJsonb(document: string): string {
  const cleaned = String.raw`regexp_replace(replace(${document}, '\\', '\u005c'), '\\u(0000|d[89a-f][0-9a-f]{2})', '\\ufffd', 'g')`
  return String.raw`(case when strpos(${document}, '\u') > 0 then ${cleaned} else ${document} end)::jsonb`
}

const PROJECT = `coalesce(nullif(current_setting('${PROJECT_SETTING}', true), ''), '${FIRST_PROJECT}')`
const IN_PROJECT = `j.project_id = ${PROJECT} and j.source <> '${SCAN_SOURCE}'`
const TRIALS = `trials t join jobs j on j.id = t.job_id and ${IN_PROJECT}`

const OF_TRIAL: Column[] = [
  ['trial_id', ID, 't.id'],
  ['job_id', ID, 't.job_id'],
  ['agent', 'text', 't.agent'],
  ['task', 'text', 't.task'],
]

// A subquery is run only for a column that is asked for, and always by its index.

function ofTask(value: string): string {
  return `select ${value} from tasks k where k.job_id = t.job_id and k.name = t.task`
}

function ofExecution(value: string): string {
  return `select ${value} from executions e where e.trial_id = t.id and e.execution_id = t.executions - 1`
}

/** Over the parts of `agentUsageOf`. A stored Usage leaves out what is 0 or null. */
function ofAgentUsage(total: string): string {
  return `select ${total} from (select t.spend::jsonb) as stored (spend), jsonb_to_recordset(case when stored.spend ? 'carried'
      then jsonb_build_array(stored.spend -> 'carried' -> 'agent')
      else jsonb_build_array(stored.spend -> 'selected', stored.spend -> 'retried') end)
    as u (input_tokens float8, output_tokens float8, cost_usd float8, estimated_cost_usd float8, unreported_estimate_usd float8,
      calls_missing_tokens int, calls_missing_cost int, calls_missing_estimate int, calls_unpriced int, calls_refused int,
      executions_unrecorded int)`
}

// As `costOf` and `tokensOf` have them.
const ESTIMATE = 'case when cost_usd is null then estimated_cost_usd else unreported_estimate_usd end'
const UNPRICED = `case when ${ESTIMATE} is null then calls_missing_cost
  when cost_usd is null then calls_missing_estimate else calls_unpriced end`

function leavesOut(missingCalls: string): string {
  return `coalesce(sum(${missingCalls}), 0) > coalesce(sum(calls_refused), 0) or count(executions_unrecorded) > 0`
}

function tokens(name: string): Column {
  const total = `case when not (${leavesOut('calls_missing_tokens')}) then sum(${name}) end`
  return [name, 'bigint', ofAgentUsage(total)]
}

function ofAgent(field: string): string {
  return `select a ->> '${field}' from jsonb_array_elements(${asJsonb('j.plan')} -> 'agents') a where a ->> 'name' = t.agent`
}

const TASK_PLAN = asJsonb('k.plan')

const JOBS: View = {
  name: 'jobs',
  from: `jobs j where ${IN_PROJECT}`,
  columns: [
    ['id', ID, 'j.id'],
    ['name', 'text', 'j.name'],
    ['eval', 'text', 'j.eval_name'],
    ['source', 'text', 'j.source'],
    ['tags', 'text[]', 'j.tags'],
    ['git_commit', 'text', 'j.git_commit'],
    ['archived', 'boolean', 'j.archived'],
    ['linked_job_id', ID, 'j.linked_job_id'],
    ['created_at', 'timestamptz', 'j.created_at'],
    ['finished_at', 'timestamptz', 'j.finished_at'],
    ['ending', 'text', 'j.ending'],
  ],
}

const TRIALS_VIEW: View = {
  name: 'trials',
  from: TRIALS,
  trialColumn: 'id',
  columns: [
    ['id', ID, 't.id'],
    ...OF_TRIAL.slice(1),
    ['attempt', 'integer', 't.attempt'],
    ['model', 'text', ofAgent('model')],
    ['simulated', 'boolean', ofAgent('simulated')],
    ['status', 'text', 't.status'],
    ['verdict', 'text', 't.verdict'],
    ['outcome', 'text', 't.outcome'],
    ['score', 'float8', 't.score'],
    ['counts_as', 'float8', `case t.outcome when 'agent_failure' then 0 when 'scored' then t.score end`],
    ['reason', 'text', 't.reason'],
    ['error_code', 'text', 't.error_code'],
    ['stop_reason', 'text', 't.stop_reason'],
    ['execution_count', 'integer', 't.executions'],
    ['turns', 'integer', 't.turns'],
    ['latency_ms', 'float8', 't.latency_ms'],
    ['latency_is_total', 'boolean', 't.latency_is_total'],
    tokens('input_tokens'),
    tokens('output_tokens'),
    ['cost_usd', 'float8', 't.listed_cost'],
    ['cost_is_estimate', 'boolean', ofAgentUsage(`count(${ESTIMATE}) > 0`)],
    ['cost_is_partial', 'boolean', ofAgentUsage(leavesOut(UNPRICED))],
    ['carried', 'boolean', `t.spend::jsonb ? 'carried' and t.status <> 'cancelled'`],
    ['started_at', 'timestamptz', ofExecution(`${asJsonb('e.receipt')} ->> 'started_at'`)],
    ['completed_at', 'timestamptz', ofExecution(`${asJsonb('e.receipt')} ->> 'completed_at'`)],
    ['tags', 'text[]', ofTask('k.tags')],
    [
      'input',
      'jsonb',
      ofTask(
        `coalesce(nullif(${TASK_PLAN} -> 'input', 'null'), nullif(${TASK_PLAN} -> 'instructions', 'null'))`,
      ),
    ],
    ['expected', 'jsonb', ofTask(`nullif(${TASK_PLAN} -> 'expected', 'null')`)],
    ['metadata', 'jsonb', ofTask(`${TASK_PLAN} -> 'metadata'`)],
    ['output', 'jsonb', ofExecution(`nullif(${asJsonb('e.result')} -> 'output', 'null')`)],
  ],
}

const SCORES: View = {
  name: 'scores',
  from: `${TRIALS} join verifier_results v on v.trial_id = t.id and v.execution_id = t.executions - 1`,
  trialColumn: 'trial_id',
  columns: [
    ...OF_TRIAL,
    ['verifier', 'text', 'v.verifier_name'],
    ['status', 'text', 'v.status'],
    ['score', 'float8', 'v.score'],
    ['passed', 'boolean', 'v.passed'],
    ['weight', 'float8', `${asJsonb('v.result')} ->> 'weight'`],
    ['feedback', 'text', `${asJsonb('v.result')} ->> 'feedback'`],
    ['simulated', 'boolean', `coalesce(${asJsonb('v.result')} ->> 'simulated', 'false')`],
  ],
}

const RECORDS: View = {
  name: 'records',
  from: `${TRIALS} join records r on r.trial_id = t.id and r.execution_id = t.executions - 1`,
  trialColumn: 'trial_id',
  columns: [
    ...OF_TRIAL,
    ['sequence', 'integer', 'r.sequence'],
    ['kind', 'text', 'r.kind'],
    ['turn', 'integer', 'r.turn'],
    ['has_error', 'boolean', 'r.has_error'],
    ['reward', 'float8', 'r.reward'],
    ['text', 'text', 'r.search_text'],
    ['body', 'jsonb', asJsonb('r.body')],
  ],
}

const LABELS: View = {
  name: 'labels',
  from: `${TRIALS} join annotations a on a.trial_id = t.id and a.kind = 'label' and a.state in ('given', 'confirmed')`,
  trialColumn: 'trial_id',
  columns: [
    ...OF_TRIAL,
    ['name', 'text', 'a.text'],
    ['author', 'text', 'a.author'],
    ['author_kind', 'text', 'a.author_kind'],
    ['simulated', 'boolean', 'a.simulated'],
    ['confirmed', 'boolean', `a.state = 'confirmed'`],
    ['sequence', 'integer', 'a.sequence'],
    ['created_at', 'timestamptz', 'a.created_at'],
  ],
}

export const VIEWS = [JOBS, TRIALS_VIEW, SCORES, RECORDS, LABELS]

function replaceView(name: string, columns: Column[], source: string): string {
  const list = columns.map(([column, type, value]) => `(${value})::${type} as ${column}`).join(', ')
  return `create or replace view ${VIEWS_SCHEMA}.${name} as select ${list} ${source}`
}

/**
 * PostgreSQL refuses to change a column that a view reads, so during a migration the views read no table. Dropping
 * them would lose what a team has granted on them, and its own views over them.
 */
export const DETACH_VIEWS = [
  `create schema if not exists ${VIEWS_SCHEMA}`,
  ...VIEWS.map(({ name, columns }) =>
    replaceView(
      name,
      columns.map(([column, type]) => [column, type, 'null']),
      'where false',
    ),
  ),
]

export const ATTACH_VIEWS = VIEWS.map(({ name, columns, from }) => replaceView(name, columns, `from ${from}`))
