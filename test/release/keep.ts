/** Writes the data that every later version must open, into a folder named for this version. See CONTRIBUTING.md. */
import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { POSTGRES_VERSION } from '@/db/embedded/layout'
import { spansOfRequest } from '@/lib/formats/otlp/request'
import type { JobReport } from '@/lib/results/schemas/job'
import { openStore } from '@/lib/store/store'
import { receiveSpans } from '@/lib/store/traces/receive-spans'
import { packagePath } from '@/lib/system/package-root'
import packageJson from '@/package.json'
import { agentSpans, requestOf } from '../compose/traces'
import { createTestDatabase } from '../database'
import { recordTracesAfter } from '../record-traces'
import { createTeam } from '../team'
import { type Answers, ask, askAll } from './answers'

const kept = packagePath('test/release/kept', packageJson.version)
// A Job folder records where its eval was, and the commit if that is in a repository.
const evalFolder = join(tmpdir(), 'doors')
// It fails where the folder exists, so a release's data is never written over.
mkdirSync(kept)
const { settings, cleanUp } = await createTestDatabase()
const store = await openStore(settings)

/** A corrected grade, a final grade, a preference and an audit. */
async function addGrades({ id, trials }: JobReport): Promise<void> {
  const [corrected, settled] = trials.filter(({ status }) => status === 'awaiting_review')
  const preferred = trials.find(({ agent, task }) => agent === 'asks-twice' && task === 'unnamed')!
  for (const command of [
    `submit ${corrected.id} --reviewer grader --score 4`,
    `submit ${corrected.id} --reviewer grader --score 2 --correct Slipped`,
    `submit ${settled.id} --reviewer grader --score 1`,
    `submit ${settled.id} --reviewer owner --score 5 --settle Allowed`,
    `compare ${id} --baseline sim-first --candidate asks-twice`,
    `submit ${preferred.id} --reviewer grader --score this`,
    `request ${id} --rubric Care --task unnamed`,
  ])
    await ask(settings, `review ${command}`)
}

async function addAnnotations(trialId: string): Promise<void> {
  await ask(settings, `trial label ${trialId} hasty mistaken --by grader`)
  await ask(settings, `trial label ${trialId} mistaken --remove --by grader`)
  await ask(settings, `trial note ${trialId} Guessed --cite 1 --by grader`)
}

/** Gives the commands that read it. */
async function addLiveTrace(): Promise<string[]> {
  await receiveSpans(store, spansOfRequest(requestOf(agentSpans(), { 'trialbook.job': 'live' })))
  await recordTracesAfter(store, 1)
  const { id, trials } = await ask(settings, 'job show live')
  return [`job show ${id}`, `trial show ${trials[0].id}`, `trial show ${trials[0].id} --trajectory`]
}

async function addTeam(): Promise<string> {
  const team = await createTeam(store)
  await team.add('grader', 'reviewer')
  return team.addToken()
}

/** Only SQL: comments, psql's commands and the session's settings are left out. */
function dump(): string {
  const flags = ['--inserts', '--no-owner', '--no-privileges', settings.databaseUrl!]
  const text = execFileSync('pg_dump', flags, { encoding: 'utf8' })
  return text.replace(/^(--|\\|SET |SELECT pg_catalog\.set_config).*\n/gm, '').replace(/\n{3,}/g, '\n\n')
}

try {
  cpSync(packagePath('test/release/eval'), evalFolder, { recursive: true })
  const job: JobReport = await ask(settings, `run ${evalFolder}/doors.eval.ts --tag kept`)
  const { id, trials } = job
  const commands = [
    'job list',
    `job show ${id}`,
    `compare ${id}`,
    'review list',
    `job label ${id}`,
    ...trials.flatMap((trial) => [`trial show ${trial.id}`, `trial show ${trial.id} --trajectory`]),
  ]
  const asRun = await askAll(settings, commands)

  await addGrades(job)
  await addAnnotations(trials[0].id)
  const traceCommands = await addLiveTrace()
  const token = await addTeam()
  const asGraded = await askAll(settings, [...commands, ...traceCommands])

  await ask(settings, `job export ${id} --out ${kept}/export.zip`)
  for (const folder of ['jobs', 'blobs'])
    cpSync(join(settings.home, folder), join(kept, folder), { recursive: true })
  // It names the directory that the command ran in, which is this checkout.
  const inputs = join(kept, 'jobs', id, 'inputs.json')
  writeFileSync(inputs, readFileSync(inputs, 'utf8').replaceAll(packagePath(), evalFolder))
  writeFileSync(join(kept, 'database.sql'), dump())
  const answers: Answers = { postgresVersion: POSTGRES_VERSION, jobId: id, token, asRun, asGraded }
  writeFileSync(join(kept, 'answers.json'), `${JSON.stringify(answers, null, 1)}\n`)
} catch (error) {
  rmSync(kept, { recursive: true })
  throw error
} finally {
  await store.close()
  rmSync(evalFolder, { recursive: true, force: true })
  await cleanUp()
}
