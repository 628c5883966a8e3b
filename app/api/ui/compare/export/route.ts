import { Readable } from 'node:stream'
import type { NextRequest } from 'next/server'
import { download, requestedFormat } from '@/lib/api/download'
import { respond } from '@/app/_lib/respond'
import { loadCompareParams, queryOf } from '@/app/compare/search-params'
import { stringifyJson } from '@/lib/domain/values/json'
import { reportComparison } from '@/lib/results/compare/report'
import { comparisonToMarkdown } from '@/lib/results/compare/markdown'
import { getComparison } from '@/lib/store/compare/get-comparison'

export function GET(request: NextRequest): Promise<Response> {
  return respond(async (store) => {
    const format = requestedFormat(request.nextUrl, ['md', 'json'])
    const params = loadCompareParams(request)
    const comparison = await getComparison(store, params.job, queryOf(params))
    const text =
      format === 'md' ? comparisonToMarkdown(comparison) : stringifyJson(reportComparison(comparison))
    return download(`comparison.${format}`, Readable.from(Buffer.from(`${text}\n`)))
  })
}
