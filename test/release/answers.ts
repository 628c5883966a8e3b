import type { Settings } from '@/lib/system/settings'
import { runCli } from '../cli'

/** What a release printed for its own data, by command. */
export interface Answers {
  postgresVersion: string
  jobId: string
  token: string
  /** From the Job folder alone. */
  asRun: Record<string, object>
  /** After what people and live traces added to the database. */
  asGraded: Record<string, object>
}

/** The JSON of a command, with the home's path left out. */
export async function ask(settings: Settings, command: string) {
  const { status, stdout, stderr } = await runCli(settings, [...command.split(' '), '--json'])
  if (status !== 0) throw new Error(`trialbook ${command} ended with ${status}: ${stderr}`)
  return JSON.parse(stdout.replaceAll(settings.home, 'HOME'))
}

export async function askAll(settings: Settings, commands: string[]): Promise<Record<string, object>> {
  const answers: Record<string, object> = {}
  for (const command of commands) answers[command] = await ask(settings, command)
  return answers
}
