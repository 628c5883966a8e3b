import type { Command } from 'commander'
import { examples, hostedOption, jsonOption, wholeNumber } from '../flags'
import type { HostedOptions } from '../hosted/look-up'
import { type OutputOptions, printResult } from '../output'

interface SearchOptions extends OutputOptions, HostedOptions {
  skip?: number
}

async function search(words: string[], options: SearchOptions): Promise<void> {
  const { withStore } = await import('../with-store')
  const { askHosted } = await import('../hosted/look-up')
  const { searchProject } = await import('@/lib/store/trials/search-project')
  const { formatSearch } = await import('../text/search')
  const query = { q: words.join(' '), skip: options.skip }
  const report = options.hosted
    ? (await askHosted('The matches come', (project) => project.search(query))).result
    : await withStore((store) => searchProject(store, query))
  printResult(report, options, formatSearch)
}

export function addSearchCommand(program: Command): void {
  program
    .command('search')
    .description("find text in every Job's Tasks, transcripts and feedback")
    .argument('<text...>', 'found as a whole, in any letter case')
    .option(
      '--skip <count>',
      'leave out this many of the newest Jobs, to go on with a search',
      wholeNumber(0),
    )
    .addOption(hostedOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('search "command not found"'))
    .action(search)
}
