import type { Role } from '@/lib/domain/team/access'
import { requestId } from '@/lib/store/reviews/review-requests'
import { artifactId } from '@/lib/store/trials/list-artifacts'
import { RUBRIC as GOOD_RUBRIC } from '@/test/audited-job'
import { callAt } from '@/test/compose/episode'
import { modelSpan, requestOf } from '@/test/compose/traces'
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
  /** It gets past the check of access, but a project that is in use cannot have it done. */
  conflicts?: true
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

const READS_ELSEWHERE = { elsewhere: 'reads' } as const
const WRITES_ELSEWHERE = { elsewhere: 'writes' } as const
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
    'page /': reviewer(READS_ELSEWHERE),
    'GET /api/v1/project': reviewer(READS_ELSEWHERE),
  }
}

function reviewRows({ trial: trial_id, slots, review }: Project): Table {
  return {
    'page /reviews': reviewer(READS_ELSEWHERE),
    'page /reviews/[id]': reviewer({ params: [trial_id], ...READS_ELSEWHERE }),
    'read reviewQueue': reviewer(READS_ELSEWHERE),
    'read queueByJob': member(READS_ELSEWHERE),
    'read ownGrades': reviewer(READS_ELSEWHERE),
    'read dispute': member({ body: slots.graded }),
    'read rubrics': member(READS_ELSEWHERE),
    'read awaitingCount': reviewer(READS_ELSEWHERE),
    'read unlistedJobs': member({ body: { job_ids: [] }, ...READS_ELSEWHERE }),
    'read heldClaims': reviewer(READS_ELSEWHERE),
    'read ownReviewId': reviewer({ body: slots.open }),
    'read correction': reviewer({ body: { review_id: review }, ...READS_ELSEWHERE }),
    'read blindField': reviewer({ body: { trial_id, name: 'answer' } }),
    'read blindImage': reviewer({ body: { trial_id, path: IMAGE } }),
    'read blindRecords': reviewer({ body: { trial_id, from: 1, to: 2 } }),
    'read blindRecord': reviewer({ body: { trial_id, sequence: 1 } }),
    'read blindRequest': reviewer({ body: { trial_id, sequence: 1, from: 0 } }),
    'write claimReviews': reviewer({ body: { wanted: slots.open, skipped: [slots.forProgram] } }),
    'write renewClaims': reviewer({ body: slots.open }),
    'write releaseClaims': reviewer({ body: { slots: [slots.open] }, ...READS_ELSEWHERE }),
    'write submitReview': reviewer({ body: { ...slots.forPerson, ...GRADE } }),
  }
}

function jobRows({ job: job_id, spare }: Project): Table {
  const audit = { job_id: spare.job, filter: {}, terms: { rubric: RUBRIC, reviewers: 1 } }
  const body = { job_id }
  return {
    'page /jobs': member(READS_ELSEWHERE),
    'page /jobs/[id]': member({ params: [job_id] }),
    'page /search': member(READS_ELSEWHERE),
    'read search': member({ body: { q: 'e', skip: 0 }, ...READS_ELSEWHERE }),
    'read destinations': member({ body: { q: 'hidden' }, ...READS_ELSEWHERE }),
    'read jobs': member(READS_ELSEWHERE),
    'read jobsByEval': member(READS_ELSEWHERE),
    'read job': member({ body }),
    'read auditChoices': member({ body }),
    'read jobReport': member({ body: { job_id } }),
    'read jobExport': member({ body: { job_id, format: 'csv' } }),
    'read jobOverview': member({ body }),
    'read mainCauses': member({ body }),
    'read habits': member({ body }),
    'read tagScores': member({ body }),
    'read jobTab': member({ body: { job_id, tab: 'trials' } }),
    'POST /api/ui/import': member({
      query: 'name=episode.jsonl',
      body: JSON.stringify(callAt(1)),
      ...WRITES_ELSEWHERE,
    }),
    'write editJob': member({ body: { job_id: spare.job, edit: { name: 'edited' } } }),
    'write previewAudit': member({ body: audit }),
    'write requestAudit': member({ body: audit }),
    'write withdrawAudit': member({ body: { job_id: spare.job, name: RUBRIC } }),
    'POST /api/v1/jobs/{id}/withdrawals': member({ params: [spare.job], body: { audit: RUBRIC } }),
    'write saveRubric': member({ body: { rubric: GOOD_RUBRIC, is_edit: false }, ...WRITES_ELSEWHERE }),
    'write deleteRubric': member({ body: { name: RUBRIC }, ...WRITES_ELSEWHERE }),
    'write deleteJob': member({ body: { job_id: spare.job } }),
  }
}

