import type { Command } from 'commander'
import type { QueryResult } from '@/lib/store/sql/run-query'
import { countOf, oneLine } from '@/lib/values/format'
import { toText } from '@/lib/values/json'
import { collect, examples, JOB_ID_HELP, jsonOption, wholeNumber } from '../flags'
import { formatTable, type OutputOptions, printResult } from '../output'

const MAX_SHOWN_ROWS = 1_000
const CELL_WIDTH = 100
const A_DAY = 86_400

interface SqlOptions extends OutputOptions {
  job?: string[]
  timeout: number
}

function formatResult({ columns, rows }: QueryResult): string {
  const cells = rows
    .slice(0, MAX_SHOWN_ROWS)
    .map((row) => row.map((value) => (value === null ? 'NULL' : oneLine(toText(value), CELL_WIDTH))))
  const cut = rows.length > cells.length ? `, of which ${cells.length} are shown. --json gives them all.` : ''
  return `${formatTable(columns, cells)}\n\n${countOf(rows.length, 'row')}${cut}`
}

async function showQuery(query: string, options: SqlOptions): Promise<void> {
  const { withStore } = await import('../with-store')
  const { runQuery } = await import('@/lib/store/sql/run-query')
  const result = await withStore((store) =>
    runQuery(store, query, { jobs: options.job, timeoutSeconds: options.timeout }),
  )
  printResult(result, options, formatResult)
}

export function addSqlCommand(program: Command): void {
  program
    .command('sql')
    .description('run a read-only query over the views jobs, trials, scores, records and labels')
    .argument('<query>', "one SELECT, in PostgreSQL's SQL")
    .option('--job <job-id>', `only this Job's rows, which is quicker: ${JOB_ID_HELP}; repeatable`, collect)
    .option('--timeout <seconds>', 'stop the query after this long', wholeNumber(1, A_DAY), 30)
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'sql "select * from trials limit 1" --json',
        'sql "select agent, verifier, avg(score) from scores group by 1, 2" --job latest',
      ),
    )
    .action(showQuery)
}
