import { EVAL_FILE, type Project } from '@/e2e/support/access/projects'
import type { Call } from '@/e2e/support/access/call'
import { requestId } from '@/lib/store/reviews/review-requests'
import { PERSON } from '../compose/job'
import { PASSWORD } from '../team'
import { listOf, nested } from './files'

/** A request that states this length and sends none of its body, or one that sends this much and never ends. */
type Unfinished = { states: number } | { sends: number }

/** The limits on requests, each with a way in, a call that is just past it, and what the refusal must say. */
type RequestLimit = [
  limit: string,
  entrance: string,
  call: (p: Project) => Call & Partial<Unfinished>,
  refusal: RegExp,
]

const text = (length: number) => 'x'.repeat(length)
const AT = '2026-03-01T10:00:00Z'

function review(changes: object) {
  const body = { scores: { quality: 3 }, ...changes }
  return (p: Project) => ({ params: [requestId(p.slots.forProgram)], body })
}

function audit(changes: object, reviewers = 1) {
  const rubric = { name: 'new', instructions: '', criteria: PERSON.criteria, minimum: null, ...changes }
  return (p: Project) => ({ body: { job_id: p.job, filter: {}, terms: { rubric, reviewers } } })
}

const criterion = (changes: object) => ({ ...PERSON.criteria[0], ...changes })
const SUBMIT = 'POST /api/v1/reviews/{id}/submissions'
const STEPS = 'POST /api/v1/jobs/{id}/steps'
const TAGS = 'POST /api/v1/jobs/{id}/tags'

export const REQUEST_LIMITS: RequestLimit[] = [
  ['a body', TAGS, (p) => ({ params: [p.job], states: 1_000_001 }), /body of at most 1000000 bytes/],
  [
    'a body of no stated length',
    TAGS,
    (p) => ({ params: [p.job], sends: 1_000_001 }),
    /at most 1000000 bytes/,
  ],
  ["a page's body", 'write submitReview', () => ({ sends: 1_000_001 }), /at most 1000000 bytes/],
  [
    'a body before sign-in',
    'POST /api/ui/account/sign-in',
    () => ({ states: 1_000_001 }),
    /at most 1000000 bytes/,
  ],
  [
    "a batch's size",
    STEPS,
    (p) => ({ params: [p.published.id], states: 64_000_001 }),
    /at most 64000000 bytes/,
  ],
  [
    'an artifact',
    'POST /api/v1/trial-executions/{id}/artifacts',
    (p) => ({ params: [p.published.execution], query: 'path=a', states: 2_000_000_001 }),
    /at most 2000000000 bytes/,
  ],
  [
    "an artifact's path",
    'POST /api/v1/trial-executions/{id}/artifacts',
    (p) => ({ params: [p.published.execution], query: `path=${text(1_001)}`, body: {} }),
    /query\.path: .*1000 characters/,
  ],
  [
    'an upload',
    'POST /api/ui/import',
    () => ({ query: 'name=a.zip', states: 2_000_000_001 }),
    /a\.zip: .*2 GB/,
  ],
  ['nesting in a body', 'write releaseClaims', () => ({ body: nested(501) }), /body .*limit of 500 levels/],
  [
    'nesting in a batch of nothing but brackets',
    STEPS,
    (p) => ({ params: [p.published.id], body: '['.repeat(30_000_000) }),
    /body .*limit of 500 levels/,
  ],
  [
    'steps in a batch',
    STEPS,
    (p) => ({
      params: [p.published.id],
      body: { steps: listOf(2_001, (run) => ({ type: 'heartbeat', run, at: AT })) },
    }),
    /body\.steps: .*2000 items/,
  ],
  [
    'Trials in a batch',
    'POST /api/v1/jobs/{id}/trials',
    ({ published: { id, batch } }) => ({
      params: [id],
      body: { ...batch, trials: listOf(2_001, (index) => ({ ...batch.trials[0], id: `${index}` })) },
    }),
    /body\.trials: .*2000 items/,
  ],
  [
    'events in a batch',
    'POST /api/v1/events/batch',
    ({ published: { execution: execution_id } }) => ({
      body: { events: listOf(201, () => ({ execution_id, ingest_key: 'a', kind: 'log' })) },
    }),
    /body\.events: .*200 items/,
  ],
  [
    'a time',
    STEPS,
    (p) => ({
      params: [p.published.id],
      body: { steps: [{ type: 'heartbeat', run: 1, at: '3000-01-01T00:00:00Z' }] },
    }),
    /steps\.0\.at: .*1970 to 2999/,
  ],
  ['a page of a list', 'GET /api/v1/jobs', () => ({ query: 'limit=501' }), /query\.limit: .*500/],
  ["a Job's tags", TAGS, (p) => ({ params: [p.job], body: { tags: listOf(51, String) } }), /at most 50 tags/],
  [
    'a tag',
    TAGS,
    (p) => ({ params: [p.job], body: { tags: [text(101)] } }),
    /tag has at most 100 characters/,
  ],
  [
    "a Job's name",
    'write editJob',
    (p) => ({ body: { job_id: p.job, edit: { name: text(501) } } }),
    /name has at most 500/,
  ],
  [
    'Jobs compared',
    'read comparison',
    () => ({ body: { job_ids: listOf(51, String), query: {} } }),
    /At most 50 Jobs/,
  ],
  [
    'attempts of a new Job',
    'write startJob',
    () => ({ body: { file: EVAL_FILE, attempts: 10_001 } }),
    /Attempts .* 10,000/,
  ],
  [
    'Trials of a new Job',
    'write startJob',
    () => ({ body: { file: EVAL_FILE, attempts: 9_091 } }),
    /100,001 Trials.* at most 100,000/,
  ],
  ["a review's feedback", SUBMIT, review({ feedback: text(20_001) }), /feedback: .*20000 characters/],
  ["a review's citations", SUBMIT, review({ citations: listOf(201, () => 1) }), /citations: .*200 items/],
  ["a reviewer's name", SUBMIT, review({ reviewer: text(201) }), /reviewer: .*200 characters/],
  [
    "a correction's reason",
    SUBMIT,
    (p) => review({ corrects: { review_id: p.review, reason: text(1_001) } })(p),
    /reason: .*1000 characters/,
  ],
  ["an audit's reviewers", 'write requestAudit', audit({}, 21), /reviewers: .*1 to 20/],
  [
    "a rubric's criteria",
    'write requestAudit',
    audit({ criteria: listOf(21, (index) => criterion({ name: `${index}` })) }),
    /criteria: .*at most 20 criteria/,
  ],
  ["a rubric's name", 'write requestAudit', audit({ name: text(101) }), /name: .*100 characters/],
  [
    "a rubric's instructions",
    'write requestAudit',
    audit({ instructions: text(10_001) }),
    /instructions: .*10,000/,
  ],
  [
    "a criterion's description",
    'write requestAudit',
    audit({ criteria: [criterion({ description: text(2_001) })] }),
    /description: .*2,000/,
  ],
  [
    "a criterion's range",
    'write requestAudit',
    audit({ criteria: [criterion({ max_score: 1_000_001 })] }),
    /max_score: .*1,000,000/,
  ],
  ["a token's name", 'write createToken', () => ({ body: { name: text(101) } }), /name: .*100 characters/],
  [
    'a password',
    'POST /api/ui/account/password',
    () => ({ body: { current: PASSWORD, password: text(129) } }),
    /password: .*128 characters/,
  ],
]