function trialRows({ trial: trial_id }: Project): Table {
  const ofExecution = (more = {}) => member({ body: { trial_id, execution_id: 0, ...more } })
  return {
    'page /trials/[id]': member({ params: [trial_id] }),
    'read trial': member({ body: { trial_id } }),
    'read trialField': member({ body: { trial_id, path: 'executions.0.output' } }),
    'read session': member({ body: { trial_id } }),
    'read neighbours': member({ body: { trial_id } }),
    'read trialExport': ofExecution({ format: 'atif' }),
    'read artifact': ofExecution({ path: 'answer.txt' }),
    'read artifactPreview': ofExecution({ path: 'answer.txt' }),
    'read calls': ofExecution(),
    'read diagnosticFacts': ofExecution(),
    'read artifactAudit': ofExecution(),
    'read leaks': ofExecution(),
    'read matches': ofExecution({ sought: { text: 'answer' }, at: 0 }),
    'read outline': ofExecution(),
    'read strip': ofExecution({ turns: 1 }),
    'read turns': ofExecution({ from: 0 }),
    'read records': ofExecution({ from: 1, to: 2 }),
    'read record': ofExecution({ sequence: 1 }),
    'read request': ofExecution({ sequence: 1, from: 0 }),
  }
}

function annotationRows({ job: job_id, trial: trial_id }: Project): Table {
  const edit = { action: 'add', labels: ['seen'] }
  return {
    'read jobLabels': member({ body: { job_id } }),
    'write annotateTrial': member({ body: { trial_id, edit } }),
    'write annotateJob': member({ body: { job_id, filter: {}, edit } }),
    'GET /api/v1/jobs/{id}/labels': member({ params: [job_id] }),
    'POST /api/v1/jobs/{id}/annotations': member({ params: [job_id], body: { edit } }),
    'POST /api/v1/trials/{id}/annotations': member({ params: [trial_id], body: { edit } }),
  }
}

function compareRows(p: Project, own: Project): Table {
  const body = { job_ids: [own.spare.job, p.job], query: {} }
  const trials = { left: own.unsentTrial, right: p.trial }
  const pairs = { ...body, candidate: p.job, question: 'Which?' }
  // Beside one of the caller's own, another project's Job is only said not to be there.
  const mixed = p === own ? {} : READS_ELSEWHERE
  return {
    'page /compare': member({ query: `job=${own.spare.job}&job=${p.job}`, ...mixed }),
    'page /compare/trials': member({ query: `${new URLSearchParams(trials)}` }),
    'read answers': member({ body: { job_ids: body.job_ids } }),
    'read comparison': member({ body }),
    'read jobChoices': member({ body: { search: '' }, ...READS_ELSEWHERE }),
    'read causeChanges': member({ body: { ...body, pair: `${p.job}/${p.agent}` } }),
    'read differences': member({ body: { ...body, pair: `${p.job}/${p.agent}`, show: 'all' } }),
    'read neighbouringTasks': member({
      body: { ...body, pair: `${p.job}/${p.agent}`, show: 'all', task: '' },
    }),
    'read comparisonReport': member({ body }),
    'read comparisonExport': member({ body: { ...body, format: 'md' } }),
    'read comparedJobs': member({ body, ...mixed }),
    'read unlikeTasks': member({ body: { ...body, benchmark: '', list: 'left_out' } }),
    'read pairsPreview': member({ body: pairs }),
    'write askPeopleWhichIsBetter': member({ body: { ...pairs, reviewers: 1 } }),
    'write askJudgeWhichIsBetter': member({
      body: { ...pairs, job_ids: [own.rival, p.job], model: 'simulated/scanner', maxSpendUsd: null },
    }),
    'read alignedTrial': member({ body: { trial_id: p.trial } }),
    'read divergence': member({ body: trials }),
    'read turnRanges': member({ body: { trial_id: p.trial, from: 0 } }),
  }
}

function readingRows({ job, trial, slots }: Project): Table {
  const artifact = artifactId({ trial_id: trial, execution_id: 0 }, 'answer.txt')
  return {
    'GET /api/v1/jobs': member(READS_ELSEWHERE),
    'GET /api/v1/search': member({ query: 'q=e', ...READS_ELSEWHERE }),
    'GET /api/v1/jobs/{id}': member({ params: [job] }),
    'GET /api/v1/jobs/{id}/agreement': member({ params: [job] }),
    'GET /api/v1/jobs/{id}/causes': member({ params: [job] }),
    'GET /api/v1/jobs/{id}/verdicts': member({ params: [job] }),
    'GET /api/v1/jobs/{id}/events': member({ params: [job] }),
    'GET /api/v1/jobs/{id}/grades': member({ params: [job] }),
    'GET /api/v1/jobs/{id}/comparison': member({ params: [job] }),
    'GET /api/v1/jobs/{id}/scores': member({ params: [job] }),
    'GET /api/v1/jobs/{id}/trials': member({ params: [job] }),
    'POST /api/v1/jobs/{id}/tags': member({ params: [job], body: { tags: ['good'] } }),
    'GET /api/v1/trials/{id}': member({ params: [trial] }),
    'GET /api/v1/trials/{id}/artifacts': member({ params: [trial] }),
    'GET /api/v1/trials/{id}/events': member({ params: [trial] }),
    'GET /api/v1/trials/{id}/review-requests': member({ params: [trial] }),
    'GET /api/v1/trials/{id}/trajectory': member({ params: [trial] }),
    'GET /api/v1/trial-artifacts/{id}/content': member({ params: [artifact] }),
    'GET /api/v1/reviews': member(READS_ELSEWHERE),
    'POST /api/v1/reviews/{id}/submissions': member({ params: [requestId(slots.forProgram)], body: GRADE }),
  }
}

