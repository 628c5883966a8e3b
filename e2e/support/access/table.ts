import type { Role } from '@/lib/domain/team/access'
import { requestId } from '@/lib/store/reviews/review-requests'
import { artifactId } from '@/lib/store/trials/list-artifacts'
import { callAt } from '@/test/compose/episode'
import { formOf, PASSWORD } from '@/test/team'
import type { Call } from './call'
import { EVAL_FILE, IMAGE, type Project, RUBRIC } from './projects'

export interface Row extends Call {
  /** `account` is whoever is signed in, in any project or none. */
  least: Role | 'account' | 'anyone'
  /**
   * Another project's people are refused, unless the request is about their own project too: there it `reads`, and
   * so changes nothing, or it `writes`.
   */
  elsewhere?: 'reads' | 'writes'
  /** Any other project is refused, even about itself. */
  firstProjectOnly?: true
}

type Table = Record<string, Row>
type Details = Omit<Row, 'least'>

const row =
  (least: Row['least']) =>
  (details: Details = {}): Row => ({ least, ...details })
const anyone = row('anyone')
const account = row('account')
const reviewer = row('reviewer')
const member = row('member')
const owner = row('owner')

const READS = { elsewhere: 'reads' } as const
const WRITES = { elsewhere: 'writes' } as const
const GRADE = { scores: { quality: 4 }, feedback: '' }

function entryRows(p: Project): Table {
  return {
    'GET /api/v1/health': anyone(),
    'GET /api/v1/openapi.json': anyone(),
    'page /sign-in': anyone(),
    'page /join': anyone(),
    'page /reset-password': anyone(),
    'POST /api/ui/account/sign-in': anyone({ body: { email: p.people.member.email, password: PASSWORD } }),
    'POST /api/ui/account/sign-out': anyone({ body: {} }),
    'POST /api/ui/account/join': anyone({ body: { code: p.invitationCode, ...formOf(p.newcomer) } }),
    'POST /api/ui/account/reset-password': anyone({ body: { code: p.resetCode, password: PASSWORD } }),
    'page /account': account(),
    'page /no-access': account(),
    'POST /api/ui/account/password': account({ body: { current: PASSWORD, password: PASSWORD } }),
    'page /': reviewer(READS),
    'GET /api/ui/account/project': reviewer({ query: `id=${p.id}` }),
    'GET /api/v1/project': reviewer(READS),
  }
}

function reviewRows({ trial, slots, review }: Project): Table {
  return {
    'page /reviews': reviewer(READS),
    'page /reviews/[id]': reviewer({ params: [trial], ...READS }),
    'GET /api/ui/reviews': reviewer(READS),
    'GET /api/ui/reviews/count': reviewer(READS),
    'GET /api/ui/reviews/correction': reviewer({ query: `review=${review}`, ...READS }),
    'GET /api/ui/reviews/[id]/field': reviewer({ params: [trial], query: 'name=answer' }),
    'GET /api/ui/reviews/[id]/image': reviewer({ params: [trial], query: `path=${IMAGE}` }),
    'GET /api/ui/reviews/[id]/records': reviewer({ params: [trial], query: 'from=1&to=2' }),
    'GET /api/ui/reviews/[id]/records/[sequence]': reviewer({ params: [trial, 1] }),
    'GET /api/ui/reviews/[id]/records/[sequence]/request': reviewer({ params: [trial, 1], query: 'from=0' }),
    'POST /api/ui/reviews/claim': reviewer({ body: { wanted: slots.open, skipped: [slots.forProgram] } }),
    'POST /api/ui/reviews/renew': reviewer({ body: slots.open }),
    'POST /api/ui/reviews/release': reviewer({ body: [slots.open], ...READS }),
    'POST /api/ui/reviews/submit': reviewer({ body: { ...slots.forPerson, ...GRADE } }),
  }
}

