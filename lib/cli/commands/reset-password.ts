import type { Command } from 'commander'
import { RESET_LINK_HOURS } from '@/lib/domain/team/rules'
import { DEFAULT_PORT, findServer } from '@/lib/system/server-address'
import { readPublicUrl, readSettings } from '@/lib/system/settings'
import { examples, jsonOption } from '../flags'
import { type OutputOptions, printResult } from '../output'

async function resetPassword(email: string, options: OutputOptions): Promise<void> {
  const { withStore } = await import('../with-store')
  const { Accounts } = await import('@/lib/accounts/accounts')
  const origin =
    readPublicUrl()?.origin ?? findServer(readSettings().home) ?? `http://localhost:${DEFAULT_PORT}`
  const code = await withStore(async (store) => (await Accounts.open(store, origin)).createResetCode(email))
  printResult(
    { link: `${origin}/reset-password?code=${code}` },
    options,
    ({ link }) =>
      `Open this link within ${RESET_LINK_HOURS} hours to set a new password (it works once): ${link}`,
  )
}

export function addResetPasswordCommand(program: Command): void {
  program
    .command('reset-password')
    .description("print a link that sets an account's password; run it where the server runs")
    .argument('<email>', "the account's email address")
    .addOption(jsonOption())
    .addHelpText('after', examples('reset-password name@example.com'))
    .action(resetPassword)
}
