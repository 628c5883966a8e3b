import assert from 'node:assert/strict'
import type { ChildProcess } from 'node:child_process'
import { createInterface } from 'node:readline'
import { type CliSettings, startCli } from '@/test/cli'
import { until } from './until'

const NOT_PLAIN = /^\s+at \S|"stack":|did not expect|Failed query/m
const LINES_SHOWN = 12

/** One process of the built CLI, with all that it says. */
export class Command {
  readonly lines: string[] = []
  /** False once it has ended and all that it said has been read. */
  isRunning = true
  private readonly child: ChildProcess

  constructor(
    settings: CliSettings,
    private readonly args: string[],
    onLine: (line: string) => void = () => {},
  ) {
    this.child = startCli(settings, args, 'pipe')
    for (const stream of [this.child.stdout!, this.child.stderr!]) {
      createInterface(stream).on('line', (line) => {
        this.lines.push(line)
        onLine(line)
      })
    }
    this.child.once('close', () => (this.isRunning = false))
  }

  get output(): string {
    return this.lines.join('\n')
  }

  /** The exit status, or null after a kill. */
  async ended(): Promise<number | null> {
    await until(`\`${this.args.join(' ')}\` ends`, () => !this.isRunning, 5)
    return this.child.exitCode
  }

  /** This process alone: its children have to notice by themselves. */
  stop(signal: NodeJS.Signals): Promise<number | null> {
    this.child.kill(signal)
    return this.ended()
  }

  async succeeds(): Promise<void> {
    assert.equal(await this.ended(), 0, this.describe())
  }

  async refuses(...words: RegExp[]): Promise<void> {
    assert.equal(await this.ended(), 1, this.describe())
    const error = this.lines.find((line) => line.startsWith('error: ')) ?? this.describe()
    for (const word of words) assert.match(error, word)
  }

  assertPlain(): void {
    const index = this.lines.findIndex((line) => NOT_PLAIN.test(line))
    if (index >= 0) assert.fail(`Not in plain words: ${this.describe(index + LINES_SHOWN / 2)}`)
  }

  describe(end = this.lines.length): string {
    const lines = this.lines.slice(0, end).slice(-LINES_SHOWN)
    return [`trialbook ${this.args.join(' ')}`, ...lines.map((line) => line.slice(0, 1_000))].join('\n  ')
  }
}