function jobRows({ job, spare }: Project): Table {
  const params = [job]
  return {
    'page /jobs': member(READS),
    'page /jobs/[id]': member({ params }),
    'GET /api/ui/destinations': member({ query: 'q=hidden', ...READS }),
    'GET /api/ui/jobs': member(READS),
    'GET /api/ui/jobs/[id]': member({ params }),
    'GET /api/ui/jobs/[id]/audit': member({ params }),
    'GET /api/ui/jobs/[id]/export': member({ params, query: 'format=csv' }),
    'GET /api/ui/jobs/[id]/overview': member({ params }),
    'GET /api/ui/jobs/[id]/tab': member({ params, query: 'tab=trials' }),
    'POST /api/ui/import': member({
      query: 'name=episode.jsonl',
      body: JSON.stringify(callAt(1)),
      ...WRITES,
    }),
    editJobAction: member({ body: [spare.job, { tags: ['edited'] }] }),
    requestAuditAction: member({ body: [{ job: spare.job, filter: {}, rubric: RUBRIC, reviewers: 1 }] }),
    deleteRubricAction: member({ body: [RUBRIC], ...WRITES }),
    deleteJobAction: member({ body: [spare.job] }),
  }
}

function trialRows({ trial }: Project): Table {
  const execution = 'GET /api/ui/trials/[id]/executions/[execution]'
  const params = [trial, 0, 1]
  return {
    'page /trials/[id]': member({ params }),
    'GET /api/ui/trials/[id]': member({ params }),
    'GET /api/ui/trials/[id]/export': member({ params, query: 'format=atif' }),
    'GET /api/ui/trials/[id]/field': member({ params, query: 'path=executions.0.output' }),
    'GET /api/ui/trials/[id]/neighbours': member({ params }),
    [`${execution}/artifact`]: member({ params, query: 'path=answer.txt' }),
    [`${execution}/calls`]: member({ params }),
    [`${execution}/checks`]: member({ params }),
    [`${execution}/checks/artifacts`]: member({ params }),
    [`${execution}/checks/leaks`]: member({ params }),
    [`${execution}/matches`]: member({ params, query: 'text=answer&at=0' }),
    [`${execution}/outline`]: member({ params }),
    [`${execution}/outline/turns`]: member({ params, query: 'from=0' }),
    [`${execution}/preview`]: member({ params, query: 'path=answer.txt' }),
    [`${execution}/records`]: member({ params, query: 'from=1&to=2' }),
    [`${execution}/records/[sequence]`]: member({ params }),
    [`${execution}/records/[sequence]/request`]: member({ params, query: 'from=0' }),
  }
}

function compareRows(p: Project, own: Project): Table {
  const query = `job=${own.spare.job}&job=${p.job}`
  const trials = `left=${own.unsentTrial}&right=${p.trial}`
  return {
    'page /compare': member({ query }),
    'page /compare/trials': member({ query: trials }),
    'GET /api/ui/compare': member({ query }),
    'GET /api/ui/compare/choices': member(READS),
    'GET /api/ui/compare/differences': member({ query: `${query}&pair=${p.job}/${p.agent}` }),
    'GET /api/ui/compare/export': member({ query: `${query}&format=md` }),
    'GET /api/ui/compare/jobs': member({ query }),
    'GET /api/ui/compare/tasks': member({ query }),
    'GET /api/ui/compare/trials/parting': member({ query: trials }),
    'GET /api/ui/compare/trials/turns': member({ query: `trial=${p.trial}&from=0` }),
  }
}

function readingRows({ job, trial, slots }: Project): Table {
  const artifact = artifactId({ trial_id: trial, execution_id: 0 }, 'answer.txt')
  return {
    'GET /api/v1/jobs': member(READS),
    'GET /api/v1/jobs/{id}': member({ params: [job] }),
    'GET /api/v1/jobs/{id}/agreement': member({ params: [job] }),
    'GET /api/v1/jobs/{id}/events': member({ params: [job] }),
    'GET /api/v1/jobs/{id}/grades': member({ params: [job] }),
    'GET /api/v1/jobs/{id}/scores': member({ params: [job] }),
    'GET /api/v1/jobs/{id}/trials': member({ params: [job] }),
    'POST /api/v1/jobs/{id}/tags': member({ params: [job], body: { tags: ['good'] } }),
    'GET /api/v1/trials/{id}': member({ params: [trial] }),
    'GET /api/v1/trials/{id}/artifacts': member({ params: [trial] }),
    'GET /api/v1/trials/{id}/events': member({ params: [trial] }),
    'GET /api/v1/trials/{id}/review-requests': member({ params: [trial] }),
    'GET /api/v1/trials/{id}/trajectory': member({ params: [trial] }),
    'GET /api/v1/trial-artifacts/{id}/content': member({ params: [artifact] }),
    'GET /api/v1/reviews': member(READS),
    'POST /api/v1/reviews/{id}/submissions': member({ params: [requestId(slots.forProgram)], body: GRADE }),
  }
}

