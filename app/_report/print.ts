/** The width of a sheet of A4 or Letter on its side, within the margins. */
const PAPER_PX = 960

/** On paper, a chart is not drawn again and a table does not scroll. So each keeps its layout, scaled to fit. */
export function fitToPaper(): void {
  for (const part of document.querySelectorAll<HTMLElement>('div:has(> section .plot), .data-table')) {
    part.dataset.fitted = ''
    part.style.setProperty('--columns', getComputedStyle(part).gridTemplateColumns)
    part.style.setProperty('--zoom', String(Math.min(1, PAPER_PX / part.offsetWidth)))
  }
}
