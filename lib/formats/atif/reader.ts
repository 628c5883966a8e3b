import type { ReportedTotals } from '@/lib/domain/usage'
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

/** Reads ATIF files into an episode, with their continuations and subagents folded in. */
export class AtifReader {
  /** Paths in the folder, for the caller to keep as artifacts. */
  readonly trajectoryFiles = new Set<string>()
  readonly mediaFiles = new Set<string>()

  constructor(
    private readonly folder: SourceFolder,
    private readonly warn: Warn,
  ) {}

  /** Returns the totals that the trajectory reports, which already cover its subagents. */
  read(path: string, episode: EpisodeBuilder): ReportedTotals {
    const metrics = this.addChain(this.load(path), episode, 0)
    return {
      input_tokens: metrics?.total_prompt_tokens,
      cached_input_tokens: metrics?.total_cached_tokens,
      output_tokens: metrics?.total_completion_tokens,
      cost_usd: metrics?.total_cost_usd,
    }
  }

  private load(path: string): Located {
    this.trajectoryFiles.add(path)
    return { trajectory: this.folder.readJson(path, trajectorySchema), path }
  }

  /** Null for a file that was read before, which is what ends a loop of references. */
  private follow(from: string, reference: string): Located | null {
    const path = resolveReference(this.folder, from, reference)
    if (path === null) this.warnMissing(from, reference)
    if (path === null || this.trajectoryFiles.has(path)) return null
    return orWarn(this.warn, 'Its steps are left out.', () => this.load(path))
  }

  private warnMissing(from: string, reference: string): void {
    this.warn(`${this.folder.placeOf(from)}: it refers to ${reference}, which is not in the imported folder.`)
  }

  /** A continuation's totals are cumulative, so the last segment's are the whole. */
  private addChain(first: Located, episode: EpisodeBuilder, depth: number): Trajectory['final_metrics'] {
    for (let segment = first; ; episode.forget()) {
      this.addSegment(segment, episode, depth)
      const { continued_trajectory_ref: reference, final_metrics } = segment.trajectory
      const next = reference === null ? null : this.follow(segment.path, reference)
      if (next === null) return final_metrics
      segment = next
    }
  }

  private addSegment({ trajectory, path }: Located, episode: EpisodeBuilder, depth: number): void {
    const embedded = new Set(trajectory.subagent_trajectories)
    const unpack = (child: object): Located | null =>
      orWarn(this.warn, 'A subagent is left out.', () => ({
        trajectory: checkShape(trajectorySchema, child, () => this.folder.placeOf(path)),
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
        this.warn(`${this.folder.placeOf(path)}: steps from "${step.source}" are read as plain messages.`)
      }
      addStep(step, {
        episode,
        agent: trajectory.agent,
        toContent: (content) => toContent(content, (reference) => this.findMedia(path, reference)),
        addSubagents: (result) => addSubagents((result.subagent_trajectory_ref ?? []).map(find)),
      })
    }
    // Subagents that no step refers to still did work.
    addSubagents([...embedded].map(unpack))
  }

  private addSubagent(child: Located, episode: EpisodeBuilder, depth: number): void {
    if (depth <= MAX_SUBAGENT_DEPTH) this.addChain(child, episode, depth)
    else
      this.warn(
        `${this.folder.placeOf(child.path)}: subagents past ${MAX_SUBAGENT_DEPTH} levels are left out.`,
      )
  }

  private findMedia(from: string, reference: string): string | null {
    const path = resolveReference(this.folder, from, reference)
    if (path === null) this.warnMissing(from, reference)
    else this.mediaFiles.add(path)
    return path
  }
}
