import { readdir, realpath } from 'node:fs/promises'
import { isAbsolute, join, normalize, resolve, sep } from 'node:path'
import { isTrialbookError, TrialbookError } from '@/lib/domain/errors'
import type { Overrides } from '@/lib/domain/job/overrides'
import { EvalProcess } from '@/lib/runner/child/eval-process'
import type { EvalOutline } from '@/lib/runner/child/protocol'
import { EVAL_FILE } from '@/lib/runner/load/eval-file'
import { jobsDirectory } from '@/lib/system/settings'

const LOAD_SECONDS = 60
const MAX_LOADING = 8

/** The one place from which the server runs code. */
export class EvalDirectory {
  private readonly loading = new Set<EvalProcess>()

  constructor(
    readonly root: string,
    /** It may lie within, and the sources that its Jobs keep are no evals of this server's. */
    private readonly home: string,
    private readonly loadSeconds = LOAD_SECONDS,
  ) {}

  /** No link is followed, and hidden folders and packages are passed over. */
  async list(): Promise<string[]> {
    const files: string[] = []
    for await (const file of this.walk('', await realpath(this.home).catch(() => null))) files.push(file)
    return files.sort()
  }

  /** Only a name that is in the list will do, so no spelling of a path leads out of the directory. */
  async locate(file: string): Promise<string> {
    if ((await this.list()).includes(file)) return join(this.root, file)
    throw new TrialbookError('not_found', `The server's directory of evals has no eval named "${file}".`)
  }

  /** The one listed eval at `path`, or whose path ends so, as a plan names it. Null when there are none or several. */
  async find(path: string): Promise<string | null> {
    const ending = isAbsolute(path) ? null : sep + normalize(path)
    const [first, ...others] = (await this.list()).filter((file) => {
      const listed = resolve(this.root, file)
      return ending === null ? listed === path : listed.endsWith(ending)
    })
    return others.length === 0 ? (first ?? null) : null
  }

  /** Loads and pins an eval in a child process, without running its `setup`. */
  async outline(
    file: string,
    { overrides = {}, signal }: { overrides?: Overrides; signal?: AbortSignal } = {},
  ): Promise<EvalOutline> {
    const source = { file: await this.locate(file), overrides, planOnly: true }
    if (this.loading.size >= MAX_LOADING) {
      throw new TrialbookError('rate_limited', `${MAX_LOADING} evals are loading already. Try again shortly.`)
    }
    const child = new EvalProcess(source, { onMessage() {}, maxSilenceSeconds: () => this.loadSeconds })
    const deadline = AbortSignal.timeout(this.loadSeconds * 1000)
    for (const each of [deadline, signal]) each?.addEventListener('abort', () => child.kill())
    this.loading.add(child)
    try {
      return await child.opened
    } catch (error) {
      if (deadline.aborted)
        throw new TrialbookError(
          'invalid_input',
          `${file} did not load within ${this.loadSeconds} s, so it was stopped.`,
        )
      if (!isTrialbookError(error)) throw error
      throw new TrialbookError(error.code, error.message.replaceAll(this.root + sep, ''))
    } finally {
      child.kill()
      this.loading.delete(child)
    }
  }

  close(): void {
    for (const child of this.loading) child.kill()
  }

  private async *walk(folder: string, home: string | null): AsyncGenerator<string> {
    const path = resolve(this.root, folder)
    if (home !== null && path === jobsDirectory(home)) return
    for (const entry of await readdir(path, { withFileTypes: true })) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue
      if (entry.isDirectory()) yield* this.walk(`${folder}${entry.name}/`, home)
      else if (entry.isFile() && EVAL_FILE.test(entry.name)) yield folder + entry.name
    }
  }
}
