import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { read, WRITE_KEY_HEADER } from '@/lib/page-api/read'
import { publishJob, Studio } from '@/lib/sdk'
import type { Settings } from '@/lib/system/settings'
import { firstTrialIdOf, jobIdOf, type JobShape, RARE_WORD } from './made-job'
import { fetchText, secondsOf } from './measure'
import { COMPARE, JOB_PAGE, jobPage, jobsList, PAGES, route, type TimedPage } from './page-list'
import { runCommand } from './run-command'
import { runSupportFile } from './run/measure-program'
import { withMockModel } from './run/with-mock-model'
import type { Site } from './site'

/** A home with two Jobs of one eval, `before` and `after`, and its server. */
interface Subject {
  settings: Settings
  site: Site
  job: JobShape
  other: JobShape
  /** Another server, with no Jobs. */
  teamUrl: string
  /** A folder to write to. */
  out: string
}

interface Feature {
  name: string
  /** In seconds. */
  time(subject: Subject): Promise<number>
}

const RUBRIC = 'name: solved\ncriteria:\n  - name: solved\n    range: [0, 1]\n'
const NO = JSON.stringify({ citations: [], explanation: 'It does not.', answer: 'no' })

function feature(name: string, work: (subject: Subject) => Promise<unknown>): Feature {
  return { name, time: (subject) => secondsOf(() => work(subject)) }
}

function fill(text: string, { job, out }: Subject): string {
  return text.replace('TRIAL', firstTrialIdOf(job)).replace('JOB', jobIdOf(job)).replace('OUT', out)
}

/** `more` are arguments that hold spaces, or are too long to show. */
function command(line: string, ...more: string[]): Feature {
  return feature(line, (subject) =>
    runCommand(subject.settings, [...line.split(' ').map((word) => fill(word, subject)), ...more]),
  )
}

/** The first visit loads the page's code, and is not counted. */
function visit(timed: TimedPage): Feature {
  return {
    name: `Page: ${timed.name}`,
    async time({ site, job, other }) {
      await site.visit(timed, job, other)
      await site.emptyCache()
      return (await site.visit(timed, job, other)).seconds
    },
  }
}

function get(path: string): Feature {
  return feature(`GET ${path}`, (subject) => fetchText(`${subject.site.url}/api/v1${fill(path, subject)}`))
}

function send({ site }: Subject, path: string, body: object): Promise<string> {
  return fetchText(`${site.url}/api/v1${path}`, {}, body)
}

function post(path: string, body: object): Feature {
  return feature(`POST ${path}`, (subject) => send(subject, fill(path, subject), body))
}

const requestAudit = feature('review request after of a tenth', ({ settings, job, out }) => {
  const rubric = join(out, 'solved.yaml')
  writeFileSync(rubric, RUBRIC)
  const sample = `${job.trials / 10}`
  return runCommand(settings, ['review', 'request', 'after', '--rubric', rubric, '--sample', sample])
})

/** Enough for a corrected score of each Agent. */
const grade = feature('POST /reviews/{id}/submissions, 80 times', async (subject) => {
  const open = await fetchText(`${subject.site.url}/api/v1/reviews?job=after`)
  const requests = (JSON.parse(open) as { id: string; verifier_name: string }[])
    .filter(({ verifier_name }) => verifier_name === 'solved')
    .slice(0, 80)
  for (const [index, { id }] of requests.entries())
    await send(subject, `/reviews/${id}/submissions`, {
      reviewer: 'bench',
      scores: { solved: index % 3 && 1 },
    })
})

const scan = feature('job scan after, of a tenth', ({ settings, job }) =>
  withMockModel({ calls: job.trials / 10, concurrency: 8, reply: NO }, ({ BENCH_ENDPOINT }) => {
    const asked = { ...settings, env: { OPENAI_BASE_URL: BENCH_ENDPOINT!, OPENAI_API_KEY: 'none' } }
    const line = 'job scan after --model openai/mock --tag group-0 --label rude --yes --ask Rude?'
    return runCommand(asked, line.split(' '))
  }),
)

