import type { Settings } from '@/lib/system/settings'
import { runCli } from '@/test/cli'

/** A command that fails is quick, and must not pass for a result. */
export async function runCommand(settings: Settings, args: string[]): Promise<string> {
  const { status, stdout, stderr } = await runCli(settings, args)
  if (status !== 0) throw new Error(`\`trialbook ${args.join(' ')}\` ended with ${status}: ${stderr}`)
  return stdout
}
