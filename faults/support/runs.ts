import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Command } from './command'
import type { LedgerJob } from './ledger'
import type { Site } from './site'
import { until } from './until'

/** The line by which `run` tells of a Trial that it has recorded. */
const FINISHED_LINE = /^\[[\d,/]+\] agent on (\S+), attempt 1: (?!Error|Cancelled)/

/** A Trial that was cut off between its evidence and its receipt is not paid for again, but left to `job rescore`. */
const LACKS_SCORE = /(\d+) Trials? lacks? only a score/

interface RunShape {
  trials: number
  /** Of each model call. */
  latencyMs: number
}

function sourceOf({ name, cases }: LedgerJob, endpoint: string, latencyMs: number): string {
  const tasks = cases.map(({ name, texts, passes }, index) => {
    return { name, input: texts, expected: passes, tags: index % 4 === 0 ? ['reviewed'] : [] }
  })
  return `export default {
  name: '${name}',
  concurrency: 4,
  tasks: ${JSON.stringify(tasks)},
  agents: [{
    name: 'agent', model: 'openai/${latencyMs}', endpoint: '${endpoint}', simulated: true,
    async harness({ input, agent }) {
      for (const content of input) await agent.complete({ messages: [{ role: 'user', content }] })
      return 'Done.'
    },
  }],
  verifiers: [
    { name: 'check', check: ({ task }) => task.expected },
    { name: 'person', human: 'Grade it.', onlyTagged: 'reviewed',
      criteria: [{ name: 'quality', description: 'How good it is', range: [1, 5] }] },
  ],
}`
}

/** A Job that is played from an eval file, over as many processes as it takes. */
export class Run {
  readonly job: LedgerJob
  /** Within the site's inputs. */
  readonly file: string

  constructor(
    private readonly site: Site,
    { trials, latencyMs }: RunShape,
  ) {
    this.job = site.ledger.addJob('run', trials)
    this.file = `${this.job.name}.eval.mjs`
    writeFileSync(join(site.inputs, this.file), sourceOf(this.job, site.model.url, latencyMs))
  }

  get finished(): number {
    return this.site.ledger.countFinished(this.job)
  }

  start(): Command {
    return this.follow(['run', join(this.site.inputs, this.file)])
  }

  /** `job resume`, or `run` again if the first left no Job behind. */
  async goOn(): Promise<Command> {
    const stored = await this.site.findJob(this.job)
    return stored ? this.follow(['job', 'resume', stored.id]) : this.start()
  }

  async untilFinished(command: Command, trials: number): Promise<void> {
    await until(`${trials} Trials are finished`, () => this.finished >= trials || !command.isRunning, 2)
  }

  async complete(command?: Command): Promise<void> {
    const last = command ?? (await this.goOn())
    await last.succeeds()
    const unscored = Number(LACKS_SCORE.exec(last.output)?.[1] ?? 0)
    if (unscored === 0) return this.site.ledger.noteJob(this.job)
    assert.equal((await this.site.findJob(this.job))?.totals.statuses.failed, unscored)
    this.site.ledger.leftToRescore += unscored
    this.job.isFinished = true
  }

  private follow(args: string[]): Command {
    return this.site.start(args, (line) => {
      const task = FINISHED_LINE.exec(line)?.[1]
      if (task) this.site.ledger.noteTrial(task)
    })
  }
}

/** Keeps one slow run after another going, for a server to follow. The function returned lets the last one end. */
export function keepRunning(site: Site): () => Promise<void> {
  let isWanted = true
  const running = (async () => {
    while (isWanted) {
      const run = new Run(site, { trials: 60, latencyMs: 500 })
      await run.complete(run.start())
    }
  })().catch((error: unknown) => void site.ledger.problems.push(String(error)))
  site.onClose(() => (isWanted = false))
  return () => {
    isWanted = false
    site.model.hurry()
    return running
  }
}