const ofJob = (job: JobShape): { job_id: string } => ({ job_id: jobIdOf(job) })

const CHANGES = [
  command('trial label TRIAL odd'),
  command('trial note TRIAL Unclear.'),
  command('job label after failed --verdict failed'),
  command('job label after failed --rename-to wrong'),
  post('/jobs/after/annotations', { filter: {}, edit: { action: 'add', labels: ['seen'] } }),
  post('/trials/TRIAL/annotations', { edit: { action: 'add', note: 'Too long.' } }),
  post('/jobs/after/tags', { tags: ['main'] }),
  requestAudit,
  grade,
  command('review compare before after --baseline before/first --candidate after/first'),
  scan,
]

const COMMANDS = [
  command('job list'),
  command('job show after'),
  command('job show after --json'),
  command(`job show after --search ${RARE_WORD}`),
  command('job causes after'),
  command('job causes after --label wrong'),
  command('job label after'),
  command('job scan after --list'),
  command('trial show TRIAL'),
  command('trial export TRIAL'),
  command(`search ${RARE_WORD}`),
  command('sql --job after', 'select agent, avg(counts_as) from trials group by 1'),
  command('sql --json', "select kind, count(*) from records where text like '%refund%' group by 1"),
  command('review list'),
  command('compare before after'),
  command('compare before after --html OUT/compared.html'),
  ...['csv', 'jsonl', 'tasks', 'junit', 'html'].map((format) =>
    command(`job export after --format ${format} --out OUT/${format}`),
  ),
  command('job export after --out OUT/job.zip'),
]

const API_READS = [
  '/jobs',
  ...['', '/trials', '/causes', '/verdicts', '/scores', '/agreement', '/grades', '/labels'].map(
    (ending) => `/jobs/after${ending}`,
  ),
  '/jobs/after/comparison?against=before',
  `/search?q=${RARE_WORD}`,
  '/reviews',
  '/trials/TRIAL',
  '/trials/TRIAL/trajectory',
].map(get)

const PAGE_READS = [
  ...PAGES,
  { ...JOB_PAGE, name: 'Job with a corrected score', shows: 'is_judge' },
  jobPage("Job's labelled Trials", 'tab=trials&label=wrong', '/trials/trl_'),
  { ...jobsList('Trend', 'group=eval'), shows: 'tasks_changed' },
  route('Search', () => read('search', { q: RARE_WORD, skip: 0 }), 'trl_'),
  COMPARE,
  route('Main causes', (job) => read('mainCauses', ofJob(job)), 'label'),
  route('Habits', (job) => read('habits', ofJob(job)), '['),
  route('Scores by tag', (job) => read('tagScores', ofJob(job)), 'group-0'),
  route('Audit choices', (job) => read('auditChoices', ofJob(job)), 'solved'),
  route('Neighbours', (job) => read('neighbours', { trial_id: firstTrialIdOf(job) }), 'trl_'),
].map(visit)

const LAST_CHANGES = [
  feature('SDK publishJob', ({ teamUrl, job, settings: { home } }) =>
    publishJob(new Studio({ url: teamUrl }), jobIdOf(job), { home }),
  ),
  command('job rescore after', runSupportFile('added-check.eval.mjs')),
  command('job show latest'),
  command('review withdraw JOB solved'),
  feature('Page: delete a Job', ({ site, job }) =>
    fetchText(
      `${site.url}/api/ui/deleteJob`,
      { [WRITE_KEY_HEADER]: crypto.randomUUID(), origin: site.url },
      ofJob(job),
    ),
  ),
  command('view OUT/job.zip --no-open'),
]

export const FEATURES = [...CHANGES, ...COMMANDS, ...API_READS, ...PAGE_READS, ...LAST_CHANGES]