function publishingRows({ published }: Project, own: Project): Table {
  const { id, execution, running: trial_id } = published
  const steps = [{ type: 'append_records', trial_id, execution_id: 0, records: [callAt(1)] }]
  const log = { execution_id: execution, ingest_key: `${execution}:log:out.log:0`, kind: 'log' }
  return {
    'POST /api/v1/jobs': member({ body: { ...own.published.plan, idempotency_key: 'new' }, ...WRITES }),
    'POST /api/v1/jobs/{id}/trials': member({ params: [id], body: own.published.batch }),
    'POST /api/v1/jobs/{id}/steps': member({ params: [own.published.id], body: { steps } }),
    'POST /api/v1/jobs/{id}/grades': member({ params: [id], body: { audits: [], items: [] } }),
    'POST /api/v1/trials/{id}/executions': member({
      params: [published.planned],
      body: { idempotency_key: 'second' },
    }),
    'POST /api/v1/events/batch': member({ body: { events: [{ ...log, payload: { chunk: 'A line.' } }] } }),
    'POST /api/v1/workers/heartbeat': member({ body: { execution_ids: [execution] }, ...READS }),
    'POST /api/v1/trial-executions/{id}/artifacts': member({
      params: [execution],
      query: 'path=notes.json',
      body: {},
    }),
    'POST /api/v1/trial-executions/{id}/transition': member({
      params: [execution],
      body: { status: 'scoring' },
    }),
    'POST /api/v1/jobs/{id}/transition': member({ params: [id], body: { status: 'cancelled' } }),
  }
}

function launchRows({ launched: { played, trial, queued } }: Project): Table {
  return {
    'page /workers': member(READS),
    'GET /api/ui/workers': member(READS),
    'page /jobs/new': member(READS),
    'POST /api/ui/evals': member({ query: `file=${EVAL_FILE}`, ...READS }),
    'GET /api/ui/jobs/[id]/controls': member({ params: [played] }),
    startJobAction: member({ body: [{ file: EVAL_FILE }], ...WRITES }),
    cancelJobAction: member({ body: [queued] }),
    retryJobAction: member({ body: [queued, { resume: true, maxSpendUsd: null }] }),
    rerunJobAction: member({ body: [played] }),
    rerunTrialAction: member({ body: [trial] }),
    rescoreJobAction: member({ body: [played, EVAL_FILE] }),
    playExampleAction: member({ body: [], firstProjectOnly: true }),
  }
}

function settingsRows({ id, spare, marker }: Project, own: Project): Table {
  return {
    'page /settings': member(READS),
    createTokenAction: member({ body: [id, 'nightly'] }),
    revokeTokenAction: member({ body: [own.id, spare.token] }),
    createProjectAction: owner({ body: [id, 'Another'] }),
    renameProjectAction: owner({ body: [id, `${marker} renamed`] }),
    inviteAction: owner({ body: [id, { role: 'owner', note: '' }] }),
    revokeInvitationAction: owner({ body: [own.id, spare.invitation] }),
    changeRoleAction: owner({ body: [own.id, spare.person, 'reviewer'] }),
    removeMemberAction: owner({ body: [own.id, spare.person] }),
  }
}

/**
 * For every page, route and action: who may use it, and a valid request about `project`. One that names two things
 * takes the first from `own`, which may be another project. The requests succeed in this order.
 */
export function accessTable(project: Project, own = project): Table {
  const parts = [
    entryRows,
    reviewRows,
    trialRows,
    compareRows,
    readingRows,
    jobRows,
    publishingRows,
    launchRows,
    settingsRows,
  ]
  return Object.assign({}, ...parts.map((rowsOf) => rowsOf(project, own)))
}
