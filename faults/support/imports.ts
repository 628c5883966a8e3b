import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { composeZip } from '@/test/compose/zip'
import { type Case, CALLS, INPUT_TOKENS } from './cases'
import type { Command } from './command'
import type { LedgerJob } from './ledger'
import type { Site } from './site'
import { until } from './until'

const MODEL = 'simulated/model'

function sampleOf({ name, texts, passes }: Case): object {
  const usage = { input_tokens: INPUT_TOKENS, output_tokens: 1, total_tokens: INPUT_TOKENS + 1 }
  const events = texts.map((content) => ({
    event: 'model',
    model: MODEL,
    input: [{ role: 'user', content }],
    output: { choices: [{ message: { role: 'assistant', content }, stop_reason: 'stop' }], usage },
  }))
  return {
    id: name,
    epoch: 1,
    input: name,
    target: '',
    events,
    scores: { match: { value: passes ? 'C' : 'I' } },
  }
}

/** A Job that comes from an Inspect log, over as many processes as it takes. */
export class Import {
  readonly job: LedgerJob
  private readonly file: string

  /** By default, enough Trials for several transactions. */
  constructor(
    private readonly site: Site,
    trials = 600,
  ) {
    this.job = site.ledger.addJob('import', trials)
    const { name, cases } = this.job
    const run = { task: name, task_id: name, run_id: name, created: '2026-03-01T10:00:00Z', model: MODEL }
    const samples = cases.map((one): [string, object] => [`samples/${one.name}_epoch_1.json`, sampleOf(one)])
    this.file = join(site.inputs, `${name}.eval`)
    writeFileSync(
      this.file,
      composeZip([['header.json', { version: 2, status: 'success', eval: run }], ...samples]),
    )
  }

  start(): Command {
    return this.site.start(['import', this.file])
  }

  /** Until the import has begun, and a seeded share of the records is stored. */
  async untilUnderWay(command: Command): Promise<void> {
    const least = Math.max(0, this.site.draw(-20, 35) / 100) * this.job.cases.length * CALLS
    await until('the import is under way', async () => {
      if (!command.output.includes('Importing')) return !command.isRunning
      return ((await this.site.countRecords(this.job)) ?? -1) >= least || !command.isRunning
    })
  }

  /** After a fault, the import must have got through or have said what to do. True when it was cut short. */
  async wasCutShort(command: Command, cause: RegExp): Promise<boolean> {
    if ((await command.ended()) === 0) this.site.ledger.noteJob(this.job)
    else await command.refuses(cause, /Importing again/)
    return !this.job.isFinished
  }

  async complete(command = this.start()): Promise<void> {
    await command.succeeds()
    this.site.ledger.noteJob(this.job)
  }
}
