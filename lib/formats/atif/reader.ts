import mime from 'mime'
import type { ReportedTotals } from '@/lib/domain/spend/usage'
import { checkShape } from '../files/parse'
import type { SourceFolder } from '../files/source-folder'
import type { EpisodeBuilder } from '../import/episode-builder'
import { orWarn, type Warn } from '../import/import-format'
import { resolveReference, toContent } from './content'
import { addStep } from './steps'
import { type SubagentReference, type Trajectory, trajectorySchema } from './trajectory'

const MAX_SUBAGENT_DEPTH = 20
const SOURCES = ['system', 'user', 'agent']

/** A trajectory, and the file that holds it. */
interface Located {
  trajectory: Trajectory
  path: string
}

export function loadTrajectory(folder: SourceFolder, path: string): Located {
  return { trajectory: folder.readJson(path, trajectorySchema), path }
}

/** Reads ATIF files into an episode, with their continuations and subagents folded in. */
export class AtifReader {
  /** Paths in the folder, for the caller to keep as artifacts. */
  readonly trajectoryFiles = new Set<string>()
  readonly mediaFiles = new Set<string>()
  stepCount = 0

  /** Without a folder, references to other files lead nowhere. */
  constructor(
    private readonly folder: SourceFolder | null,
    private readonly warn: Warn,
    private readonly options = { followsContinuation: true },
  ) {}

  /** Returns the totals that the trajectory reports, which already cover its subagents. */
  read(first: Located, episode: EpisodeBuilder): ReportedTotals {
    this.trajectoryFiles.add(first.path)
    const metrics = this.addChain(first, episode, 0)
    return {
      input_tokens: metrics?.total_prompt_tokens,
      cached_input_tokens: metrics?.total_cached_tokens,
      output_tokens: metrics?.total_completion_tokens,
      cost_usd: metrics?.total_cost_usd,
    }
  }

  private placeOf(path: string): string {
    return this.folder?.placeOf(path) ?? path
  }

  /** Null for a file that was read before, which is what ends a loop of references. */
  private follow(from: string, reference: string): Located | null {
    const { folder } = this
    const path = folder && resolveReference(folder, from, reference)
    if (path === null) this.warnMissing(from, reference)
    if (!folder || path === null || this.trajectoryFiles.has(path)) return null
    // A file that is no trajectory is not kept, whatever refers to it.
    const located = orWarn(this.warn, 'Its steps are left out.', () => loadTrajectory(folder, path))
    if (located) this.trajectoryFiles.add(path)
    return located
  }

  private warnMissing(from: string, reference: string): void {
    this.warn(`${this.placeOf(from)}: it refers to ${reference}, which is not in the imported folder.`)
  }

  /** A continuation's totals are cumulative, so the last segment's are the whole. */
  private addChain(first: Located, episode: EpisodeBuilder, depth: number): Trajectory['final_metrics'] {
    for (let segment = first; ; episode.forget()) {
      this.addSegment(segment, episode, depth)
      const { continued_trajectory_ref: reference, final_metrics } = segment.trajectory
      if (reference === null) return final_metrics
      if (depth === 0 && !this.options.followsContinuation) {
        const advice = 'To read both as one Trial, import their folder.'
        this.warn(`${this.placeOf(segment.path)}: it continues in ${reference}. ${advice}`)
        return final_metrics
      }
      const next = this.follow(segment.path, reference)
      if (next === null) return final_metrics
      segment = next
    }
  }

  private addSegment({ trajectory, path }: Located, episode: EpisodeBuilder, depth: number): void {
    this.stepCount += trajectory.steps.length
    const embedded = new Set(trajectory.subagent_trajectories)
    const unpack = (child: object): Located | null =>
      orWarn(this.warn, 'A subagent is left out.', () => ({
        trajectory: checkShape(trajectorySchema, child, () => this.placeOf(path)),
        path,
      }))
    const find = ({ trajectory_id, trajectory_path }: SubagentReference): Located | null => {
      const child = [...embedded].find(
        (each) => trajectory_id !== null && each.trajectory_id === trajectory_id,
      )
      if (child && embedded.delete(child)) return unpack(child)
      return trajectory_path === null ? null : this.follow(path, trajectory_path)
    }
    const addSubagents = (children: (Located | null)[]): void => {
      for (const child of children) if (child) this.addSubagent(child, episode.subagent(), depth + 1)
    }

    for (const step of trajectory.steps) {
      if (!SOURCES.includes(step.source)) {
        this.warn(`${this.placeOf(path)}: steps from "${step.source}" are read as plain messages.`)
      }
      addStep(step, {
        episode,
        agent: trajectory.agent,
        toContent: (content) =>
          toContent(content, this.folder && ((reference) => this.findMedia(path, reference))),
        addSubagents: (result) => addSubagents((result.subagent_trajectory_ref ?? []).map(find)),
      })
    }
    // Subagents that no step refers to still did work.
    addSubagents([...embedded].map(unpack))
  }

  private addSubagent(child: Located, episode: EpisodeBuilder, depth: number): void {
    if (depth <= MAX_SUBAGENT_DEPTH) this.addChain(child, episode, depth)
    else this.warn(`${this.placeOf(child.path)}: subagents past ${MAX_SUBAGENT_DEPTH} levels are left out.`)
  }

  private findMedia(from: string, reference: string): string | null {
    // Calling a file an image must not bring in the keys or notes that lie beside a trajectory.
    const isMedia = /^(image|audio|video)\//.test(mime.getType(reference) ?? '')
    const path = isMedia && this.folder ? resolveReference(this.folder, from, reference) : null
    if (path === null) this.warnMissing(from, reference)
    else this.mediaFiles.add(path)
    return path
  }
}
