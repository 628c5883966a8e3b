import { tauEntry } from '@/test/compose/foreign-runs'
import { expect, test } from './support/test'

test.use({ expectedConsoleErrors: /422/ })

test('the Jobs page imports a dropped run, and says what is wrong with anything else', async ({ page }) => {
  await page.goto('/jobs')
  await expect(page.getByRole('heading', { name: 'No Jobs yet' })).toBeVisible()
  const imports = page.getByRole('list', { name: 'Imports' })

  // The first poll shows that the page has come alive.
  await page.waitForResponse('**/api/ui/jobs*')
  await page
    .getByLabel('Files to import')
    .setInputFiles({ name: '--help <b>.json', mimeType: 'application/json', buffer: Buffer.from('{"a":1}') })
  await expect(imports).toContainText('--help <b>.json: no run was found')

  const entries = JSON.stringify([tauEntry(1), tauEntry(2, { reward: 'high' })])
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer()
    transfer.items.add(new File([text], 'résultats.json'))
    return transfer
  }, entries)
  await page.dispatchEvent('main', 'dragover', { dataTransfer })
  await expect(page.getByText(/Drop a run/)).toBeVisible()
  await page.dispatchEvent('main', 'drop', { dataTransfer })
  await expect(imports).toContainText('Imported résultats.json')
  await expect(imports).toContainText('1 warning')
  await expect(page.getByRole('row', { name: /résultats/ })).toContainText('Finished')

  await imports.getByRole('link').click()
  await expect(page.getByText(/own figures/).first()).toBeVisible()
})