function publishingRows({ published }: Project, own: Project): Table {
  const { id, execution, running: trial_id } = published
  const steps = [{ type: 'append_records', trial_id, execution_id: 0, records: [callAt(1)] }]
  const log = { execution_id: execution, ingest_key: `${execution}:log:out.log:0`, kind: 'log' }
  return {
    'POST /api/v1/jobs': member({
      body: { ...own.published.plan, idempotency_key: 'new' },
      ...WRITES_ELSEWHERE,
    }),
    'POST /api/v1/jobs/{id}/trials': member({ params: [id], body: own.published.batch }),
    'POST /api/v1/jobs/{id}/steps': member({ params: [own.published.id], body: { steps } }),
    'POST /api/v1/jobs/{id}/grades': member({ params: [id], body: { audits: [], items: [] } }),
    'POST /api/v1/trials/{id}/executions': member({
      params: [published.planned],
      body: { idempotency_key: 'second' },
    }),
    'POST /api/v1/events/batch': member({ body: { events: [{ ...log, payload: { chunk: 'A line.' } }] } }),
    'POST /api/v1/workers/heartbeat': member({ body: { execution_ids: [execution] }, ...READS_ELSEWHERE }),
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
  const scan = { job_id: played, model: 'simulated/scanner' }
  return {
    'page /workers': member(READS_ELSEWHERE),
    'read workers': member(READS_ELSEWHERE),
    'page /jobs/new': member(READS_ELSEWHERE),
    'read launchChoices': member(READS_ELSEWHERE),
    'read evals': member(READS_ELSEWHERE),
    'write loadEval': member({ body: { file: EVAL_FILE }, ...READS_ELSEWHERE }),
    'write previewReuse': member({ body: { file: EVAL_FILE, reuse: played } }),
    'read jobControls': member({ body: { job_id: played } }),
    'write startJob': member({ body: { file: EVAL_FILE }, ...WRITES_ELSEWHERE }),
    'write cancelJob': member({ body: { job_id: queued } }),
    'write retryJob': member({ body: { job_id: queued, request: { resume: true, maxSpendUsd: null } } }),
    'write rerunJob': member({ body: { job_id: played } }),
    'write rerunTrial': member({ body: { trial_id: trial } }),
    'write rescoreJob': member({ body: { job_id: played, file: EVAL_FILE } }),
    'read scans': member({ body: { job_id: played } }),
    'read scanModels': member(READS_ELSEWHERE),
    'read scanEstimate': member({ body: { ...scan, finds_kinds: true } }),
    'write startScan': member({
      body: { ...scan, filter: {}, ask: { question: 'Why?', label: 'why' }, maxSpendUsd: null },
    }),
    'write playExample': member({ firstProjectOnly: true }),
  }
}

function settingsRows({ spare, marker }: Project): Table {
  return {
    'page /settings': member(READS_ELSEWHERE),
    'read settings': member(READS_ELSEWHERE),
    'read traceRetention': member(READS_ELSEWHERE),
    'write setTraceRetention': owner({ body: { days: 30 }, ...WRITES_ELSEWHERE }),
    'POST /v1/traces': member({ body: requestOf([modelSpan()]), ...WRITES_ELSEWHERE }),
    'write createToken': member({ body: { name: 'nightly' }, ...WRITES_ELSEWHERE }),
    'write revokeToken': member({ body: { id: spare.token } }),
    'write createProject': owner({ body: { name: `Beside ${marker}` }, ...WRITES_ELSEWHERE }),
    'write renameProject': owner({ body: { name: `${marker} renamed` }, ...WRITES_ELSEWHERE }),
    'write invite': owner({ body: { role: 'owner', note: '' }, ...WRITES_ELSEWHERE }),
    'write revokeInvitation': owner({ body: { id: spare.invitation } }),
    'write changeRole': owner({ body: { id: spare.person, role: 'reviewer' } }),
    'write removeMember': owner({ body: { id: spare.person } }),
    'write deleteProject': owner({ conflicts: true, ...WRITES_ELSEWHERE }),
    'write leaveProject': reviewer(WRITES_ELSEWHERE),
  }
}

/**
 * For every page, route, read and write: who may use it, and a valid request about `project`. One that names two things
 * takes the first from `own`, which may be another project. The requests succeed in this order.
 */
export function accessTable(project: Project, own = project): Table {
  const parts = [
    entryRows,
    reviewRows,
    trialRows,
    annotationRows,
    compareRows,
    readingRows,
    jobRows,
    publishingRows,
    launchRows,
    settingsRows,
  ]
  return Object.assign({}, ...parts.map((rowsOf) => rowsOf(project, own)))
}
