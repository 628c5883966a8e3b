/** Writes the data that every later version must open, into a folder named for this version. See CONTRIBUTING.md. */
import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { POSTGRES_VERSION } from '@/db/embedded/layout'
import { openStore } from '@/lib/store/store'
import { packagePath } from '@/lib/system/package-root'
import packageJson from '@/package.json'
import { createTestDatabase } from '../database'
import { createTeam } from '../team'
import { type Answers, ask, askAll } from './answers'

const kept = packagePath('test/release/kept', packageJson.version)
// A Job folder records where its eval was, and the commit if that is in a repository.
const evalFolder = join(tmpdir(), 'doors')
const { settings, cleanUp } = await createTestDatabase()

async function addTeam(): Promise<string> {
  const store = await openStore(settings)
  const team = await createTeam(store)
  await team.add('grader', 'reviewer')
  return team.addToken().finally(store.close)
}

/** Only SQL: comments, psql's commands and the session's settings are left out. */
function dump(): string {
  const flags = ['--inserts', '--no-owner', '--no-privileges', settings.databaseUrl!]
  const text = execFileSync('pg_dump', flags, { encoding: 'utf8' })
  return text.replace(/^(--|\\|SET |SELECT pg_catalog\.set_config).*\n/gm, '').replace(/\n{3,}/g, '\n\n')
}

try {
  mkdirSync(kept, { recursive: false })
  cpSync(packagePath('test/release/eval'), evalFolder, { recursive: true })
  const { id, trials } = await ask(settings, `run ${evalFolder}/doors.eval.ts --tag kept`)
  const commands = [
    'job list',
    `job show ${id}`,
    `compare ${id}`,
    'review list',
    ...trials.flatMap((trial) => [`trial show ${trial.id}`, `trial show ${trial.id} --trajectory`]),
  ]
  const asRun = await askAll(settings, commands)

  const grade = `review submit ${trials.find(({ status }) => status === 'awaiting_review').id} --reviewer grader`
  await ask(settings, `${grade} --score 4`)
  await ask(settings, `${grade} --score 2 --correct Slipped`)
  await ask(settings, `review request ${id} --rubric manner --task unnamed`)
  const token = await addTeam()
  const asGraded = await askAll(settings, commands)

  await ask(settings, `job export ${id} --out ${kept}/export.zip`)
  for (const folder of ['jobs', 'blobs'])
    cpSync(join(settings.home, folder), join(kept, folder), { recursive: true })
  // It names the directory that the command ran in, which is this checkout.
  const inputs = join(kept, 'jobs', id, 'inputs.json')
  writeFileSync(inputs, readFileSync(inputs, 'utf8').replaceAll(packagePath(), evalFolder))
  writeFileSync(join(kept, 'database.sql'), dump())
  const answers: Answers = { postgresVersion: POSTGRES_VERSION, jobId: id, token, asRun, asGraded }
  writeFileSync(join(kept, 'answers.json'), `${JSON.stringify(answers, null, 1)}\n`)
} finally {
  rmSync(evalFolder, { recursive: true, force: true })
  await cleanUp()
}
