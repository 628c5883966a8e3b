import type { Trajectory } from '@/lib/domain/trial/trajectory'

/**
 * Reads one attempt, in any format that Trialbook imports, into one ordered list of events. Give it a path,
 * which starts from the working directory, or the JSON or JSON Lines itself: as text, as bytes or parsed.
 */
export async function normalizeTrajectory(pathOrData: string | URL | object): Promise<Trajectory> {
  const { readTrajectory } = await import('@/lib/formats/read-trajectory')
  return readTrajectory(pathOrData)
}
