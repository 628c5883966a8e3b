/** The width of a sheet of A4 or Letter on its side, within the margins. */
const PAPER_PX = 960

/** A chart is not drawn again for paper. So each row of them keeps the layout that it has on screen, scaled to fit. */
export function fitChartsToPaper(): void {
  for (const row of document.querySelectorAll<HTMLElement>('div:has(> section .plot)')) {
    row.dataset.charts = ''
    row.style.setProperty('--columns', getComputedStyle(row).gridTemplateColumns)
    row.style.setProperty('--zoom', String(Math.min(1, PAPER_PX / row.offsetWidth)))
  }
}
