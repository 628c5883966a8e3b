import { readFile } from 'node:fs/promises'
import { packagePath } from './package-root'

/** The build of `app/_report`, which every HTML report carries. */
export interface ReportAssets {
  script: string
  styles: string
}

export async function readReportAssets(): Promise<ReportAssets> {
  const read = (name: string): Promise<string> => readFile(packagePath('dist', 'report', name), 'utf8')
  return { script: await read('report.js'), styles: await read('report.css') }
}
